#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/documents/documents.h"
#include "client/documents/sweep_view.h"
#include "client/render/plan.h"
#include "client/render/report_parts.h"
#include "client/render/run_details.h"
#include "client/render/words.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

// "3", or "3 to 8".
std::string RangeOf(const CellList& cells, int64_t (*count)(const v1::CellSummary*)) {
  const auto [low, high] = std::ranges::minmax(cells, {}, count);
  const std::string least = FormatThousands(count(low));
  return count(low) == count(high) ? least : least + " to " + FormatThousands(count(high));
}

// "wide (transformer, 1 layer, width 52, 61,880 parameters)".
std::string Architecture(const CellGroup& group, const v1::GetSweepResponse& sweep) {
  const v1::CellSummary& first = *group.cells.front();
  std::vector<std::string> traits;
  if (!first.family().empty() && first.family() != group.label) traits.push_back(first.family());
  const bool has_one_size = std::ranges::all_of(
      group.cells, [&](const auto* cell) { return cell->parameters() == first.parameters(); });
  if (has_one_size && first.index() < sweep.cells_size()) {
    const auto& options = sweep.cells(first.index()).options().fields();
    const auto option = [&](std::string_view name) {
      return options.contains(name) ? ReadInteger(options.at(name)).value_or(0) : 0;
    };
    if (option("layers") > 0) traits.push_back(Plural(option("layers"), "layer"));
    if (option("width") > 0) traits.push_back(absl::StrCat("width ", option("width")));
    for (const auto& [name, value] : SolvedOptions(sweep.cells(first.index()))) {
      if (name != "layers" && name != "width") traits.push_back(absl::StrCat(name, " ", value));
    }
  }
  if (first.parameters() > 0) {
    traits.push_back(
        RangeOf(group.cells, [](const v1::CellSummary* cell) { return cell->parameters(); }) +
        " parameters");
  }
  if (first.index() < sweep.cells_size() && sweep.cells(first.index()).frozen_parameters() > 0) {
    traits.push_back(FormatThousands(sweep.cells(first.index()).frozen_parameters()) +
                     " more in a frozen embedding");
  }
  return traits.empty() ? group.label
                        : absl::StrCat(group.label, " (", absl::StrJoin(traits, ", "), ")");
}

std::string SolvedSizes(const v1::GetSweepResponse& sweep) {
  std::vector<std::string> options;
  for (const v1::Cell& cell : sweep.cells()) {
    for (const auto& [name, value] : SolvedOptions(cell)) {
      if (std::ranges::count(options, name) == 0) options.push_back(name);
    }
  }
  if (options.empty()) return "";
  return absl::StrCat(
      "Where a parameter count was prescribed, it was met to within 1.5% by solving for ",
      InProse(options), ". ");
}

// The values that cells have on an axis, numbers in order, since bracketing adds its own last.
std::vector<std::string> ValuesOn(const CellList& cells, const std::string& axis) {
  std::vector<std::pair<double, std::string>> values;
  for (const CellGroup& group : GroupBy(cells, {axis})) {
    const std::string_view text = TextOn(*group.cells.front(), axis);
    if (!text.empty()) values.emplace_back(ParseReal(text).value_or(0), text);
  }
  std::ranges::stable_sort(values, {}, &std::pair<double, std::string>::first);
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (auto& [number, text] : values) texts.push_back(std::move(text));
  return texts;
}

std::string Design(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep,
                   const CellList& cells) {
  std::vector<std::string> architectures;
  for (const CellGroup& group : GroupBy(cells, {"architecture"})) {
    architectures.push_back(Architecture(group, sweep));
  }
  std::vector<std::string> axes;
  for (const std::string& axis : Without(ReportAxes(report), {{"architecture"}})) {
    axes.push_back(absl::StrCat(axis, " (", ListOf(ValuesOn(cells, axis)), ")"));
  }
  std::string text =
      absl::StrCat(report.sweep().imported() ? "We analyzed existing results for " : "We trained ",
                   Plural(std::ssize(architectures), "architecture"), ": ", ListOf(architectures),
                   ". ", SolvedSizes(sweep));
  if (!axes.empty()) {
    absl::StrAppend(&text, "The grid covered ", ListOf(axes), ", for ",
                    Plural(std::ssize(cells), "cell"), " in all. ");
  }
  if (const auto& tuned = sweep.spec().best_of(); !tuned.empty()) {
    absl::StrAppend(&text, "Each side competed at its best ",
                    InProse(std::vector(tuned.begin(), tuned.end())), ". ");
  }
  if (sweep.spec().bracket()) {
    absl::StrAppend(
        &text,
        "Where the best learning rate lay at an edge of its axis, the axis was extended "
        "by its own ratio, for both sides of a comparison alike, until the best rate "
        "was interior, training diverged or a cap was reached. ");
  }
  return text;
}

