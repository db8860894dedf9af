// The commands that tell what made a run's result, and make it again.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/commands/commands.h"
#include "client/render/run_details.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rpc/blobs.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "common/scripts/paths.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"

namespace fairsweep::commands {
namespace {

namespace fs = std::filesystem;

struct ProvenanceArguments {
  std::string run;
  std::string sweep;
  std::string folder;
};

absl::Status Show(Session& session, const ProvenanceArguments& in) {
  ASSIGN_OR_RETURN(const v1::GetRunResponse found, session.GetRun(in.run, in.sweep));
  return session.Print(found, RenderRunDetails(found, absl::LocalTimeZone()));
}

// Returns where the file is: at `target`, or with `may_stay` in the shared folder.
absl::StatusOr<fs::path> FetchInput(Session& session, const std::string& sha256,
                                    const fs::path& target, bool may_stay) {
  RETURN_IF_ERROR(CreateFolders(target.parent_path()));
  ASSIGN_OR_RETURN(const std::optional<SharedFolder> shared, session.Shared());
  if (const std::optional<int64_t> size = shared ? shared->SizeOf(sha256) : std::nullopt) {
    if (may_stay) return shared->PathOf(sha256);
    v1::Blob blob;
    blob.set_sha256(sha256);
    blob.set_size_bytes(*size);
    RETURN_IF_ERROR(shared->CopyOut(blob, target));
    return target;
  }
  RETURN_IF_ERROR(session.Retry(
      [&](const Connection& connection) { return DownloadBlob(connection, sha256, target); }));
  return target;
}

// Gives a "path" to each object at or under `data` that has a "sha256", as a worker does.
absl::Status FetchData(Session& session, nlohmann::json& data, const fs::path& folder) {
  if (!data.is_structured()) return absl::OkStatus();
  for (nlohmann::json& member : data) RETURN_IF_ERROR(FetchData(session, member, folder));
  if (!data.contains("sha256") || !IsSha256Hex(data.value("sha256", ""))) return absl::OkStatus();
  const std::string sha256 = data["sha256"];
  ASSIGN_OR_RETURN(data["path"], FetchInput(session, sha256, folder / sha256, /*may_stay=*/true));
  return absl::OkStatus();
}

absl::Status FetchShippedFiles(Session& session, const nlohmann::json& files,
                               const fs::path& folder, v1::CheckoutResult& result) {
  for (const auto& [name, file] : files.items()) {
    if (!IsShippedPath(name)) {
      return absl::DataLossError(Quote(name) + " leads out of its folder");
    }
    RETURN_IF_ERROR(
        FetchInput(session, file.value("sha256", ""), folder / name, /*may_stay=*/false).status());
    if (std::error_code error; file.value("executable", false)) {
      permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add, error);
    }
    result.add_files(name);
  }
  return absl::OkStatus();
}

const v1::Attempt& AttemptNumbered(const v1::GetRunResponse& run, int number) {
  const auto found = std::ranges::find(run.attempts(), number, &v1::Attempt::number);
  return found == run.attempts().end() ? v1::Attempt::default_instance() : *found;
}

absl::Status Checkout(Session& session, const ProvenanceArguments& in) {
  std::error_code error;
  fs::path folder = fs::absolute(in.folder, error).lexically_normal();
  if (!IsPrintable(folder.native()) ||
      (exists(folder, error) && !(is_directory(folder, error) && is_empty(folder, error)))) {
    return absl::InvalidArgumentError(Quote(in.folder) + " is not a new or empty folder");
  }
  ASSIGN_OR_RETURN(const v1::GetRunResponse found, session.GetRun(in.run, in.sweep));
  nlohmann::json run =
      nlohmann::json::parse(found.config_json(), nullptr, /*allow_exceptions=*/false);
  if (!run.is_object() || !run.contains("recipe")) {
    return absl::FailedPreconditionError(
        "the run has no code here: it was imported, or taken with --reuse from another sweep");
  }
  folder = FolderWithin(folder, run);
  v1::CheckoutResult result;
  result.set_run_id(found.run().id());
  result.set_folder(folder);
  const fs::path own = folder / ".fairsweep";
  RETURN_IF_ERROR(CreateFolders(own / "checkpoints"));
  RETURN_IF_ERROR(
      FetchShippedFiles(session, run.value("files", nlohmann::json::object()), folder, result));
  if (run.contains("data")) RETURN_IF_ERROR(FetchData(session, run["data"], own));

  run["seed"] = found.run().seed();
  run["numerics_version"] = found.numerics_version();
  run["device"] = found.run().hardware().device_kind() == "cuda" ? "cuda" : "cpu";
  run["checkpoints"] = {{"folder", own / "checkpoints"}, {"every_seconds", 300}};
  if (run.contains("command")) {
    const Invocation invocation = Invocation::Of(run);
    for (const auto& [name, value] : invocation.settings.items()) run.emplace(name, value);
    result.mutable_command()->Assign(invocation.arguments.begin(), invocation.arguments.end());
    auto& environment = *result.mutable_environment();
    environment.insert(invocation.environment.begin(), invocation.environment.end());
    environment["FAIRSWEEP_RUN"] = own / "run.json";
    environment["FAIRSWEEP_CHECKPOINT_DIR"] = own / "checkpoints";
  } else {
    for (const std::string word : {"fairsweep-trainer", ".fairsweep/run.json"}) {
      result.add_command(word);
    }
  }
  RETURN_IF_ERROR(WriteFileAtomically(own / "run.json", run.dump(2) + "\n"));
  for (const auto& [name, part] :
       AttemptNumbered(found, found.run().attempt()).surroundings().parts()) {
    if (name.starts_with("the modules") && !part.items().empty()) {
      Note(absl::StrCat("note: ", name,
                        " are not written, and the command needs them and the "
                        "variables that it had; see: ",
                        session.Suggest("show " + ShortRunId(found.run().id()))));
    }
  }
  return session.Print(result, RenderCheckout(result, found.run().revision()));
}

// Queues the run, and returns it once its new attempt has ended.
absl::StatusOr<v1::GetRunResponse> TrainAgain(Session& session, const v1::Run& run) {
  auto request = ChangeOf<v1::RerunRunsRequest>(run.sweep_id());
  request.mutable_filter()->add_cells(run.cell_index());
  request.mutable_filter()->add_seeds(run.seed());
  request.set_only_run(run.id());  // A round's trials have one cell and one seed.
  ASSIGN_OR_RETURN(const v1::RerunRunsResponse queued, session.Call(&Api::RerunRuns, request));
  if (queued.rerun_count() == 0) {
    return absl::FailedPreconditionError(
        "the run was taken with --reuse, and this sweep lacks its files");
  }
  Note(absl::StrCat("Training run ", ShortRunId(run.id()), " of ", DescribeSweep(queued.sweep()),
                    " again."));
  if (queued.sweep().state() == v1::SWEEP_STATE_PAUSED) Note(NextStep(session, queued.sweep()));
  for (absl::Duration pause = absl::Milliseconds(50);;
       pause = std::min(2 * pause, absl::Seconds(2))) {
    absl::SleepFor(pause);
    session.Reconnect();
    ASSIGN_OR_RETURN(v1::GetRunResponse after, session.GetRun(run.id(), run.sweep_id()));
    if (!IsFinal(after.run().state())) continue;
    if (after.run().rerun().attempt() > run.attempt_count()) return after;
    ASSIGN_OR_RETURN(const v1::GetSweepResponse sweep, session.GetSweep(run.sweep_id()));
    const std::string& reason = sweep.sweep().stop_reason();
    return absl::AbortedError("it was not trained: " +
                              (reason.empty() ? "it was cancelled" : reason));
  }
}

// Training amplifies rounding until it is like the noise between seeds.
absl::StatusOr<double> RoundingShare(Session& session, const v1::Run& run) {
  constexpr double kLeastShare = 1e-3;
  v1::GetReportRequest request;
  request.set_sweep(run.sweep_id());
  ASSIGN_OR_RETURN(const v1::GetReportResponse report, session.Call(&Api::GetReport, request));
  const double share = report.cells(run.cell_index()).sd() / std::abs(run.value());
  return std::isfinite(share) ? std::max(share, kLeastShare) : kLeastShare;
}

absl::Status Reproduce(Session& session, const ProvenanceArguments& in) {
  RETURN_IF_ERROR(session.PrepareToTrain());
  ASSIGN_OR_RETURN(const v1::GetRunResponse before, session.GetRun(in.run, in.sweep));
  const v1::Run& run = before.run();
  if (!IsResult(run.state())) {
    return absl::InvalidArgumentError(absl::StrCat("run ", ShortRunId(run.id()),
                                                   " has no result to reproduce: its state is ",
                                                   EnumWords(run.state())));
  }
  ASSIGN_OR_RETURN(const v1::GetRunResponse after, TrainAgain(session, run));

  v1::Reproduction result;
  result.set_run_id(run.id());
  *result.mutable_again() = after.run().rerun();
  v1::OtherResult& stored = *result.mutable_stored();
  stored.set_attempt(run.attempt());
  stored.set_state(run.state());
  stored.set_metric(result.again().metric());
  if (run.has_value()) stored.set_value(run.value());

  const v1::Attempt& first = AttemptNumbered(after, run.attempt());
  const v1::Attempt& second = AttemptNumbered(after, result.again().attempt());
  for (std::string& change : DescribeChanges(first.surroundings(), second.surroundings())) {
    result.add_differences(std::move(change));
  }
  const std::string then = DescribeDevice(first.device());
  const std::string now = DescribeDevice(second.device());
  const bool has_moved = then != now || run.hardware().device_kind() == "mixed";
  if (has_moved) result.add_differences(absl::StrCat("the hardware (", then, " to ", now, ")"));
  // A GPU need not repeat itself to the bit.
  if (has_moved || second.device().kind() == "cuda") {
    ASSIGN_OR_RETURN(const double share, RoundingShare(session, run));
    result.set_tolerance(share);
  }
  result.set_agrees(result.again().state() == run.state() &&
                    std::abs(result.again().value() - run.value()) <=
                        result.tolerance() * std::abs(run.value()));
  RETURN_IF_ERROR(session.Print(result, RenderReproduction(result, second.error())));
  return result.agrees() ? absl::OkStatus() : absl::AbortedError("the result was not reproduced");
}

}  // namespace

Commands ProvenanceCommands() {
  const auto in = std::make_shared<ProvenanceArguments>();
  const Parameter run = RunArgument(in->run);
  const Parameter sweep = Option("--sweep", "SWEEP", &in->sweep,
                                 "Whose result is meant; default: the newest with this run");
  Parameter folder = PositionalFile("FOLDER", in->folder, "A new or empty folder");
  folder.kind = Parameter::Kind::kFolder;
  return {{"show",
           "Print a run's configuration, code, packages, commit, hardware and attempts",
           "show 3fa9c1d207be",
           {run, sweep},
           [in](Session& s) { return Show(s, *in); }},
          {"checkout",
           "Write a run's files to a folder, and print the command that ran",
           "checkout 3fa9c1d207be old-run",
           {run, folder, sweep},
           [in](Session& s) { return Checkout(s, *in); }},
          {"reproduce",
           "Train a run again and compare; change no result",
           "reproduce 3fa9c1d207be",
           {run, sweep},
           [in](Session& s) { return Reproduce(s, *in); }}};
}

}  // namespace fairsweep::commands
