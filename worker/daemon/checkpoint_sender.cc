#include "worker/daemon/checkpoint_sender.h"

#include "absl/strings/str_cat.h"
#include "worker/daemon/checkpoint_files.h"

namespace fairsweep {

void CheckpointSender::Offer(int64_t step) {
  std::optional<int64_t> superseded;
  {
    const std::scoped_lock lock(mutex_);
    if (!waiting_.empty() && waiting_.back() != stage_one_step_) {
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
    const auto is_superseded = [&] { return step != stage_one_step_ && HasOffer(); };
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