std::string Seeds(const v1::GetReportResponse& report, const v1::SweepSpec& spec,
                  const CellList& cells) {
  const v1::RunCounts& runs = report.sweep().run_counts();
  const std::string count = RangeOf(
      cells, [](const v1::CellSummary* cell) -> int64_t { return cell->run_counts().total(); });
  const auto summarized = std::ranges::count_if(cells, IsSummary);
  if (summarized > 0) {
    return absl::StrCat("Cells had ", count, " seeds each. Of ", Plural(summarized, "cell"),
                        ", only the mean and the deviation were given. ");
  }
  std::string text;
  if (spec.seeds().from_rows()) {
    text =
        "No column of seeds was named, so each row of the table was taken for an independent "
        "seed. ";
  }
  if (spec.seeds().has_range()) {
    absl::StrAppend(&text, "Each cell started with ", Plural(spec.seeds().range().min(), "seed"),
                    ", and those that an undecided comparison turned on were given more, up to ",
                    spec.seeds().range().max(), ". ");
  }
  absl::StrAppend(&text, "Cells had ", count, count == "1" ? " seed" : " seeds", " each, ",
                  Plural(runs.total(), "run"), " in total");
  if (runs.succeeded() == runs.total()) return text + ". ";
  return absl::StrCat(text, " (", DescribeCounts(runs),
                      "); only those that succeeded are averaged. ");
}

std::string Replacements(const v1::GetReportResponse& report, const CellList& cells) {
  int replaced = 0;
  for (const v1::CellSummary* cell : cells) replaced += cell->replaced_count();
  if (replaced == 0) return "";
  return absl::StrCat("The first result of ",
                      Plural(replaced, report.has_tuning() ? "round" : "run"),
                      " was replaced by a rerun after it had been seen, which the p-values do not "
                      "allow for. ");
}

std::string CodeVersions(const CellList& cells) {
  std::set<std::string> revisions;
  int unlike = 0;
  for (const v1::CellSummary* cell : cells) {
    for (const v1::Revision& revision : cell->revisions()) {
      revisions.insert(DescribeRevision(revision));
    }
    for (const auto& [change, count] : cell->unlike_counts()) unlike += count;
  }
  std::string text;
  if (!revisions.empty()) {
    text = absl::StrCat("They were trained at git commit", revisions.size() > 1 ? "s " : " ",
                        ListOf({revisions.begin(), revisions.end()}), ". ");
  }
  if (unlike == 0) return text;
  return absl::StrCat(text, "The results of ", Plural(unlike, "run"),
                      " were made by another version of the code or its surroundings. ");
}

// What a verdict still claims if seeds are not normal, and what so few cannot have shown.
std::string Scope(const v1::GetReportResponse& report) {
  if (report.has_tuning()) {
    return "A verdict says which side does better when tuned this way, in these ranges and at this "
           "budget, and does not compare their optima. If rounds are skewed, a win means a better "
           "mean or a better typical round, and not always both. ";
  }
  std::string text =
      "If seeds are skewed, a win means a better mean or a better typical seed, and not always "
      "both. ";
  int fewest = 0;
  for (const v1::Verdict& verdict : report.verdicts()) {
    for (const int cell : {verdict.candidate_cell(), verdict.baseline_cell()}) {
      const int seeds = cell < report.cells_size() ? report.cells(cell).n() : 0;
      if (seeds > 0 && (fewest == 0 || seeds < fewest)) fewest = seeds;
    }
  }
  if (fewest == 0) return text;
  return absl::StrFormat(
      "%sWith %s, a failure that strikes up to %.0f%% of runs could have been "
      "missed (at 95%% confidence). ",
      text, Plural(fewest, "seed"), 100 * (1 - std::pow(0.05, 1.0 / fewest)));
}

std::string Hardware(const CellList& cells) {
  std::set<std::string> kinds;
  for (const v1::CellSummary* cell : cells) {
    for (const v1::Hardware& hardware : cell->hardware()) {
      const std::string& kind = hardware.device_kind();
      if (kind == "cpu") kinds.insert("CPUs");
      if (kind == "cuda") kinds.insert("CUDA GPUs");
      if (kind == "mixed") kinds.insert({"CPUs", "CUDA GPUs"});
    }
  }
  return kinds.empty() ? "" : absl::StrCat("They ran on ", absl::StrJoin(kinds, " and "), ". ");
}

std::string Correction(const v1::GetReportResponse& report) {
  const std::string_view scope = CorrectionScope(report.judging());
  const int looks = report.sweep().look_count();
  if (looks > 1 && FavoursLastLook(report)) {
    const bool gave_up = std::ranges::any_of(report.verdicts(), &v1::Verdict::gave_up);
    return absl::StrCat(
        "To allow for ", looks, " looks at the accumulating ", ReplicatesIn(report),
        ", α was split among them, with as much for the "
        "last as for the range's others together",
        scope.empty() ? "" : ", and divided by the number of comparisons ", scope, ". ",
        gave_up ? "A comparison was given up once its chance of being decided at the "
                  "last look fell below 10%. "
                : "");
  }
  if (looks > 1) {
    return absl::StrCat("To allow for ", looks, " looks at the accumulating ", ReplicatesIn(report),
                        ", p-values were multiplied by ", looks,
                        scope.empty() ? "" : ", and by the number of comparisons ", scope, ". ");
  }
  return scope.empty() ? "P-values were not corrected for the number of comparisons. "
                       : absl::StrCat("P-values were adjusted by Holm's method ", scope, ". ");
}

