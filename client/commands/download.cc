// The command that fetches a run's final weights, or its outputs.

#include <algorithm>
#include <climits>
#include <filesystem>
#include <format>
#include <memory>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep::commands {
namespace {

struct DownloadOptions {
  std::string run;
  // 0: the one that counts for `sweep`, or for the newest sweep that has the run.
  int attempt = 0;
  std::string sweep;
  // Empty: named after the run.
  std::string output;
  // Set for the outputs, in place of the weights.
  std::string folder;
  bool force = false;
};

// The attempt with this number, or for 0 the one that counts, if it left weights or `outputs`.
absl::StatusOr<v1::Attempt> FindTrained(const v1::GetRunResponse& found, int number, bool outputs) {
  const std::string run = "run " + ShortRunId(found.run().id());
  if (number == 0 && found.run().state() != v1::RUN_STATE_SUCCEEDED) {
    return absl::FailedPreconditionError(
        std::format("{} has no {}: its state is {}, and only a success leaves any", run,
                    outputs ? "outputs" : "weights", EnumWords(found.run().state())));
  }
  if (number == 0) number = found.run().attempt();
  const auto attempt = std::ranges::find(found.attempts(), number, &v1::Attempt::number);
  if (attempt == found.attempts().end()) {
    return absl::InvalidArgumentError(std::format("{} has no attempt {}; it has had {}", run,
                                                  number, found.run().attempt_count()));
  }
  if (outputs ? !attempt->outputs().empty() : attempt->has_weights()) return *attempt;
  if (outputs) {
    return absl::FailedPreconditionError(
        std::format("attempt {} of {} has no outputs: its sweep file names none under `outputs`, "
                    "or its log says why",
                    number, run));
  }
  if (!attempt->outputs().empty()) {
    return absl::FailedPreconditionError(
        run + " has no weights, but it has outputs; pass --outputs FOLDER");
  }
  return absl::FailedPreconditionError(std::format(
      "attempt {} of {} has no weights: {}", number, run,
      attempt->state() == v1::ATTEMPT_STATE_SUCCEEDED
          ? absl::StrCat("none were saved, or they were over ", kMaxBlobBytes >> 30,
                         " GiB and its worker had no shared folder, or its log says why")
          : absl::StrCat("its state is ", EnumWords(attempt->state()))));
}

absl::Status DownloadOutputs(Session& session, const DownloadOptions& options,
                             const v1::Attempt& attempt, const std::string& run) {
  const std::filesystem::path folder = options.folder;
  // All are checked before any is written.
  for (const auto& [path, blob] : attempt.outputs()) {
    if (!IsCheckpointPath(path)) {
      return absl::DataLossError(Quote(path) + " leads out of its folder");
    }
    if (std::error_code error; !options.force && exists(symlink_status(folder / path, error))) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quote((folder / path).native()), " exists; pass --force to replace it"));
    }
  }
  for (const auto& [path, blob] : attempt.outputs()) {
    RETURN_IF_ERROR(CreateFolders((folder / path).parent_path()));
    RETURN_IF_ERROR(session.Download(blob, folder / path));
    MarkAsOutput(folder / path);
  }
  v1::DownloadResult result;
  result.set_path(ToStorableText(options.folder, PATH_MAX));
  result.set_run_id(run);
  result.set_attempt(attempt.number());
  *result.mutable_outputs() = attempt.outputs();
  return session.Print(
      result, std::format("Wrote {} in {}: the outputs of run {}, attempt {}.\n",
                          Plural(attempt.outputs_size(), "file"), EscapeControls(options.folder),
                          ShortRunId(run), attempt.number()));
}

absl::Status Download(Session& session, const DownloadOptions& options) {
  if (!options.output.empty() && !options.folder.empty()) {
    return absl::InvalidArgumentError("--output is for weights, and excludes --outputs");
  }
  if (options.output == "-") return absl::InvalidArgumentError("--output must name a file");
  if (!options.output.empty()) RETURN_IF_ERROR(CheckNewFile(options.output, options.force));
  ASSIGN_OR_RETURN(const v1::GetRunResponse found, session.GetRun(options.run, options.sweep));
  ASSIGN_OR_RETURN(const v1::Attempt attempt,
                   FindTrained(found, options.attempt, !options.folder.empty()));
  if (!options.folder.empty()) return DownloadOutputs(session, options, attempt, found.run().id());

  const std::string run = ShortRunId(found.run().id());
  std::string path = options.output;
  if (path.empty()) {
    path = run + ".safetensors";
    RETURN_IF_ERROR(CheckNewFile(path, options.force));
  }
  RETURN_IF_ERROR(session.Download(attempt.weights(), path));

  v1::DownloadResult result;
  result.set_path(ToStorableText(path, PATH_MAX));
  result.set_run_id(found.run().id());
  result.set_attempt(attempt.number());
  *result.mutable_weights() = attempt.weights();
  return session.Print(
      result,
      std::format("Wrote {} ({} bytes): the weights of run {}, attempt {}.\n", EscapeControls(path),
                  FormatThousands(attempt.weights().size_bytes()), run, attempt.number()));
}

}  // namespace

Commands DownloadCommands() {
  const auto in = std::make_shared<DownloadOptions>();
  Parameter outputs = Option("--outputs", "FOLDER", &in->folder,
                             "Save the files that `outputs` kept, and not the weights");
  outputs.kind = Parameter::Kind::kFolder;
  return {{"download",
           "Save a run's final weights as safetensors, or its outputs",
           "download 3fa9c1d207be --output model.safetensors",
           {RunArgument(in->run), AttemptOption(in->attempt, "the one that counts"),
            Option("--sweep", "SWEEP", &in->sweep,
                   "For which it counts; default: the newest with this run"),
            OutputOption(in->output, "Default: the run's short id and .safetensors"), outputs,
            ForceFlag(in->force)},
           [in](Session& s) { return Download(s, *in); }}};
}

}  // namespace fairsweep::commands
