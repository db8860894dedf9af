#include "client/render/report_parts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/render/plan.h"
#include "client/render/words.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/judging.h"
#include "common/planning/tuning.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

using enum Table::Align;

// Names the two cells by what tells them apart. Learning rates are left to the table of cells,
// unless they are all that differs.
std::string Contrast(const v1::Verdict& verdict, std::span<const std::string> names) {
  const std::vector<std::string> candidate = ValuesOn(verdict.candidate(), names, "");
  const std::vector<std::string> baseline = ValuesOn(verdict.baseline(), names, "");
  std::vector<std::string> tuning;
  std::vector<std::string> others;
  for (size_t i = 0; i < names.size(); ++i) {
    if (candidate[i] == baseline[i] || verdict.setting().contains(names[i])) continue;
    (IsRateName(names[i]) ? tuning : others).push_back(names[i]);
  }
  const std::vector<std::string>& shown = others.empty() ? tuning : others;
  return absl::StrCat(DescribeAxes(verdict.candidate(), shown), " vs ",
                      DescribeAxes(verdict.baseline(), shown));
}

// A small figure keeps to the four decimals of a larger one beside it, unless they would hide it.
std::string FormatBeside(double value, double larger) {
  const double size = std::abs(value);
  // What rounding leaves of a tie.
  if (std::isfinite(larger) && size <= 1e-14 * std::abs(larger)) return FormatMetric(0);
  const bool joins = std::abs(larger) >= 1e-3 && size >= 5e-5 && size < 1e-3;
  return joins ? absl::StrFormat("%.4f", value) : FormatMetric(value);
}

std::string FormatP(double p) { return p < 0.001 ? "<0.001" : absl::StrFormat("%.3f", p); }

std::vector<std::string> VerdictRow(const v1::Verdict& verdict, std::string label,
                                    std::string metric) {
  const v1::Interval& interval = verdict.interval();
  const double scale = std::max({std::abs(verdict.delta()), interval.high() - interval.low(),
                                 verdict.two_sigma_band(), verdict.detectable_gap()});
  const auto figure = [&](double value) { return FormatBeside(value, scale); };
  const auto with_sign = [&](double value) {
    const std::string text = figure(value);
    return value > 0 && text != FormatMetric(0) ? "+" + text : text;
  };
  return {std::move(label),
          std::move(metric),
          absl::StrCat(OutcomeWords(verdict), verdict.provisional() ? "*" : ""),
          verdict.has_look() ? absl::StrCat(verdict.look()) : "",
          verdict.has_delta() ? with_sign(verdict.delta()) : "",
          verdict.has_interval()
              ? absl::StrCat(with_sign(interval.low()), " to ", with_sign(interval.high()))
              : "",
          verdict.has_adjusted_p_value() ? FormatP(verdict.adjusted_p_value()) : "",
          verdict.has_margin() ? figure(verdict.margin()) : "",
          verdict.has_equivalence_p_value() ? FormatP(verdict.equivalence_p_value()) : "",
          verdict.has_two_sigma_band() ? figure(verdict.two_sigma_band()) : "",
          verdict.has_detectable_gap() ? figure(verdict.detectable_gap()) : "",
          verdict.has_seeds_to_settle() ? absl::StrCat(verdict.seeds_to_settle()) : "",
          verdict.overall().has_chance_of_beating()
              ? absl::StrFormat("%.0f%%", 100 * verdict.overall().chance_of_beating())
              : ""};
}

struct VerdictGroup {
  std::string setting;
  std::vector<const v1::Verdict*> verdicts;
};

