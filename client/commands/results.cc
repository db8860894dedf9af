// The commands that wait for a sweep's results and show them.

#include <unistd.h>

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/commands/commands.h"
#include "client/commands/failures.h"
#include "client/commands/follow.h"
#include "client/commands/output.h"
#include "client/input/choices.h"
#include "client/render/csv.h"
#include "client/render/display.h"
#include "client/render/report.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

constexpr int kExportFormatVersion = 1;

absl::StatusOr<v1::GetSweepResponse> GetSweep(Session& session, const std::string& sweep) {
  v1::GetSweepRequest request;
  request.set_sweep(sweep);
  return session.Call(&Api::GetSweep, request);
}

absl::StatusOr<v1::SweepExport> CollectResults(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(v1::GetSweepResponse found, GetSweep(session, sweep));
  v1::ListRunsRequest request;
  request.set_sweep(found.sweep().id());  // The name may pass to a newer sweep meanwhile.
  ASSIGN_OR_RETURN(v1::ListRunsResponse list, session.CallForAllPages(&Api::ListRuns, request));
  v1::SweepExport results;
  results.set_format_version(kExportFormatVersion);
  *results.mutable_sweep() = found.sweep();
  *results.mutable_spec() = found.spec();
  *results.mutable_cells() = std::move(*found.mutable_cells());
  *results.mutable_runs() = std::move(*list.mutable_runs());
  return results;
}

}  // namespace

absl::Status Watch(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(const v1::GetSweepResponse found, GetSweep(session, sweep));
  ASSIGN_OR_RETURN(
      const v1::WatchSweepResponse last,
      FollowSweep(session, found.sweep(), session.json() ? STDERR_FILENO : STDOUT_FILENO));
  RETURN_IF_ERROR(session.Print(
      last, absl::StrCat("Verdicts: ", session.Suggest("report " + last.sweep().id()), "\n")));
  RETURN_IF_ERROR(NoteFailures(session, last.sweep()));
  return CheckFinished(last.sweep());
}

absl::Status Report(Session& session, const std::string& sweep, const std::string& rule) {
  v1::GetReportRequest request;
  request.set_sweep(sweep);
  if (!rule.empty()) {
    ASSIGN_OR_RETURN(const v1::Rule parsed, ParseRule(rule));
    request.set_rule(parsed);
  }
  ASSIGN_OR_RETURN(const v1::GetReportResponse report, session.Call(&Api::GetReport, request));
  RETURN_IF_ERROR(session.Print(report, RenderReport(report)));
  return NoteFailures(session, report.sweep());
}

absl::Status Export(Session& session, const std::string& sweep, const std::string& format,
                    const std::string& output) {
  const bool to_file = !output.empty() && output != "-";
  const bool implies_json = to_file ? absl::EndsWithIgnoreCase(output, ".json") : session.json();
  const bool as_json = format.empty() ? implies_json : format == "json";
  if (session.json() && !as_json && !to_file) {
    return absl::InvalidArgumentError("with --json, --format csv needs --output FILE");
  }

  ASSIGN_OR_RETURN(const v1::SweepExport results, CollectResults(session, sweep));
  std::string text = as_json ? ToJson(results) + "\n" : RenderCsv(results);
  if (to_file) {
    RETURN_IF_ERROR(WriteOutputFile(output, text));
    return session.Print(results, absl::StrCat("Wrote ", Plural(results.runs_size(), "run"), " to ",
                                               EscapeControls(output), ".\n"));
  }
  // CSV has no escapes of its own for what a run's error may hold.
  if (!as_json && isatty(STDOUT_FILENO) == 1) {
    text = EscapeControlsInLines(absl::StrReplaceAll(text, {{"\r\n", "\n"}}));
  }
  return WriteTo(STDOUT_FILENO, text);
}

}  // namespace fairsweep::commands
