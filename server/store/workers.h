#pragma once

#include <cstdint>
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
};

// NotFound if the session is unknown or closed.
absl::StatusOr<OpenWorker> FindWorker(Transaction& tx, const std::string& session);

// As FindWorker, and keeps the session's other claims and its closing waiting.
absl::StatusOr<OpenWorker> LockWorker(Transaction& tx, const std::string& session);

void MarkWorkerStopped(Transaction& tx, int64_t worker_id);

// Renews the worker's attempts, expired or not. Returns those that have ended or are not its own.
absl::StatusOr<std::vector<int64_t>> RenewLeases(Transaction& tx, const std::string& session,
                                                 const std::vector<int64_t>& attempt_ids);

int CountOnlineWorkers(Transaction& tx);

// Up to `limit` workers, by descending id from `highest`.
std::vector<v1::Worker> ListWorkers(Transaction& tx, bool include_gone, int64_t highest, int limit);

}  // namespace fairsweep::store