// In the order in which the settings first appear.
std::vector<VerdictGroup> ByCondition(const v1::GetReportResponse& report,
                                      std::span<const std::string> names) {
  std::vector<VerdictGroup> groups;
  std::map<std::string, size_t> positions;
  for (const v1::Verdict* verdict : VerdictsInOrder(report)) {
    std::string setting = DescribeAxes(verdict->setting(), names);
    if (verdict->has_overall()) {
      setting = absl::StrCat("over all tasks, in ", ScaleWords(verdict->overall()),
                             setting.empty() ? "" : ": ", setting);
    }
    const auto [entry, is_new] = positions.try_emplace(std::move(setting), groups.size());
    if (is_new) groups.push_back({.setting = entry->first});
    groups[entry->second].verdicts.push_back(verdict);
  }
  return groups;
}

std::string DescribeRule(const v1::GetReportResponse& report) {
  const v1::Judging& judging = report.judging();
  const int look_count = report.sweep().look_count();
  if (judging.rule() == v1::RULE_TWO_SIGMA) {
    return "two-sigma, abs(diff) > 2 * sqrt(sd1^2 + sd2^2), which corrects for nothing";
  }
  const std::string test =
      absl::StrCat(report.has_tuning() ? "paired t-test over rounds" : "Welch's t-test",
                   ", adj. p < ", FormatReal(judging.alpha()));
  const std::string_view scope = CorrectionScope(judging);
  if (look_count > 1) {
    return absl::StrCat(
        test, ", where adj. p = p x ",
        FavoursLastLook(report) ? "the price of its look" : Plural(look_count, "look"),
        scope.empty() ? "" : " x the number of verdicts ", scope);
  }
  return absl::StrCat(
      test, scope.empty() ? ", without Holm's correction" : ", with Holm's correction ", scope);
}

void AddOnce(std::string item, std::vector<std::string>& items) {
  if (std::ranges::count(items, item) == 0) items.push_back(std::move(item));
}

// The mean and the deviation.
std::array<std::string, 2> FiguresOf(const v1::CellSummary& cell, const std::string& metric) {
  const auto found = cell.metrics().find(metric);
  if (found == cell.metrics().end()) return {"-", "-"};
  const v1::MetricSummary& values = found->second;
  return {FormatMetric(values.mean()),
          values.has_sd() ? FormatBeside(values.sd(), values.mean()) : "-"};
}

// In the grid's order with rates ascending, which puts the cells that bracketing added in place.
std::vector<const v1::CellSummary*> CellsInOrder(const v1::GetReportResponse& report,
                                                 std::span<const std::string> names) {
  std::vector<std::map<std::string, double>> ranks(names.size());
  std::multimap<std::vector<double>, const v1::CellSummary*> places;
  for (const v1::CellSummary& cell : report.cells()) {
    const std::vector<std::string> values = ValuesOn(cell.axes(), names, "");
    std::vector<double> place(names.size());
    for (size_t axis = 0; axis < names.size(); ++axis) {
      const auto next = static_cast<double>(ranks[axis].size());
      place[axis] = IsRateName(names[axis])
                        ? ParseReal(values[axis]).value_or(0)
                        : ranks[axis].try_emplace(values[axis], next).first->second;
    }
    places.emplace(std::move(place), &cell);
  }
  std::vector<const v1::CellSummary*> cells;
  cells.reserve(places.size());
  for (const auto& [place, cell] : places) cells.push_back(cell);
  return cells;
}

}  // namespace

std::vector<std::string> ReportAxes(const v1::GetReportResponse& report) {
  const std::vector<std::string> preferred(report.axis_names().begin(), report.axis_names().end());
  return AxisNames(report.cells(), preferred);
}

std::string OutcomeWords(const v1::Verdict& verdict) {
  const bool is_blocked =
      verdict.outcome() == v1::OUTCOME_WITHIN_NOISE && !verdict.reason().empty();
  return is_blocked ? "not shown" : EnumWords(verdict.outcome());
}

std::string_view GoalWords(v1::Goal goal) {
  return goal == v1::GOAL_MAXIMIZE ? "higher is better" : "lower is better";
}

std::string_view GoalWords(const v1::Judging& judging) { return GoalWords(judging.goal()); }

