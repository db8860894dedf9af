#include <filesystem>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/commands/follow.h"
#include "client/render/listings.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

namespace {

// For a Python that lacks a module which lies beside the sweep file.
std::string MissingModuleHint(std::string_view error, const v1::SweepSpec& spec) {
  constexpr std::string_view kBefore = "No module named '";
  const size_t found = error.find(kBefore);
  if (found == std::string_view::npos || spec.file().empty()) return "";
  error.remove_prefix(found + kBefore.size());
  const std::string module(error.substr(0, error.find_first_of("'./")));
  for (const std::string& name : {module + ".py", module}) {
    std::error_code ignored;
    if (!module.empty() &&
        exists(std::filesystem::path(spec.file()).parent_path() / name, ignored)) {
      return absl::StrCat("A command gets only the files that it names: add ", name,
                          " to `files`.\n");
    }
  }
  return "";
}

absl::StatusOr<std::string> DescribeFailures(Session& session, const v1::GetSweepResponse& found) {
  constexpr int kShownFailures = 3;
  const v1::Sweep& sweep = found.sweep();
  v1::ListRunsRequest request;
  request.set_sweep(sweep.id());
  request.mutable_filter()->add_states(v1::RUN_STATE_FAILED);
  request.set_page_size(kShownFailures);
  ASSIGN_OR_RETURN(const v1::ListRunsResponse failed, session.Call(&Api::ListRuns, request));
  if (failed.runs().empty()) return "";

  const v1::Run& first = failed.runs(0);
  std::string text = RenderFailures(failed) + MissingModuleHint(first.error(), found.spec());
  if (sweep.run_counts().failed() > failed.runs_size()) {
    absl::StrAppend(&text, "List all:   ",
                    session.Suggest(absl::StrCat("runs ", sweep.id(), " --state failed")), "\n");
  }
  if (sweep.imported()) return text;
  absl::StrAppend(
      &text, "Read a log: ",
      session.Suggest(
          absl::StrCat("logs ", ShortRunId(first.id()), " --attempt ", first.attempt())),
      "\nTry again:  ", session.Suggest(absl::StrCat("rerun ", sweep.id(), " --failed")), "\n");
  if (!HasCommands(found.spec())) return text;
  return absl::StrCat(
      text, "Or, once you have edited a file: ", SuggestResubmitting(session, found.spec()), "\n");
}

}  // namespace

std::string SuggestResubmitting(const Session& session, const v1::SweepSpec& spec) {
  std::error_code error;
  const std::string near = std::filesystem::proximate(spec.file(), error);
  if (spec.file().empty() || error) return session.Suggest("run FILE");
  return session.Suggest(
      "run " + ShellWord(near.starts_with("..") || near.starts_with('-') ? spec.file() : near));
}

absl::Status NoteFailures(Session& session, const v1::Sweep& sweep) {
  if (sweep.run_counts().failed() == 0 && sweep.stop_reason().empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::GetSweepResponse found, session.GetSweep(sweep.id()));
  ASSIGN_OR_RETURN(std::string text, DescribeFailures(session, found));
  if (!sweep.stop_reason().empty()) {
    if (text.empty()) {
      text = absl::StrCat(
          "Train it anew:   ", SuggestResubmitting(session, found.spec()), "\nOr undo that, and: ",
          session.Suggest(absl::StrCat("rerun ", sweep.id(), " --state cancelled")),
          "\nIf it has no bearing on results, list it under `ignore`, or add --reuse.\n");
    }
    text.insert(0,
                absl::StrCat("The sweep was stopped early, because ", sweep.stop_reason(), "\n"));
  }
  if (!text.empty()) Note("\n" + text);
  return absl::OkStatus();
}

absl::Status CheckFinished(const v1::Sweep& sweep) {
  const v1::RunCounts& counts = sweep.run_counts();
  if (!sweep.stop_reason().empty()) {
    return absl::AbortedError(
        absl::StrCat(DescribeSweep(sweep), " was stopped early: ", DescribeCounts(counts)));
  }
  if (sweep.state() == v1::SWEEP_STATE_CANCELLED) {
    return absl::AbortedError(DescribeSweep(sweep) + " was cancelled");
  }
  if (counts.failed() > 0) {
    return absl::AbortedError(absl::StrCat(counts.failed(), " of ", Plural(counts.total(), "run"),
                                           " failed in ", DescribeSweep(sweep)));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
