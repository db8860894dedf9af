#include <map>
#include <set>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "client/documents/assets.h"
#include "client/documents/documents.h"
#include "client/documents/markup.h"
#include "client/documents/sections.h"
#include "client/render/report_parts.h"
#include "client/render/words.h"
#include "common/base/crypto.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/planning/judging.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

std::string Origin(const v1::Sweep& sweep) {
  return absl::StrCat(
      "fairsweep report · sweep ", sweep.id(), sweep.imported() ? " · imported " : " · submitted ",
      absl::FormatTime("%Y-%m-%d", FromProto(sweep.create_time()), absl::UTCTimeZone()));
}

// "2 better, 4 within noise".
std::string Tally(const v1::GetReportResponse& report) {
  std::map<std::pair<v1::Outcome, std::string>, int> counts;
  for (const v1::Verdict& verdict : report.verdicts()) {
    ++counts[{verdict.outcome(), OutcomeWords(verdict)}];
  }
  return absl::StrJoin(counts, ", ", [](std::string* text, const auto& entry) {
    absl::StrAppend(text, entry.second, " ", entry.first.second);
  });
}

Markup Facts(const v1::GetReportResponse& report) {
  Markup facts;
  const auto add = [&](std::string_view name, std::string_view value, std::string_view detail) {
    facts += Html(R"(<div><dt>{}</dt><dd>{}</dd><dd class="note">{}</dd></div>)", name, Name(value),
                  detail);
  };
  std::set<std::string_view> codes;
  for (const v1::Finding& finding : report.findings()) codes.insert(finding.code());
  const v1::RunCounts& runs = report.sweep().run_counts();
  const auto others = std::ssize(OtherMetrics(report.judging()));
  add("Metric", report.judging().metric(),
      absl::StrCat(GoalWords(report.judging()),
                   others == 0 ? "" : "; claims name " + Plural(others, "other")));
  add("Verdicts", FormatThousands(report.verdicts_size()), Tally(report));
  add("Findings", FormatThousands(report.findings_size()),
      codes.size() > 2 ? absl::StrCat("of ", codes.size(), " kinds") : absl::StrJoin(codes, ", "));
  add("Runs", FormatThousands(runs.total()),
      absl::StrCat("in ", Plural(report.cells_size(), "cell"),
                   runs.succeeded() == runs.total() ? "" : ": " + DescribeCounts(runs)));
  return facts;
}

Markup Notice(const v1::Sweep& sweep) {
  if (HasEnded(sweep)) return {};
  return Html(R"(<p class="notice">This sweep was still {} when the report was made, so its )"
              R"(figures may change.</p>)",
              EnumWords(sweep.state()));
}

}  // namespace

std::vector<Section> ReportSections(const SweepView& view, const v1::GetSweepResponse& sweep,
                                    std::span<const v1::Curve> curves,
                                    std::span<const v1::Run> runs) {
  std::vector<Section> sections = {VerdictSection(view),
                                   FindingSection(view),
                                   TaskSection(view),
                                   SeedSection(view),
                                   RoundSection(view),
                                   BudgetSection(view),
                                   TrialSection(view, sweep, runs),
                                   CurveSection(view, curves)};
  sections.push_back(CorruptionSection(view, sweep.spec()));
  for (Section& trend : TrendSections(view)) sections.push_back(std::move(trend));
  sections.push_back(ScalingSection(view));
  sections.push_back(CostSection(view));
  sections.push_back(QuantizationSection(view));
  sections.push_back(TimeSection(view));
  sections.push_back(PathwaySection(view));
  sections.push_back(FigureSection(view));
  sections.push_back(CellSection(view));
  sections.push_back(
      {.id = "methods",
       .title = "Methods",
       .body = Html(R"(<p class="methods">{}</p>)", DescribeMethods(view.report(), sweep))});
  std::erase_if(sections, [](const Section& section) { return section.body.empty(); });
  return sections;
}

Markup Draw(const Section& section) {
  const Markup lead =
      section.lead.empty() ? Markup() : Html(R"(<p class="lead">{}</p>)", section.lead);
  return Html("<section id=\"{}\"><h2>{}</h2>{}\n{}</section>\n", section.id, section.title, lead,
              section.body);
}

Markup LinkTo(const Section& section) {
  return Html(R"(<a href="#{}">{}</a>)", section.id,
              Name(section.short_title.empty() ? section.title : section.short_title));
}

std::string PolicyHash(std::string_view content) {
  std::string digest;
  CHECK(absl::HexStringToBytes(Sha256Hex(content), &digest));
  return absl::Base64Escape(digest);
}

std::vector<v1::ListCurvesRequest> CurvesToFetch(const v1::GetReportResponse& report) {
  return CurveRequests(SweepView(report));
}

std::vector<v1::ListRunsRequest> RunsToFetch(const v1::GetReportResponse& report) {
  return TrialRequests(SweepView(report));
}

std::string RenderHtml(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep,
                       std::span<const v1::Curve> curves, std::span<const v1::Run> runs) {
  Markup links;
  Markup body;
  for (const Section& section : ReportSections(SweepView(report), sweep, curves, runs)) {
    links += LinkTo(section);
    body += Draw(section);
  }
  // One pass, so a name that looks like a placeholder is not taken for one.
  return absl::StrReplaceAll(PageTemplate(), {{"{style_hash}", PolicyHash(StyleSheet())},
                                              {"{style}", StyleSheet()},
                                              {"{origin}", Markup(Origin(report.sweep())).html()},
                                              {"{name}", Markup(report.sweep().name()).html()},
                                              {"{facts}", Facts(report).html()},
                                              {"{notice}", Notice(report.sweep()).html()},
                                              {"{links}", links.html()},
                                              {"{sections}", body.html()},
                                              {"{version}", Version()}});
}

}  // namespace fairsweep
