#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/scheduling/retry_policy.h"
#include "server/store/attempts.h"
#include "server/store/database.h"
#include "server/store/queue.h"

namespace fairsweep {

// Stores workers' reports and gives them runs. A statement costs much the same for one run as for
// ten, so the calls that arrive during one transaction share the next. Thread-safe.
class Exchange {
 public:
  struct Outcome {
    store::ReportOutcome reported;
    store::Taken taken;
  };

  // `database` outlives it.
  Exchange(store::Database& database, RetryLimits limits) : database_(database), limits_(limits) {}

  // The request has been checked, and may have only reports or only a claim. Returns once it is
  // committed. An error is the caller's own, or the database's.
  absl::StatusOr<Outcome> Handle(const v1::ReportAttemptsRequest& request);

 private:
  struct Call {
    const v1::ReportAttemptsRequest* request;
    bool is_taken = false;
    std::optional<absl::StatusOr<Outcome>> outcome;
  };
  using Outcomes = std::vector<absl::StatusOr<Outcome>>;

  // `own` and the oldest of the others, each of another worker.
  std::vector<Call*> Gather(Call& own) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Outcomes Commit(std::span<Call* const> batch);
  absl::StatusOr<Outcomes> Transact(store::Transaction& tx, std::span<Call* const> batch);

  store::Database& database_;
  const RetryLimits limits_;
  // Only breaks ties between sweeps, so each server may keep its own.
  std::atomic<int64_t> last_served_ = 0;

  absl::Mutex mutex_;
  std::deque<Call*> waiting_ ABSL_GUARDED_BY(mutex_);
  int transactions_ ABSL_GUARDED_BY(mutex_) = 0;
  // How many calls were in hand when the last transaction ended, and until when as many may come.
  size_t expected_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Time expected_until_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace fairsweep