bool FavoursLastLook(const v1::GetReportResponse& report) {
  return report.judging().look_rule() == v1::LOOK_RULE_LAST_HALF &&
         std::ranges::any_of(report.verdicts(), &v1::Verdict::has_look);
}

std::string DescribeOwnMetrics(const v1::Judging& judging) {
  std::vector<std::string> phrases;
  for (const std::optional<int> claim : ClaimsOf(judging)) {
    const auto [judged, picking] = CriteriaOf(judging, claim);
    if (judged.metric == judging.metric() && judged == picking) continue;
    AddOnce(
        absl::StrCat(judged.metric, " (", GoalWords(judged.goal), ")",
                     picking.metric == judging.metric() ? "" : " at the best " + picking.metric),
        phrases);
  }
  return InProse(phrases);
}

std::string DescribeMargin(const v1::Judging& judging) {
  const v1::Margin& margin = judging.margin();
  if (margin.has_share()) return FormatShare(margin.share()) + " of the baseline";
  return margin.has_amount() ? FormatReal(margin.amount()) : "";
}

std::string_view CorrectionScope(const v1::Judging& judging) {
  if (judging.correction() == v1::CORRECTION_NONE) return "";
  if (judging.correction() == v1::CORRECTION_SWEEP) return "over the sweep";
  return judging.compare().empty() ? "within each setting" : "within each claim";
}

std::string DescribeLostSeeds(const v1::CellSummary& cell) {
  v1::RunCounts lost = cell.run_counts();
  lost.clear_succeeded();
  return DescribeCounts(lost);
}

std::string CellCaption(const v1::GetReportResponse& report) {
  return absl::StrCat(
      EscapeControls(report.judging().metric()),
      report.judging().result() == v1::RESULT_POINT_BEST ? " at its best step" : "", " (",
      GoalWords(report.judging()), ") in ", DescribeSweep(report.sweep()), ": ",
      report.sweep().run_counts().total() == 0 ? "means and deviations as given"
                                               : DescribeCounts(report.sweep().run_counts()));
}

Table CellTable(const v1::GetReportResponse& report) {
  const std::vector<std::string> names = ReportAxes(report);
  Table table;
  for (const std::string& name : names) table.AddColumn(name);
  table.AddColumn(CountTitle(names), kRight);
  table.AddColumn(ReplicatesIn(report), kRight);
  const std::vector<std::string> others = OtherMetrics(report.judging());
  table.AddColumn(others.empty() ? "mean" : report.judging().metric(), kRight);
  table.AddColumn("sd", kRight);
  for (const std::string& metric : others) {
    table.AddColumn(metric, kRight);
    table.AddColumn("sd", kRight);
  }
  table.AddColumn("not averaged");
  for (const v1::CellSummary* next : CellsInOrder(report, names)) {
    const v1::CellSummary& cell = *next;
    std::vector<std::string> row = ValuesOn(cell.axes(), names, "-");
    row.insert(row.end(), {FormatParameters(cell.parameters()), absl::StrCat(cell.n()),
                           cell.has_mean() ? FormatMetric(cell.mean()) : "-",
                           cell.has_sd() ? FormatBeside(cell.sd(), cell.mean()) : "-"});
    for (const std::string& metric : others) {
      std::ranges::move(FiguresOf(cell, metric), std::back_inserter(row));
    }
    row.push_back(DescribeLostSeeds(cell));
    table.AddRow(std::move(row));
  }
  return table;
}

