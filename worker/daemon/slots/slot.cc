#include "worker/daemon/slots/slot.h"

#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/status_macros.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/children/command_runner.h"
#include "worker/daemon/children/command_setup.h"
#include "worker/daemon/children/rung_watch.h"
#include "worker/daemon/link/delivery.h"
#include "worker/daemon/slots/counters.h"
#include "worker/daemon/slots/ending.h"
#include "worker/daemon/storage/storage.h"

namespace fairsweep {
namespace {

using OrderedJson = nlohmann::ordered_json;

// Gives a "path" to each object at or under `data` that has a "sha256".
absl::Status AddPaths(OrderedJson& data, const AttemptFolder& folder, const DataCache& cache,
                      const std::stop_token& stop) {
  if (!data.is_structured()) return absl::OkStatus();
  for (OrderedJson& member : data) RETURN_IF_ERROR(AddPaths(member, folder, cache, stop));
  if (const auto sha256 = data.find("sha256"); sha256 != data.end() && sha256->is_string()) {
    ASSIGN_OR_RETURN(const auto path, cache.Fetch(sha256->get<std::string>(), stop));
    std::error_code ignored;  // The file is then kept only for having been used lately.
    create_hard_link(path, folder.inputs() / path.filename(), ignored);
    data["path"] = path.string();
  }
  return absl::OkStatus();
}

// An error message may quote a key, and logs and exports are passed around.
RunListener WithSecretsHidden(RunListener listener, const Variables& variables) {
  std::map<std::string, std::string> masks;
  for (const std::string& secret : SecretsAmong(variables)) masks[secret] = "[hidden]";
  listener.on_log_line = [masks, log = std::move(listener.on_log_line)](std::string_view line) {
    log(absl::StrReplaceAll(line, masks));
  };
  return listener;
}

// These lines are cut short already, so one may hold only the start of a secret.
void HideSecretsInUnreadLines(v1::AttemptEnding& ending, const Variables& variables) {
  for (const std::string& secret : SecretsAmong(variables)) {
    for (auto& [metric, line] : *ending.mutable_unread()) {
      const size_t start = line.find(secret.substr(0, kShortestSecret));
      if (start != std::string::npos) line = line.substr(0, start) + "[hidden]";
    }
  }
}

std::string CodeToLoad(const OrderedJson& run, const v1::Assignment& assignment,
                       const CommandSurroundings& surroundings) {
  nlohmann::json code = {{"files", run.at("files")}, {"generation", assignment.generation()}};
  for (const auto& [name, part] : surroundings.found().parts()) code["parts"][name] = part.digest();
  return JsonText(code);
}

absl::Duration TimeoutOf(const v1::Assignment& assignment) {
  return assignment.has_timeout() ? FromProto(assignment.timeout()) : absl::InfiniteDuration();
}

}  // namespace

std::optional<v1::AttemptEnding> Slot::Run(const v1::Assignment& assignment,
                                           const AttemptFolder& folder,
                                           const AttemptControl& control) {
  const int64_t id = assignment.attempt_id();
  exited_at_.reset();
  AttemptLog log([&](v1::LogLine line) { outbox_->AddLine(id, std::move(line)); });
  v1::AttemptEnding ending = Train(assignment, folder, control, log);
  log.Finish();
  if (control.cancelled().stop_requested()) return std::nullopt;
  if (ending.state() == v1::ATTEMPT_STATE_FAILED) {
    ending.set_error(log.WithTail(ending.error()));
    LOG(WARNING) << "attempt " << id << " failed: " << Printable(ending.error());
  }
  return ending;
}

v1::AttemptEnding Slot::Train(const v1::Assignment& assignment, const AttemptFolder& folder,
                              const AttemptControl& control, AttemptLog& log) {
  const int64_t id = assignment.attempt_id();
  MetricQuota quota;
  TokenTally tally(assignment);
  const auto on_points = [&](std::span<const v1::MetricPoint> points) -> absl::Status {
    RETURN_IF_ERROR(quota.Spend(points));
    if (points.empty()) return absl::OkStatus();
    metrics_->AddTrainedTokens(tally.Reach(points.front().step()));
    outbox_->AddPoints(id, points, control.released());
    return absl::OkStatus();
  };
  CheckpointSender sender(storage_, id, SharedStepOf(assignment), folder, *outbox_);
  const auto on_checkpoint = [&](int64_t step, std::string_view name) {
    metrics_->AddTrainedTokens(tally.Reach(step));
    if (const absl::Status taken = folder.TakeCheckpoint(step, name, storage_.max_file_bytes());
        taken.ok()) {
      sender.Offer(step);
    } else {
      log.Add(
          absl::StrCat("[the checkpoint of step ", step, " is skipped: ", taken.message(), "]"));
    }
  };
  const auto on_weights = [&](std::string_view name) {
    if (const absl::Status taken = folder.TakeWeights(name, storage_.max_file_bytes());
        !taken.ok()) {
      log.Add(absl::StrCat("[the weights are not kept: ", taken.message(), "]"));
    }
  };
  const RunListener listener = {.on_points = on_points,
                                .on_checkpoint = on_checkpoint,
                                .on_weights = on_weights,
                                .on_log_line = [&](std::string_view line) { log.Add(line); },
                                .last_words = [&] { return log.LastWords(); }};
  absl::StatusOr<v1::AttemptEnding> ending = Execute(assignment, folder, listener, control);
  if (ending.ok()) return *std::move(ending);
  if (control.released().stop_requested()) return MakeEnding(v1::ATTEMPT_STATE_RELEASED);
  return Failure(absl::StrCat("cannot prepare the run: ", ending.status().message()));
}

absl::StatusOr<v1::AttemptEnding> Slot::Execute(const v1::Assignment& assignment,
                                                const AttemptFolder& folder,
                                                const RunListener& listener,
                                                const AttemptControl& control) {
  OrderedJson run = OrderedJson::parse(assignment.run_json(), nullptr, /*allow_exceptions=*/false);
  if (!run.is_object()) return absl::InvalidArgumentError("it is not a JSON object");
  if (run.contains("command")) {
    try {
      return ExecuteCommand(std::move(run), assignment, folder, listener, control);
    } catch (const OrderedJson::exception& error) {
      return absl::InvalidArgumentError(absl::StrCat("it is not a command's: ", error.what()));
    }
  }
  RETURN_IF_ERROR(CompleteRun(run, assignment, folder, control.released()));
  if (control.released().stop_requested()) return absl::CancelledError();
  if (assignment.has_rung()) run["halt_at"] = assignment.rung();
  v1::AttemptEnding ending = trainer_.Run(JsonText(run), listener, TimeoutOf(assignment), control);
  if (ending.state() == v1::ATTEMPT_STATE_HALTED) ending.set_halted_step(assignment.rung());
  return ending;
}

absl::StatusOr<v1::AttemptEnding> Slot::ExecuteCommand(OrderedJson run, v1::Assignment assignment,
                                                       const AttemptFolder& folder,
                                                       const RunListener& listener,
                                                       AttemptControl control) {
  // The server knows this too, but it is the worker's owner who decides.
  if (!config_.commands) return absl::PermissionDeniedError("this worker has no --allow-commands");
  if (run["command"].empty()) return absl::InvalidArgumentError("its command is empty");
  const std::stop_token released = control.released();
  const auto unpack = [&](const AttemptFolder& into) {
    return UnpackFiles(run, into, cache_, released);
  };
  const bool is_function = run.contains("function");
  if (!is_function) RETURN_IF_ERROR(unpack(folder).status());
  // What was changed before a sweep or a rerun began is never missed.
  if (std::exchange(generation_, assignment.generation()) != assignment.generation()) {
    *pythons_ = {};
  }
  CommandSurroundings surroundings(config_, assignment, run, folder, pythons_);
  const auto begun = surroundings.Begin(storage_.connection(), worker_id_, released);
  // A job's signal may have ended the Python that was being asked.
  IsPartOfStop(absl::IsAborted(begun.status()), released);
  RETURN_IF_ERROR(begun.status());
  if (!begun->proceed()) {
    control.Cancel();
    outbox_->Drop(assignment.attempt_id());
    return absl::CancelledError();
  }
  if (!begun->resume()) assignment.clear_resume_from();
  RETURN_IF_ERROR(CompleteRun(run, assignment, folder, released));

  CommandAttempt attempt = {.keeper = config_.commands->keeper, .timeout = TimeoutOf(assignment)};
  if (assignment.has_resume_from()) attempt.resumed_at = assignment.resume_from().step();
  std::optional<RungWatch> watch;
  if (assignment.has_rung()) watch.emplace(assignment.rung(), run.at("rungs"), control);
  ASSIGN_OR_RETURN(attempt.request, SetUpCommand(run, folder, surroundings));
  ASSIGN_OR_RETURN(attempt.prose,
                   ProseScanner::Of(run.value("read_metrics", OrderedJson::object())));
  if (released.stop_requested()) return absl::CancelledError();
  const RunListener discreet = WithSecretsHidden(listener, surroundings.variables());
  const RunListener heard = watch ? watch->Around(discreet) : discreet;
  v1::AttemptEnding ending;
  if (is_function) {
    ASSIGN_OR_RETURN(ending, hosts_.Run(attempt, CodeToLoad(run, assignment, surroundings), folder,
                                        unpack, heard, control));
  } else {
    ending = commands_.Start(attempt, heard, control);
    exited_at_ = std::chrono::steady_clock::now();
  }
  HideSecretsInUnreadLines(ending, surroundings.variables());
  if (watch) watch->Conclude(ending);
  if (ending.state() == v1::ATTEMPT_STATE_SUCCEEDED && run.contains("outputs")) {
    for (const std::string& note : folder.TakeOutputs(attempt.request.command.folder,
                                                      run["outputs"], storage_.max_file_bytes())) {
      listener.on_log_line(absl::StrCat("[", note, "]"));
    }
  }
  if (!control.cancelled().stop_requested()) surroundings.End(ending);
  return ending;
}

absl::Status Slot::CompleteRun(OrderedJson& run, const v1::Assignment& assignment,
                               const AttemptFolder& folder, const std::stop_token& stop) const {
  run["device"] = device_;
  if (run.contains("data")) RETURN_IF_ERROR(AddPaths(run["data"], folder, cache_, stop));
  run["checkpoints"] = {{"folder", folder.output().string()},
                        {"every_seconds", absl::ToDoubleSeconds(config_.checkpoint_every)}};
  if (!assignment.has_resume_from()) return absl::OkStatus();

  const absl::Status downloaded =
      DownloadCheckpoint(storage_, assignment.resume_from(), folder.resume_from(), stop);
  if (assignment.resume_from().step() == SharedStepOf(assignment)) {
    // The trainer finds a file missing, and says in the attempt's log that it starts afresh.
    LOG_IF(WARNING, !downloaded.ok()) << "attempt " << assignment.attempt_id()
                                      << " lacks its shared start: " << downloaded.message();
    run["checkpoints"]["resume_is_optional"] = true;
  } else {
    RETURN_IF_ERROR(downloaded);
  }
  run["checkpoints"]["resume_from"] = folder.resume_from().string();
  return absl::OkStatus();
}

}  // namespace fairsweep
