#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "fairsweep/v1/worker.pb.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Returns the session's lease: `lease`, unless the session was opened before. The lease is stored
// with the session, so that servers with different settings agree on it.
absl::Duration OpenSession(Transaction& tx, const v1::OpenSessionRequest& request,
                           absl::Duration lease);

struct OpenWorker {
  int64_t id = 0;
  int slot_count = 0;
  std::string device_kind;
  int quick_failures = 0;
  // As migrations/0004_queue.sql and 0006_outputs.sql have it.
  int offers = 0;
  int numerics_version = 0;
  // Whether attempts of its Caller's claim are in progress, so that the call is a repeat.
  bool has_claimed = false;
};

struct Caller {
  std::string session;
  // Empty unless it asks for runs.
  std::string claim;
};

// NotFound if the session is unknown or closed.
absl::StatusOr<OpenWorker> FindWorker(Transaction& tx, const std::string& session);

// As FindWorker, and keeps the session's other calls for runs and its closing waiting.
absl::StatusOr<OpenWorker> LockWorker(Transaction& tx, const std::string& session);

// In their order: as LockWorker for those that ask for runs, and as FindWorker for the rest.
absl::StatusOr<std::vector<OpenWorker>> FindCallers(Transaction& tx,
                                                    std::span<const Caller> callers);

void MarkWorkerStopped(Transaction& tx, int64_t worker_id);

// How much longer an unhealthy worker is given no work; zero or less if it may try again.
absl::Duration RestLeft(Transaction& tx, const OpenWorker& worker);

// `error` is the cause of the latest failure.
void SetQuickFailures(Transaction& tx, int64_t worker_id, int count, const std::string& error);

// Renews the worker's attempts, expired or not, and says which it should stop or hand back.
absl::StatusOr<v1::RenewLeasesResponse> RenewLeases(Transaction& tx,
                                                    const v1::RenewLeasesRequest& request);

// The online workers that could take some run that the sweep has yet to finish.
int CountAbleWorkers(Transaction& tx, int64_t sweep_id);

// What keeps the first few online workers from storing work, each with its name.
std::vector<std::string> TroublesOfWorkers(Transaction& tx);
// In the same form, a few that are online and have no trainer.
std::vector<std::string> WorkersWithoutTrainer(Transaction& tx);

// Up to `limit` workers, by descending id from `highest`.
std::vector<v1::Worker> ListWorkers(Transaction& tx, bool include_gone, int64_t highest, int limit);

struct SlotCounts {
  int64_t offered = 0;
  int64_t busy = 0;
};

// The queue and the fleet of the whole database.
struct Totals {
  // A run that sweeps share counts once for each.
  int64_t queued_runs = 0;
  int64_t paused_runs = 0;  // Those queued in a paused sweep, which `queued_runs` leaves out.
  int64_t running_runs = 0;
  int64_t healthy_workers = 0;
  int64_t unhealthy_workers = 0;
  // Those whose lease ran out in the last 15 minutes. Most never return, so all would only add up.
  int64_t lost_workers = 0;
  // Of the healthy and the unhealthy workers, by kind of device.
  std::map<std::string, SlotCounts> slots;
};

// Its cost grows with the queue, and not with history.
Totals CountTotals(Transaction& tx);

}  // namespace fairsweep::store