Table RoundTable(const v1::GetReportResponse& report) {
  const std::vector<std::string> names = ReportAxes(report);
  std::vector<std::string> metrics = OtherMetrics(report.judging());
  metrics.insert(metrics.begin(), report.judging().metric());
  Table table;
  table.AddColumn("round", kRight);
  table.AddColumn("pick");
  table.AddColumn("in its trial", kRight);
  for (const std::string& metric : metrics) table.AddColumn(metric, kRight);
  table.AddColumn("state");
  for (const v1::CellSummary& cell : report.cells()) {
    table.AddHeading(DescribeAxes(cell.axes(), names));
    for (const v1::RoundSummary& round : cell.rounds()) {
      const std::map<std::string, std::string> pick(round.pick().begin(), round.pick().end());
      std::vector<std::string> row = {
          absl::StrCat(round.number()), absl::StrJoin(pick, " ", absl::PairFormatter("=")),
          round.has_trial_value() ? FormatMetric(round.trial_value()) : "-"};
      for (const std::string& metric : metrics) {
        row.push_back(round.scores().contains(metric) ? FormatMetric(round.scores().at(metric))
                                                      : "-");
      }
      row.push_back(round.state() == v1::RUN_STATE_SUCCEEDED ? "" : EnumWords(round.state()));
      table.AddRow(std::move(row), /*is_indented=*/true);
    }
  }
  return table;
}

std::string RoundCaption(const v1::GetReportResponse& report) {
  return absl::StrCat("Each round's pick, and its mean over ",
                      Plural(report.tuning().seeds(), "fresh seed"));
}

std::vector<const v1::Verdict*> VerdictsInOrder(const v1::GetReportResponse& report) {
  std::vector<const v1::Verdict*> all(report.verdicts().pointer_begin(),
                                      report.verdicts().pointer_end());
  std::ranges::stable_partition(all, &v1::Verdict::has_overall);
  return all;
}

std::string_view ScaleWords(const v1::Overall& overall) {
  if (overall.scale() == v1::SCALE_KIND_LOG) return "logarithms";
  return overall.scale() == v1::SCALE_KIND_RANGES ? "shares of each task's range" : "points";
}

Table CostTable(const v1::GetReportResponse& report) {
  std::vector<std::string> names = ReportAxes(report);
  std::erase_if(names, IsRateName);
  const auto rank = [&](const v1::CellSummary* cell) {
    return std::tuple(!cell->has_mean(), cell->run_counts().diverged() > 0,
                      report.judging().goal() == v1::GOAL_MAXIMIZE ? -cell->mean() : cell->mean());
  };
  std::vector<const v1::CellSummary*> best;
  std::map<std::vector<std::string>, size_t> positions;
  for (const v1::CellSummary& cell : report.cells()) {
    if (cell.packed_bytes() == 0 && cell.flops_per_token() == 0 && cell.train_flops() == 0 &&
        cell.state_bytes() == 0) {
      continue;
    }
    const auto [entry, is_new] =
        positions.try_emplace(ValuesOn(cell.axes(), names, "-"), best.size());
    if (is_new) best.push_back(&cell);
    best[entry->second] = std::ranges::min(best[entry->second], &cell, {}, rank);
  }
  Table table;
  for (const std::string& name : names) table.AddColumn(name);
  for (const char* title : {"mean", "packed", "state", "FLOPs/token", "FLOPs"}) {
    table.AddColumn(title, kRight);
  }
  table.AddColumn("unbeaten on");
  for (const v1::CellSummary* cell : best) {
    std::vector<std::string> unbeaten;
    if (cell->unbeaten_on_bytes()) unbeaten.emplace_back("bytes");
    if (cell->unbeaten_on_flops()) unbeaten.emplace_back("FLOPs");
    std::vector<std::string> row = ValuesOn(cell->axes(), names, "-");
    row.insert(row.end(), {cell->has_mean() ? FormatMetric(cell->mean()) : "-",
                           FormatSize(cell->packed_bytes()), FormatSize(cell->state_bytes()),
                           FormatFlops(cell->flops_per_token()), FormatFlops(cell->train_flops()),
                           absl::StrJoin(unbeaten, ", ")});
    table.AddRow(std::move(row));
  }
  return table;
}

