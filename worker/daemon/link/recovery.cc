#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/log.h"
#include "common/base/status_macros.h"
#include "common/process/wait.h"
#include "worker/daemon/link/delivery.h"
#include "worker/daemon/link/retry.h"
#include "worker/daemon/link/session.h"
#include "worker/daemon/storage/session_folder.h"

namespace fairsweep {
namespace {

using Stub = v1::WorkerService::Stub;

constexpr std::chrono::weeks kKeepUnknownResults(1);
// The session's lease is not known here, and a server's shortest is a second.
constexpr absl::Duration kRenewalInterval = absl::Milliseconds(500);

absl::Status Deliver(const Storage& storage, const std::string& worker_id,
                     const AttemptFolder& folder, const v1::AttemptReport& result,
                     const std::stop_token& stop) {
  const int64_t id = result.attempt_id();
  Outbox outbox;
  outbox.Open(id);
  outbox.AddPoints(id, std::vector(result.points().begin(), result.points().end()), stop);
  for (const v1::LogLine& line : result.lines()) outbox.AddLine(id, line);
  AttemptControl control;
  const std::stop_callback forwarder(stop, [&] { control.Cancel(); });
  PostEnding(storage, id, result.ending(), folder, control, outbox);
  if (stop.stop_requested()) return absl::CancelledError();
  for (std::vector<v1::AttemptReport> batch; !(batch = outbox.NextBatch()).empty();) {
    RETURN_IF_ERROR(
        SendBatch(storage.connection(), worker_id, batch, outbox, [](int64_t) {}, stop).status());
  }
  return absl::OkStatus();
}

absl::Status Recover(const Storage& storage, const SessionFolder& session, IdleClock& idle,
                     const std::stop_token& stop) {
  const Connection& connection = storage.connection();
  v1::RenewLeasesRequest renewal;
  renewal.set_worker_id(session.worker_id());
  std::vector<std::pair<AttemptFolder, v1::AttemptReport>> results;
  for (const AttemptFolder& folder : session.Results()) {
    absl::StatusOr<v1::AttemptReport> result = folder.LoadResult();
    if (absl::IsDataLoss(result.status())) {
      LOG(WARNING) << "an earlier worker's result is lost: " << result.status().message();
      folder.Remove();
      continue;
    }
    RETURN_IF_ERROR(result.status());
    renewal.add_attempt_ids(result->attempt_id());
    results.emplace_back(folder, *std::move(result));
  }
  // This comes first so that no weights go to a server that they are not meant for.
  RETURN_IF_ERROR(RetryCall(connection, &Stub::RenewLeases, renewal, kCallTimeout, stop).status());
  const IdleClock::Hold hold = idle.NewHold();
  const std::jthread renewer([&](const std::stop_token& done) {
    while (SleepFor(kRenewalInterval, done)) {
      connection.Call(&Stub::RenewLeases, renewal, kCallTimeout, done).IgnoreError();
    }
  });
  for (const auto& [folder, result] : results) {
    RETURN_IF_ERROR(Deliver(storage, session.worker_id(), folder, result, stop));
    folder.Remove();
    LOG(INFO) << "delivered attempt " << result.attempt_id() << " for an earlier worker";
  }
  v1::CloseSessionRequest request;
  request.set_worker_id(session.worker_id());
  return RetryCall(connection, &Stub::CloseSession, request, kCallTimeout, stop).status();
}

}  // namespace

void RecoverResults(const Storage& storage, const std::filesystem::path& cache, IdleClock& idle,
                    const std::stop_token& stop) {
  for (const auto& session : SessionFolder::AdoptAbandoned(cache)) {
    const absl::Status status = Recover(storage, *session, idle, stop);
    if (stop.stop_requested()) return;
    if (absl::IsNotFound(status)) {
      for (const AttemptFolder& folder : session->Results()) {
        if (folder.ResultAge() > kKeepUnknownResults) folder.Remove();
      }
    } else if (!status.ok()) {
      LOG(WARNING) << "cannot deliver an earlier worker's results yet: " << status.message();
    }
  }
}

}  // namespace fairsweep
