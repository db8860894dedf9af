#include "client/render/report.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

std::string Lines(const Findings& findings, std::string_view lead) {
  std::string text;
  for (const v1::Finding& finding : findings) {
    absl::StrAppend(&text, lead, EscapeControls(finding.code()), ": ",
                    EscapeControls(finding.message()), "\n");
    if (finding.remedy().empty()) continue;
    absl::StrAppend(&text, "    Remedy: ", EscapeControls(finding.remedy()), "\n");
  }
  return text;
}

}  // namespace

std::string RenderFindings(const Findings& findings) {
  if (findings.empty()) return absl::StrCat(kNoFindings, "\n");
  return absl::StrCat(Plural(findings.size(), "finding"), ":\n", Lines(findings, "  "));
}

std::string RenderWarnings(const Findings& findings) { return Lines(findings, "warning: "); }

std::vector<RemedyPart> SplitRemedy(std::string_view remedy) {
  if (std::ranges::count(remedy, '`') % 2 != 0 || absl::StrContains(remedy, "``")) {
    return {{remedy, false}};
  }
  std::vector<RemedyPart> parts;
  for (const std::string_view text : absl::StrSplit(remedy, '`')) {
    parts.push_back({text, parts.size() % 2 == 1});
  }
  return parts;
}

std::string RenderReport(const v1::GetReportResponse& report) {
  std::string text;
  for (const v1::Verdict* verdict : VerdictsInOrder(report)) {
    absl::StrAppend(&text, EscapeControls(verdict->summary()), "\n");
  }
  if (report.verdicts().empty()) absl::StrAppend(&text, kNoVerdicts, "\n");
  absl::StrAppend(&text, "\n", RenderFindings(report.findings()), "\n", CellCaption(report), "\n",
                  CellTable(report).Render());
  if (const Table costs = CostTable(report); !costs.rows().empty()) {
    absl::StrAppend(&text, "\n", kCostCaption, ":\n", costs.Render());
  }
  if (!report.scalings().empty()) text += "\nScaling:\n";
  for (const v1::Scaling& scaling : report.scalings()) {
    absl::StrAppend(&text, "  ", EscapeControls(scaling.summary()), "\n");
  }
  if (report.has_tuning()) {
    absl::StrAppend(&text, "\n", RoundCaption(report), ":\n", RoundTable(report).Render());
  }
  if (!report.verdicts().empty()) {
    absl::StrAppend(&text, "\n", VerdictTable(report).Render(), "\n",
                    absl::StrJoin(VerdictNotes(report), "\n"), "\n");
  }
  return text;
}

}  // namespace fairsweep