Table VerdictTable(const v1::GetReportResponse& report) {
  const std::vector<std::string> names = ReportAxes(report);
  const bool metrics_differ = std::ranges::any_of(report.verdicts(), [&](const v1::Verdict& one) {
    return !one.metric().empty() && one.metric() != report.judging().metric();
  });
  Table table;
  for (const char* title : {"verdict", "metric", "outcome"}) table.AddColumn(title);
  for (const char* title : {"look", "diff"}) table.AddColumn(title, kRight);
  table.AddColumn(FormatShare(1 - report.judging().alpha()) + " interval", kRight);
  for (const char* title :
       {"adj. p", "margin", "equiv. p", "2-sigma", "detects", "settle", "beats"}) {
    table.AddColumn(title, kRight);
  }
  for (const auto& [setting, verdicts] : ByCondition(report, names)) {
    if (!setting.empty()) table.AddHeading(setting);
    for (const v1::Verdict* verdict : verdicts) {
      table.AddRow(
          VerdictRow(*verdict, Contrast(*verdict, names), metrics_differ ? verdict->metric() : ""),
          /*is_indented=*/!setting.empty());
    }
  }
  return table;
}

std::vector<std::string> VerdictNotes(const v1::GetReportResponse& report) {
  const v1::Judging& judging = report.judging();
  std::vector<std::string> notes = {absl::StrCat("Rule: ", DescribeRule(report), ".")};
  const std::string own_metrics = DescribeOwnMetrics(judging);
  if (!own_metrics.empty()) {
    notes.push_back(EscapeControls(absl::StrCat(
        "metric: a row's figures are in its own. Some claims are on ", own_metrics, ".")));
  }
  const auto explain = [&](bool (v1::Verdict::*is_shown)() const, std::string_view note) {
    if (std::ranges::any_of(report.verdicts(), is_shown)) notes.emplace_back(note);
  };
  const std::string_view replicates = ReplicatesIn(report);
  explain(&v1::Verdict::has_look, absl::StrCat("look: the figures are from each cell's first ",
                                               replicates, ", up to this many."));
  if (FavoursLastLook(report)) notes.back() += " The last look gets half of alpha.";
  explain(&v1::Verdict::has_delta, absl::StrCat("diff: candidate minus baseline, each ",
                                                report.has_tuning() ? "as tuned" : "at its best",
                                                ". Intervals are not adjusted."));
  const bool is_partial = judging.margin().has_amount() &&
                          std::ranges::any_of(judging.compare(), [](const v1::Claim& claim) {
                            return !claim.metric().empty();
                          });
  explain(&v1::Verdict::has_margin,
          absl::StrCat("margin: ", DescribeMargin(judging),
                       is_partial ? ", for the sweep's metric only" : "",
                       ". Equivalent means shown to differ by less: equiv. p < ",
                       FormatReal(judging.alpha()), "."));
  explain(&v1::Verdict::has_detectable_gap,
          absl::StrCat("detects: the smallest true gap that these ", replicates,
                       " would show four times out of five."));
  explain(&v1::Verdict::has_seeds_to_settle,
          absl::StrCat("settle: the ", replicates, " per cell that would show a true gap of diff",
                       judging.has_margin() ? ", or equivalence," : "", " as often."));
  explain(
      &v1::Verdict::has_overall,
      absl::StrCat(
          "Over all tasks: ",
          std::ranges::any_of(report.verdicts(),
                              [](const v1::Verdict& one) { return one.overall().signed_rank(); })
              ? "Wilcoxon's signed-rank test, with the tasks as its sample"
              : absl::StrCat("the same test on the ", replicates, "' means over these tasks"),
          ", corrected apart from the rest. beats: the chance that the candidate's result is the "
          "better, on a task drawn at random."));
  explain(&v1::Verdict::provisional,
          "* Provisional: some of its runs have no result, or ended at unequal steps.");
  return notes;
}

}  // namespace fairsweep
