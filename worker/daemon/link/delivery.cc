#include "worker/daemon/link/delivery.h"

#include <system_error>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "worker/daemon/link/retry.h"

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

absl::Status AttachOutputs(const Storage& storage, const std::filesystem::path& folder,
                           v1::AttemptEnding& ending, const std::stop_token& stop) {
  if (std::error_code error; !exists(folder, error)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::Checkpoint stored,
                   UploadCheckpoint(storage, 0, folder, [] { return false; }, stop));
  *ending.mutable_outputs() = stored.files();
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
                std::optional<int64_t> shared_step) {
  absl::Status uploaded =
      PostCheckpoint(storage, attempt_id, folder, shared_step, outbox, control.hurried());
  if (ending.state() == v1::ATTEMPT_STATE_SUCCEEDED) {
    uploaded.Update(AttachWeights(storage, folder.weights(), ending, control.cancelled()));
    const absl::Status kept = AttachOutputs(storage, folder.outputs(), ending, control.cancelled());
    if (!kept.ok()) {
      outbox.NoteLoss(attempt_id, absl::StrCat("the outputs are not kept: ", kept.message()));
    }
  } else if (const std::optional<int64_t> newest = folder.NewestCheckpoint();
             ending.state() != v1::ATTEMPT_STATE_DIVERGED && newest != shared_step) {
    // The outbox holds one checkpoint, so this one would replace the shared one.
    if (shared_step) outbox.AwaitCheckpointSent(attempt_id, control.hurried());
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

absl::StatusOr<Assignments> SendBatch(const Connection& connection, const std::string& worker_id,
                                      std::span<const v1::AttemptReport> batch, Outbox& outbox,
                                      absl::FunctionRef<void(int64_t)> on_unwanted,
                                      const std::stop_token& stop,
                                      std::span<const int> free_slots) {
  if (batch.empty()) return Assignments();
  v1::ReportAttemptsRequest request;
  request.set_worker_id(worker_id);
  request.mutable_reports()->Assign(batch.begin(), batch.end());
  if (!free_slots.empty()) request.set_claim_id(RandomId());
  request.mutable_free_slots()->Assign(free_slots.begin(), free_slots.end());
  const auto response =
      RetryCall(connection, &v1::WorkerService::Stub::ReportAttempts, request, kCallTimeout, stop);
  if (response.ok()) {
    for (const int64_t id : response->revoked_attempt_ids()) {
      LOG(INFO) << "the report of attempt " << id << " came too late: it has been superseded";
      on_unwanted(id);
      outbox.Drop(id);
    }
    for (const v1::AttemptReport& report : batch) outbox.Acknowledge(report);
    return response->assignments();
  }
  if (IsTransient(response.status()) || EndsSession(response.status())) return response.status();
  if (batch.size() == 1 && free_slots.empty()) {
    LOG(ERROR) << "the server refused a report: " << response.status();
    outbox.Refuse(batch.front().attempt_id(), response.status().message());
    on_unwanted(batch.front().attempt_id());
    return Assignments();
  }
  // One at a time and with no claim, so that only the attempt at fault pays.
  for (const v1::AttemptReport& report : batch) {
    RETURN_IF_ERROR(
        SendBatch(connection, worker_id, {&report, 1}, outbox, on_unwanted, stop).status());
  }
  return Assignments();
}

void CheckpointSender::Offer(int64_t step) {
  std::optional<int64_t> superseded;
  {
    const std::scoped_lock lock(mutex_);
    if (!waiting_.empty() && waiting_.back() != shared_step_) {
      superseded = std::exchange(waiting_.back(), step);
    } else {
      waiting_.push_back(step);
    }
    offered_.notify_one();
  }
  if (superseded) folder_.RemoveCheckpoint(*superseded);
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { Send(stop); });
  }
}

void CheckpointSender::Send(const std::stop_token& stop) {
  while (const std::optional<int64_t> step = AwaitOffer(stop)) {
    const auto is_superseded = [&] { return step != shared_step_ && HasOffer(); };
    const absl::StatusOr<v1::Checkpoint> checkpoint =
        UploadCheckpoint(storage_, *step, folder_.checkpoint(*step), is_superseded, stop);
    if (checkpoint.ok()) {
      outbox_->SetCheckpoint(attempt_id_, *checkpoint);
      // This also keeps a run that checkpoints at every step from uploading more than is reported.
      outbox_->AwaitCheckpointSent(attempt_id_, stop);
    }
    if (stop.stop_requested()) return;
    if (!checkpoint.ok() && !absl::IsAborted(checkpoint.status())) {
      outbox_->NoteLoss(attempt_id_, absl::StrCat("the checkpoint of step ", *step,
                                                  " is not kept: ", checkpoint.status().message()));
    }
    folder_.RemoveCheckpoint(*step);
  }
}

std::optional<int64_t> CheckpointSender::AwaitOffer(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!offered_.wait(lock, stop, [this] { return !waiting_.empty(); })) return std::nullopt;
  const int64_t step = waiting_.front();
  waiting_.pop_front();
  return step;
}

bool CheckpointSender::HasOffer() {
  const std::scoped_lock lock(mutex_);
  return !waiting_.empty();
}

}  // namespace fairsweep
