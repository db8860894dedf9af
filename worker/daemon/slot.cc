#include "worker/daemon/slot.h"

#include <nlohmann/json.hpp>
#include <optional>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "worker/daemon/checkpoint_files.h"
#include "worker/daemon/checkpoint_sender.h"
#include "worker/daemon/ending.h"
#include "worker/daemon/metric_quota.h"

namespace fairsweep {
namespace {

using Json = nlohmann::ordered_json;

// Gives a "path" to each object at or under `data` that has a "sha256".
absl::Status AddPaths(Json& data, const DataCache& cache, const std::stop_token& stop) {
  if (!data.is_structured()) return absl::OkStatus();
  for (Json& member : data) RETURN_IF_ERROR(AddPaths(member, cache, stop));
  if (const auto sha256 = data.find("sha256"); sha256 != data.end() && sha256->is_string()) {
    ASSIGN_OR_RETURN(const auto path, cache.Fetch(sha256->get<std::string>(), stop));
    data["path"] = path.string();
  }
  return absl::OkStatus();
}

}  // namespace

std::optional<v1::AttemptEnding> Slot::Run(const v1::Assignment& assignment,
                                           const AttemptFolder& folder,
                                           const AttemptControl& control) {
  const int64_t id = assignment.attempt_id();
  AttemptLog log([&](v1::LogLine line) { outbox_->AddLine(id, std::move(line)); });
  v1::AttemptEnding ending = Train(assignment, folder, control, log);
  log.Finish();
  if (control.cancelled().stop_requested()) return std::nullopt;
  if (ending.state() == v1::ATTEMPT_STATE_FAILED) {
    ending.set_error(log.WithTail(ending.error()));
    LOG(WARNING) << "attempt " << id << " failed: " << ending.error();
  }
  return ending;
}

v1::AttemptEnding Slot::Train(const v1::Assignment& assignment, const AttemptFolder& folder,
                              const AttemptControl& control, AttemptLog& log) {
  const absl::StatusOr<std::string> run = CompleteRun(assignment, folder, control.released());
  if (control.released().stop_requested()) return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  if (!run.ok()) return Failure(absl::StrCat("cannot prepare the run: ", run.status().message()));

  const int64_t id = assignment.attempt_id();
  MetricQuota quota;
  const auto on_points = [&](std::span<const v1::MetricPoint> points) -> absl::Status {
    RETURN_IF_ERROR(quota.Spend(points));
    if (!points.empty()) outbox_->AddPoints(id, points, control.released());
    return absl::OkStatus();
  };
  CheckpointSender sender(connection_, id, folder, *outbox_);
  const auto on_checkpoint = [&](int64_t step, std::string_view name) {
    if (const absl::Status taken = folder.TakeCheckpoint(step, name); taken.ok()) {
      sender.Offer(step);
    } else {
      log.Add(
          absl::StrCat("[the checkpoint of step ", step, " is skipped: ", taken.message(), "]"));
    }
  };
  const auto on_weights = [&](std::string_view name) {
    if (const absl::Status taken = folder.TakeWeights(name); !taken.ok()) {
      log.Add(absl::StrCat("[the weights are not kept: ", taken.message(), "]"));
    }
  };
  return trainer_.Run(
      *run,
      {.on_points = on_points,
       .on_checkpoint = on_checkpoint,
       .on_weights = on_weights,
       .on_log_line = [&](std::string_view line) { log.Add(line); }},
      assignment.has_timeout() ? FromProto(assignment.timeout()) : absl::InfiniteDuration(),
      control);
}

absl::StatusOr<std::string> Slot::CompleteRun(const v1::Assignment& assignment,
                                              const AttemptFolder& folder,
                                              const std::stop_token& stop) const {
  Json run = Json::parse(assignment.run_json(), nullptr, /*allow_exceptions=*/false);
  if (!run.is_object()) return absl::InvalidArgumentError("it is not a JSON object");
  run["device"] = device_;
  if (run.contains("data")) RETURN_IF_ERROR(AddPaths(run["data"], cache_, stop));
  run["checkpoints"] = {{"folder", folder.output().string()},
                        {"every_seconds", absl::ToDoubleSeconds(checkpoint_every_)}};
  if (assignment.has_resume_from()) {
    RETURN_IF_ERROR(
        DownloadCheckpoint(connection_, assignment.resume_from(), folder.resume_from(), stop));
    run["checkpoints"]["resume_from"] = folder.resume_from().string();
  }
  // A cache path that is not UTF-8 would throw. This way the trainer says which file it lacks.
  return run.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace fairsweep
