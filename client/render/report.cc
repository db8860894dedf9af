#include "client/render/report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/render/display.h"
#include "client/render/findings.h"
#include "client/render/report_parts.h"

namespace fairsweep {

std::string RenderReport(const v1::GetReportResponse& report) {
  std::string text;
  for (const v1::Verdict& verdict : report.verdicts()) {
    absl::StrAppend(&text, EscapeControls(verdict.summary()), "\n");
  }
  if (report.verdicts().empty()) absl::StrAppend(&text, kNoVerdicts, "\n");
  absl::StrAppend(&text, "\n", RenderFindings(report.findings()), "\n", CellCaption(report), "\n",
                  CellTable(report).Render());
  if (!report.verdicts().empty()) {
    absl::StrAppend(&text, "\n", VerdictTable(report).Render(), "\n",
                    absl::StrJoin(VerdictNotes(report), "\n"), "\n");
  }
  return text;
}

}  // namespace fairsweep
