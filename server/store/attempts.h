#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/database.h"
#include "server/store/workers.h"

namespace fairsweep::store {

// Everything that writes to an attempt in progress, or ends it.

// How an attempt ended, and what became of its run.
struct Fate {
  v1::AttemptState attempt;
  v1::RunState run;
};

struct ReportOutcome {
  // Attempts that had been superseded. Nothing of their reports was stored.
  std::vector<int64_t> revoked;
  // Of the attempts that this report ended.
  std::vector<Fate> fates;
  // For ReviewSweep.
  std::set<int64_t> sweeps_to_review;
};

// One worker's call. Its request has been checked, and names each attempt once.
struct Reporter {
  // Its health is brought up to date.
  OpenWorker* worker;
  const v1::ReportAttemptsRequest* request;
  ReportOutcome outcome;
};

// Fills in the outcomes. Each is of another worker. Safe to repeat.
absl::Status ReportAttempts(Transaction& tx, std::span<Reporter> reporters,
                            const RetryLimits& limits);

// Closes the session, and requeues its attempts without counting them.
std::vector<Fate> CloseSession(Transaction& tx, const std::string& session);

// The time on the clock that leases run on.
absl::Time LeaseClock(Transaction& tx);

// Ends attempts whose leases have run out, a bounded number in one call. A lease counts only if the
// caller has been in touch with the database for all of it, which is the last `contact`.
std::vector<Fate> ReapExpiredAttempts(Transaction& tx, absl::Duration contact,
                                      const RetryLimits& limits);

}  // namespace fairsweep::store
