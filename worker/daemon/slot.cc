#include "worker/daemon/slot.h"

#include <nlohmann/json.hpp>
#include <optional>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "worker/daemon/attempt_log.h"
#include "worker/daemon/ending.h"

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

v1::AttemptState Slot::Run(const v1::Assignment& assignment, const std::stop_token& stop) {
  const int64_t id = assignment.attempt_id();
  AttemptLog log([&](v1::LogLine line) { outbox_->AddLine(id, std::move(line)); });
  const Trainer::Listener listener = {
      .on_points = [&](auto points) { outbox_->AddPoints(id, points, stop); },
      .on_log_line = [&](std::string_view line) { log.Add(line); }};

  std::optional<v1::AttemptEnding> ending;
  if (const absl::StatusOr<std::string> run = CompleteRun(assignment.run_json(), stop); run.ok()) {
    ending = trainer_.Run(*run, listener, stop);
  } else if (!stop.stop_requested()) {
    ending = Failure(absl::StrCat("cannot prepare the run: ", run.status().message()));
  }
  log.Finish();
  if (!ending) return v1::ATTEMPT_STATE_CANCELLED;

  if (ending->state() == v1::ATTEMPT_STATE_FAILED) {
    ending->set_error(log.WithTail(ending->error()));
    LOG(WARNING) << "attempt " << id << " failed: " << ending->error();
  }
  outbox_->End(id, *ending);
  return ending->state();
}

absl::StatusOr<std::string> Slot::CompleteRun(const std::string& run_json,
                                              const std::stop_token& stop) const {
  Json run = Json::parse(run_json, nullptr, /*allow_exceptions=*/false);
  if (!run.is_object()) return absl::InvalidArgumentError("it is not a JSON object");
  run["device"] = device_;
  if (run.contains("data")) RETURN_IF_ERROR(AddPaths(run["data"], *cache_, stop));
  // A cache path that is not UTF-8 would throw. This way the trainer says which file it lacks.
  return run.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace fairsweep
