#include "worker/daemon/delivery.h"

#include <system_error>
#include <utility>

#include "absl/log/log.h"
#include "common/base/status_macros.h"
#include "worker/daemon/checkpoint_files.h"
#include "worker/daemon/retry.h"

namespace fairsweep {
namespace {

absl::Status AttachWeights(const Storage& storage, const std::filesystem::path& file,
                           v1::AttemptEnding& ending, const std::stop_token& stop) {
  if (std::error_code error; !exists(file, error)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::Blob blob, storage.Describe(file));
  RETURN_IF_ERROR(Retry(storage.connection(), stop, [&] { return storage.Put(blob, file, stop); }));
  *ending.mutable_weights() = blob;
  return absl::OkStatus();
}

absl::Status PostCheckpoint(const Storage& storage, int64_t attempt_id, const AttemptFolder& folder,
                            std::optional<int64_t> step, Outbox& outbox,
                            const std::stop_token& stop) {
  if (std::error_code error; !step || !exists(folder.checkpoint(*step), error)) {
    return absl::OkStatus();
  }
  const auto never = [] { return false; };
  ASSIGN_OR_RETURN(v1::Checkpoint checkpoint,
                   UploadCheckpoint(storage, *step, folder.checkpoint(*step), never, stop));
  outbox.SetCheckpoint(attempt_id, std::move(checkpoint));
  return absl::OkStatus();
}

}  // namespace

void PostEnding(const Storage& storage, int64_t attempt_id, v1::AttemptEnding ending,
                const AttemptFolder& folder, const AttemptControl& control, Outbox& outbox,
                std::optional<int64_t> stage_one_step) {
  absl::Status uploaded =
      PostCheckpoint(storage, attempt_id, folder, stage_one_step, outbox, control.hurried());
  if (ending.state() == v1::ATTEMPT_STATE_SUCCEEDED) {
    uploaded.Update(AttachWeights(storage, folder.weights(), ending, control.cancelled()));
  } else if (const std::optional<int64_t> newest = folder.NewestCheckpoint();
             ending.state() != v1::ATTEMPT_STATE_DIVERGED && newest != stage_one_step) {
    // The outbox holds one checkpoint, so this one would replace stage one's.
    if (stage_one_step) outbox.AwaitCheckpointSent(attempt_id, control.hurried());
    uploaded.Update(PostCheckpoint(storage, attempt_id, folder, newest, outbox, control.hurried()));
  }
  if (control.cancelled().stop_requested()) return;
  if (!uploaded.ok()) {
    const bool has_weights = ending.state() == v1::ATTEMPT_STATE_SUCCEEDED;
    outbox.NoteLoss(attempt_id,
                    absl::StrCat(has_weights ? "the weights are" : "the last checkpoint is",
                                 " not kept: ", uploaded.message()));
  }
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
