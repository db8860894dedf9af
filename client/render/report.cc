#include "client/render/report.h"

#include <algorithm>
#include <format>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/render/axes.h"
#include "client/render/display.h"
#include "client/render/table.h"
#include "client/render/words.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

// When something other than noise blocks a win, "within noise" would contradict the row's interval.
std::string OutcomeWords(const v1::Verdict& verdict) {
  const bool is_blocked =
      verdict.outcome() == v1::OUTCOME_WITHIN_NOISE && !verdict.reason().empty();
  return is_blocked ? "not shown" : EnumWords(verdict.outcome());
}

using enum Table::Align;

std::string Sentences(const v1::GetReportResponse& report) {
  std::string text;
  for (const v1::Verdict& verdict : report.verdicts()) {
    absl::StrAppend(&text, EscapeControls(verdict.summary()), "\n");
  }
  return text.empty() ? "No verdicts: this sweep has nothing to compare.\n" : text;
}

std::string Caption(const v1::GetReportResponse& report) {
  const bool maximize = report.judging().goal() == v1::GOAL_MAXIMIZE;
  return absl::StrCat(EscapeControls(report.judging().metric()),
                      maximize ? " (higher is better) in " : " (lower is better) in ",
                      DescribeSweep(report.sweep()), ": ",
                      DescribeCounts(report.sweep().run_counts()), "\n");
}

std::string CellTable(const v1::GetReportResponse& report, std::span<const std::string> names) {
  Table table;
  for (const std::string& name : names) table.AddColumn(name);
  for (const char* title : {"parameters", "seeds", "mean", "sd"}) table.AddColumn(title, kRight);
  table.AddColumn("not averaged");
  for (const v1::CellSummary& cell : report.cells()) {
    v1::RunCounts left_out = cell.run_counts();
    left_out.clear_succeeded();
    std::vector<std::string> row = AxisValues(cell.axes(), names, "-");
    row.insert(row.end(),
               {FormatThousands(cell.parameters()), absl::StrCat(cell.n()),
                cell.has_mean() ? FormatMetric(cell.mean()) : "-",
                cell.has_sd() ? FormatMetric(cell.sd()) : "-", DescribeCounts(left_out)});
    table.AddRow(std::move(row));
  }
  return table.Render();
}

// Names the two cells by what tells them apart. Learning rates are left to the table of cells,
// unless they are all that differs.
std::string Contrast(const v1::Verdict& verdict, std::span<const std::string> names) {
  const std::vector<std::string> candidate = AxisValues(verdict.candidate(), names, "");
  const std::vector<std::string> baseline = AxisValues(verdict.baseline(), names, "");
  std::vector<std::string> tuning;
  std::vector<std::string> others;
  for (size_t i = 0; i < names.size(); ++i) {
    if (candidate[i] == baseline[i] || verdict.setting().contains(names[i])) continue;
    (names[i] == "lr" || names[i] == "stage2_lr" ? tuning : others).push_back(names[i]);
  }
  const std::vector<std::string>& shown = others.empty() ? tuning : others;
  return absl::StrCat(DescribeAxes(verdict.candidate(), shown), " vs ",
                      DescribeAxes(verdict.baseline(), shown));
}

std::string Signed(double value) { return absl::StrCat(value > 0 ? "+" : "", FormatMetric(value)); }

std::string FormatP(double p) { return p < 0.001 ? "<0.001" : std::format("{:.3f}", p); }

std::vector<std::string> VerdictRow(const v1::Verdict& verdict, std::string label) {
  const v1::Interval& interval = verdict.interval();
  return {std::move(label),
          absl::StrCat(OutcomeWords(verdict), verdict.provisional() ? "*" : ""),
          verdict.has_delta() ? Signed(verdict.delta()) : "",
          verdict.has_interval()
              ? absl::StrCat(Signed(interval.low()), " to ", Signed(interval.high()))
              : "",
          verdict.has_adjusted_p_value() ? FormatP(verdict.adjusted_p_value()) : "",
          verdict.has_two_sigma_band() ? FormatMetric(verdict.two_sigma_band()) : "",
          verdict.has_detectable_gap() ? FormatMetric(verdict.detectable_gap()) : "",
          verdict.has_seeds_to_settle() ? absl::StrCat(verdict.seeds_to_settle()) : ""};
}

std::string VerdictTable(const v1::GetReportResponse& report, std::span<const std::string> names) {
  Table table;
  table.AddColumn("verdict");
  table.AddColumn("outcome");
  table.AddColumn("diff", kRight);
  table.AddColumn(std::format("{:g}% interval", 100 * (1 - report.judging().alpha())), kRight);
  for (const char* title : {"adj. p", "2-sigma", "detects", "settle"}) {
    table.AddColumn(title, kRight);
  }
  std::string heading;
  for (const v1::Verdict& verdict : report.verdicts()) {
    const std::string setting = DescribeAxes(verdict.setting(), names);
    if (setting != heading && !setting.empty()) table.AddHeading(setting);
    heading = setting;
    table.AddRow(VerdictRow(verdict, (setting.empty() ? "" : "  ") + Contrast(verdict, names)));
  }
  return table.Render();
}

std::string DescribeRule(const v1::Judging& judging) {
  if (judging.rule() == v1::RULE_TWO_SIGMA) {
    return "two-sigma, abs(diff) > 2 * sqrt(sd1^2 + sd2^2), which corrects for nothing";
  }
  const std::string test = absl::StrCat("Welch's t-test, adj. p < ", FormatReal(judging.alpha()));
  if (judging.correction() == v1::CORRECTION_NONE) return test + ", without Holm's correction";
  if (judging.correction() == v1::CORRECTION_SWEEP) {
    return test + ", with Holm's correction over the sweep";
  }
  return absl::StrCat(test, ", with Holm's correction within each ",
                      judging.compare().empty() ? "setting" : "claim");
}

std::string Footnote(const v1::GetReportResponse& report) {
  std::string text = absl::StrCat("Rule: ", DescribeRule(report.judging()), ".\n");
  const auto explain = [&](bool (v1::Verdict::*is_shown)() const, std::string_view line) {
    if (std::ranges::any_of(report.verdicts(), is_shown)) absl::StrAppend(&text, line, "\n");
  };
  explain(&v1::Verdict::has_delta,
          "diff: candidate minus baseline, each at its best. Intervals are not adjusted.");
  explain(&v1::Verdict::has_detectable_gap,
          "detects: the smallest true gap that these seeds would show four times out of five.");
  explain(&v1::Verdict::has_seeds_to_settle,
          "settle: the seeds per cell that would show a true gap of diff as often.");
  explain(&v1::Verdict::provisional, "* Provisional: some of its runs have no result.");
  return text;
}

}  // namespace

std::string RenderReport(const v1::GetReportResponse& report) {
  const std::vector<std::string> preferred(report.axis_names().begin(), report.axis_names().end());
  const std::vector<std::string> names = AxisNames(report.cells(), preferred);
  std::string text =
      absl::StrCat(Sentences(report), "\n", Caption(report), CellTable(report, names));
  if (!report.verdicts().empty()) {
    absl::StrAppend(&text, "\n", VerdictTable(report, names), "\n", Footnote(report));
  }
  return text;
}

}  // namespace fairsweep
