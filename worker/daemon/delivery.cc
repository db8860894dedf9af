#include "worker/daemon/delivery.h"

#include <system_error>
#include <utility>

#include "absl/log/log.h"
#include "common/base/status_macros.h"
#include "common/rpc/blobs.h"
#include "worker/daemon/checkpoint_files.h"
#include "worker/daemon/retry.h"

namespace fairsweep {
namespace {

absl::Status AttachWeights(const Connection& connection, const std::filesystem::path& file,
                           v1::AttemptEnding& ending, const std::stop_token& stop) {
  if (std::error_code error; !exists(file, error)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::Blob blob, DescribeFile(file));
  RETURN_IF_ERROR(
      Retry(connection, stop, [&] { return UploadFile(connection, blob, file, stop); }));
  *ending.mutable_weights() = blob;
  return absl::OkStatus();
}

absl::Status PostCheckpoint(const Connection& connection, int64_t attempt_id,
                            const AttemptFolder& folder, Outbox& outbox,
                            const std::stop_token& stop) {
  const std::optional<int64_t> step = folder.NewestCheckpoint();
  if (!step) return absl::OkStatus();
  const auto never = [] { return false; };
  ASSIGN_OR_RETURN(v1::Checkpoint checkpoint,
                   UploadCheckpoint(connection, *step, folder.checkpoint(*step), never, stop));
  outbox.SetCheckpoint(attempt_id, std::move(checkpoint));
  return absl::OkStatus();
}

}  // namespace

void PostEnding(const Connection& connection, int64_t attempt_id, v1::AttemptEnding ending,
                const AttemptFolder& folder, const AttemptControl& control, Outbox& outbox) {
  absl::Status uploaded;
  if (ending.state() == v1::ATTEMPT_STATE_SUCCEEDED) {
    uploaded = AttachWeights(connection, folder.weights(), ending, control.cancelled());
  } else if (ending.state() != v1::ATTEMPT_STATE_DIVERGED) {
    uploaded = PostCheckpoint(connection, attempt_id, folder, outbox, control.hurried());
  }
  if (control.cancelled().stop_requested()) return;
  LOG_IF(WARNING, !uploaded.ok()) << "could not upload the last files of attempt " << attempt_id
                                  << ": " << uploaded;
  outbox.End(attempt_id, std::move(ending));
}

absl::Status SendBatch(const Connection& connection, const std::string& worker_id,
                       std::span<const v1::AttemptReport> batch, Outbox& outbox,
                       absl::FunctionRef<void(int64_t)> on_unwanted, const std::stop_token& stop) {
  if (batch.empty()) return absl::OkStatus();
  v1::ReportAttemptsRequest request;
  request.set_worker_id(worker_id);
  request.mutable_reports()->Assign(batch.begin(), batch.end());
  const auto response =
      RetryCall(connection, &v1::WorkerService::Stub::ReportAttempts, request, kCallTimeout, stop);
  if (response.ok()) {
    for (const int64_t id : response->revoked_attempt_ids()) {
      LOG(INFO) << "the report of attempt " << id << " came too late: it has been superseded";
      on_unwanted(id);
      outbox.Drop(id);
    }
    for (const v1::AttemptReport& report : batch) outbox.Acknowledge(report);
    return absl::OkStatus();
  }
  if (IsTransient(response.status()) || EndsSession(response.status())) return response.status();
  if (batch.size() == 1) {
    LOG(ERROR) << "the server refused a report: " << response.status();
    outbox.Refuse(batch.front().attempt_id(), response.status().message());
    on_unwanted(batch.front().attempt_id());
    return absl::OkStatus();
  }
  // One at a time, so that only the attempt at fault pays.
  for (const v1::AttemptReport& report : batch) {
    RETURN_IF_ERROR(SendBatch(connection, worker_id, {&report, 1}, outbox, on_unwanted, stop));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