std::string OverTasks(const v1::GetReportResponse& report) {
  const v1::Verdict& last = *report.verdicts().rbegin();
  if (!last.has_overall()) return "";
  const std::string lead = absl::StrCat("Over all values of ", last.across(),
                                        ", results were taken in ", ScaleWords(last.overall()));
  if (last.overall().signed_rank()) {
    return lead + " and compared by Wilcoxon's signed-rank test, with the tasks as its sample. ";
  }
  return absl::StrCat(
      lead, ", averaged with equal weights within each ", report.has_tuning() ? "round" : "seed",
      ", and given to the same test",
      last.overall().in_pairs()
          ? " in its paired form, with each task's cell picked on one seed and scored on the next"
          : "",
      "; these verdicts are about those tasks, and were corrected apart from the others. ");
}

std::string Judging(const v1::GetReportResponse& report) {
  const v1::Judging& judging = report.judging();
  std::string text = absl::StrCat(
      "The metric was ", judging.metric(), " (", GoalWords(judging), ")",
      judging.result() == v1::RESULT_POINT_BEST ? ", at each run's best step. " : ". ");
  if (const std::string others = DescribeOwnMetrics(judging); !others.empty()) {
    absl::StrAppend(&text, "It picked each side's ", report.has_tuning() ? "trial" : "cell",
                    ", and some claims were judged on ", others, ". ");
  }
  if (report.verdicts().empty()) return text;
  const auto selects = [](const v1::Verdict& verdict) {
    return !verdict.has_overall() &&
           (verdict.candidate_cells_size() > 1 || verdict.baseline_cells_size() > 1);
  };
  if (judging.rule() == v1::RULE_TWO_SIGMA) {
    absl::StrAppend(&text,
                    "The best cells of two sides were taken to differ if their means were more "
                    "than 2√(s₁² + s₂²) apart, for sample deviations s over seeds; this rule "
                    "corrects for neither selection nor the number of comparisons. ");
  } else if (report.has_tuning()) {
    absl::StrAppend(&text,
                    "Differences were tested with a paired t-test over rounds, two-sided, at α = ",
                    FormatReal(judging.alpha()), ". ");
    if (std::ranges::any_of(report.verdicts(), selects)) {
      text += "Where a side had several cells, each round took the one with the best trial. ";
    }
    text += Correction(report);
  } else {
    absl::StrAppend(&text,
                    "Differences were tested over seeds with Welch's t-test, two-sided, at α = ",
                    FormatReal(judging.alpha()), ". ");
    if (std::ranges::any_of(report.verdicts(), [&](const v1::Verdict& verdict) {
          return std::max(verdict.candidate_cell(), verdict.baseline_cell()) <
                     report.cells_size() &&
                 report.cells(verdict.candidate_cell()).n() !=
                     report.cells(verdict.baseline_cell()).n();
        })) {
      text += "Between unequal numbers of seeds, it had the smaller one's degrees of freedom. ";
    }

    if (std::ranges::any_of(report.verdicts(), selects)) {
      absl::StrAppend(&text,
                      "Where a side had several cells, one of them had to beat every cell of the "
                      "other side that was in contention, and its p-value was multiplied by the "
                      "number of cells that it was picked from. No cell's variance was taken to be "
                      "below the mean of its side's contenders. ");
    }
    text += Correction(report);
  }
  text += OverTasks(report);
  if (judging.has_margin()) {
    absl::StrAppend(&text, "Equivalence was tested by two one-sided tests with a margin of ",
                    DescribeMargin(judging), ". ");
  }
  return absl::StrCat(text, "Confidence intervals are at ", FormatShare(1 - judging.alpha()),
                      " and are not adjusted. ", Scope(report));
}

}  // namespace

std::string DescribeMethods(const v1::GetReportResponse& report,
                            const v1::GetSweepResponse& sweep) {
  const CellList cells(report.cells().pointer_begin(), report.cells().pointer_end());
  std::string text;
  if (!cells.empty()) {
    text = Design(report, sweep, cells);
    if (!report.sweep().imported()) text += DescribeTraining(sweep.spec());
    text +=
        report.has_tuning() ? DescribeTuning(report, sweep) : Seeds(report, sweep.spec(), cells);
    text += Replacements(report, cells) + Hardware(cells) + CodeVersions(cells);
  }
  return absl::StrCat(text, Judging(report), "The analysis was made with fairsweep ", Version(),
                      ".");
}

}  // namespace fairsweep
