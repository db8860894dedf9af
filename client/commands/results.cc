// The commands that wait for a sweep's results and show them.

#include <unistd.h>

#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/commands/commands.h"
#include "client/commands/follow.h"
#include "client/documents/documents.h"
#include "client/render/listings.h"
#include "client/render/report.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "client/ui/pages.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"

namespace fairsweep::commands {
namespace {

struct ReportOptions {
  // Empty: the sweep's own.
  std::string rule;
  // The file to write the page to, if any.
  std::string html;
  // At most one, in place of the plain text.
  bool markdown = false;
  bool latex = false;
};

struct ExportOptions {
  // Empty: as `output` or --json implies.
  std::string format;
  std::string output;
  bool force = false;
};

absl::StatusOr<v1::SweepExport> CollectResults(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(v1::GetSweepResponse found, session.GetSweep(sweep));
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

absl::Status PrintReport(const Session& session, const v1::GetReportResponse& report,
                         const ReportOptions& options) {
  if (options.markdown) return session.Print(report, RenderMarkdown(report));
  return session.Print(report, options.latex ? RenderLatex(report) : RenderReport(report));
}

absl::Status Watch(Session& session, const std::string& sweep) {
  ASSIGN_OR_RETURN(const v1::GetSweepResponse found, session.GetSweep(sweep));
  ASSIGN_OR_RETURN(
      const v1::WatchSweepResponse last,
      FollowSweep(session, found.sweep(), session.json() ? STDERR_FILENO : STDOUT_FILENO));
  RETURN_IF_ERROR(session.Print(
      last, absl::StrCat("Verdicts: ", session.Suggest("report " + last.sweep().id()), "\n")));
  RETURN_IF_ERROR(NoteFailures(session, last.sweep()));
  return CheckFinished(last.sweep());
}

absl::Status Report(Session& session, const std::string& sweep, const ReportOptions& options) {
  if (options.markdown && options.latex) {
    return absl::InvalidArgumentError("--markdown excludes --latex");
  }
  if (session.json() && (options.markdown || options.latex)) {
    return absl::InvalidArgumentError("--json goes with neither --markdown nor --latex");
  }
  const bool prints_page = options.html == "-";
  if (prints_page && (session.json() || options.markdown || options.latex)) {
    return absl::InvalidArgumentError("with --json, --markdown or --latex, --html needs a FILE");
  }
  v1::GetReportRequest request;
  request.set_sweep(sweep);
  if (!options.rule.empty()) {
    ASSIGN_OR_RETURN(const v1::Rule parsed, ParseEnum<v1::Rule>("rule", options.rule));
    request.set_rule(parsed);
  }
  ASSIGN_OR_RETURN(const v1::GetReportResponse report, session.Call(&Api::GetReport, request));
  // The page comes first, so that a pipe that closes early does not cost it.
  if (!options.html.empty()) {
    ASSIGN_OR_RETURN(const ui::Charted charted, ui::FetchCharted(session, report));
    const std::string page = RenderHtml(report, charted.sweep, charted.curves, charted.runs);
    RETURN_IF_ERROR(prints_page ? WriteTo(STDOUT_FILENO, page)
                                : WriteResultFile(options.html, page));
    if (!prints_page) Note(absl::StrCat("Wrote ", options.html, "."));
  }
  if (!prints_page) RETURN_IF_ERROR(PrintReport(session, report, options));
  return NoteFailures(session, report.sweep());
}

absl::Status Export(Session& session, const std::string& sweep, const ExportOptions& options) {
  const auto& [format, output, force] = options;
  const bool to_file = !output.empty() && output != "-";
  const bool implies_json = to_file ? absl::EndsWithIgnoreCase(output, ".json") : session.json();
  const bool as_json = format.empty() ? implies_json : format == "json";
  if (session.json() && !as_json && !to_file) {
    return absl::InvalidArgumentError("with --json, --format csv needs --output FILE");
  }
  if (to_file && !force) RETURN_IF_ERROR(CheckNothingIsLost(output));

  ASSIGN_OR_RETURN(const v1::SweepExport results, CollectResults(session, sweep));
  std::string text = as_json ? ToJson(results) + "\n" : RenderCsv(results);
  if (to_file) {
    RETURN_IF_ERROR(WriteResultFile(output, text));
    return session.Print(results, absl::StrCat("Wrote ", Plural(results.runs_size(), "run"), " to ",
                                               EscapeControls(output), ".\n"));
  }
  // CSV has no escapes of its own for what a run's error may hold.
  if (!as_json && isatty(STDOUT_FILENO) == 1) {
    text = EscapeControlsInLines(absl::StrReplaceAll(text, {{"\r\n", "\n"}}));
  }
  return WriteTo(STDOUT_FILENO, text);
}

}  // namespace

absl::Status PrintPlainReport(Session& session, const std::string& sweep) {
  return Report(session, sweep, /*options=*/{});
}

Commands ResultCommands() {
  struct Arguments {
    std::string sweep;
    ReportOptions report;
    ExportOptions save;
  };
  const auto in = std::make_shared<Arguments>();
  const Parameter sweep = SweepArgument(in->sweep);
  const auto choose_format = [in](const std::string& format) { in->save.format = format; };
  return {
      {"watch",
       "Show progress until a sweep ends; Ctrl-C only detaches",
       "watch shapes",
       {sweep},
       [in](Session& s) { return Watch(s, in->sweep); }},
      {"report",
       "Say which differences exceed seed noise",
       "report shapes --html shapes.html",
       {sweep,
        Option("--rule", "RULE", &in->report.rule, "welch or two-sigma; default: the sweep's own",
               WordsOf(*v1::Rule_descriptor())),
        FileOption("--html", in->report.html, "Also write one page with charts, for offline use"),
        Flag("--markdown", in->report.markdown, "Print the tables in Markdown"),
        Flag("--latex", in->report.latex, "Print the tables in LaTeX")},
       [in](Session& s) { return Report(s, in->sweep, in->report); }},
      {"export",
       "Write a sweep's results, one row for each run",
       "export shapes --format csv --output shapes.csv",
       {sweep,
        Option("--format", "FORMAT", choose_format, "Default: csv, or json for a FILE.json",
               {"csv", "json"}),
        OutputOption(in->save.output, "Default: standard output"), ForceFlag(in->save.force)},
       [in](Session& s) { return Export(s, in->sweep, in->save); }}};
}

}  // namespace fairsweep::commands
