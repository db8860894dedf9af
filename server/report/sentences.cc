#include "server/report/sentences.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/rounds.h"
#include "common/planning/tuning.h"
#include "common/rpc/protocol.h"
#include "common/wording/cells.h"
#include "server/findings/words.h"
#include "server/verdicts/paired_rounds.h"
#include "server/verdicts/rates.h"

namespace fairsweep {
namespace {

constexpr int kCaveatsInSummary = 2;

}  // namespace

std::string Relation(const v1::Verdict& verdict, std::string_view unit) {
  if (!verdict.has_delta()) return "against";
  if (verdict.delta() == 0) return "is level with";
  const std::string size = verdict.has_relative_delta()
                               ? Percent(verdict.relative_delta())
                               : absl::StrFormat("%.3g", std::abs(verdict.delta()));
  return absl::StrCat("is ", size, unit, verdict.delta() < 0 ? " below" : " above");
}

std::string Conclusion(const v1::Verdict& verdict, v1::Rule rule) {
  const char* noise = verdict.has_rounds() ? "the noise of tuning and seeds" : "seed noise";
  if (verdict.overall().signed_rank()) noise = "the spread between tasks";
  const char* replicates = verdict.has_rounds() ? " rounds" : " seeds";
  if (verdict.outcome() == v1::OUTCOME_UNJUDGED) {
    return absl::StrCat("not judged, because ", verdict.reason());
  }
  if (verdict.outcome() == v1::OUTCOME_WITHIN_NOISE) {
    std::string text = verdict.reason().empty()
                           ? absl::StrCat("within ", noise)
                           : absl::StrCat("not shown to differ, because ", verdict.reason());
    if (verdict.gave_up()) absl::StrAppend(&text, "; given up at ", verdict.look(), replicates);
    if (verdict.has_seeds_to_settle()) {
      absl::StrAppend(&text, "; about ", verdict.seeds_to_settle(), replicates, " would settle it");
    } else if (verdict.has_detectable_gap()) {
      absl::StrAppend(&text, "; even 1,000", replicates, " would not settle it");
    }
    return text;
  }
  if (verdict.outcome() == v1::OUTCOME_EQUIVALENT) {
    return absl::StrFormat("equivalent, within the margin of %.3g (p = %.2g)", verdict.margin(),
                           verdict.equivalence_p_value());
  }
  const char* side = verdict.outcome() == v1::OUTCOME_BETTER ? "better" : "worse";
  return absl::StrCat(
      side,
      rule == v1::RULE_TWO_SIGMA && !verdict.overall().signed_rank()
          ? ", beyond the two-sigma band"
          : absl::StrFormat(", beyond %s (p = %.2g)", noise, verdict.adjusted_p_value()),
      verdict.reason().empty() ? "" : "; ", verdict.reason());
}

std::string CaveatsInBrackets(const v1::Verdict& verdict) {
  std::vector<std::string> notes;
  if (verdict.provisional()) notes.emplace_back("provisional");
  const int shown = std::min(verdict.caveats_size(), kCaveatsInSummary);
  notes.insert(notes.end(), verdict.caveats().begin(), verdict.caveats().begin() + shown);
  if (verdict.caveats_size() > shown) {
    notes.push_back(absl::StrCat("and ", verdict.caveats_size() - shown, " more"));
  }
  return notes.empty() ? "" : absl::StrCat(" [", absl::StrJoin(notes, "; "), "]");
}

std::string NameOfJoinedSide(const Evidence& evidence, const Side& side, const Side& other) {
  const Axes ours = SharedAxes(evidence.cells, side.cells);
  const Axes theirs = other.cells.empty() ? Axes() : SharedAxes(evidence.cells, other.cells);
  std::vector<std::string> axes = AxisNames(evidence.spec);
  std::erase_if(axes, [&](const std::string& axis) {
    return !ours.contains(axis) || (theirs.contains(axis) && theirs.at(axis) == ours.at(axis)) ||
           (axis != kArchitectureAxis && !side.selector.terms.contains(axis));
  });
  std::string name = DescribeCell(evidence.cells[side.cells[0]], axes);
  if (ours.contains(kArchitectureAxis) && !name.empty()) return name;
  for (const auto& [axis, values] : side.selector.terms) {
    if (!ours.contains(axis)) {
      absl::StrAppend(&name, name.empty() ? "" : " ", ListOf({values.begin(), values.end()}));
    }
  }
  return "the best of " + name;
}

Sentences::Sentences(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
                     std::span<const std::string> axis_names)
    : evidence_(evidence),
      comparison_(comparison),
      measure_(measure),
      free_axes_(axis_names.begin(), axis_names.end()),
      axis_names_(axis_names),
      all_cells_(CellsOf(comparison)) {
  std::erase_if(free_axes_, [&](const auto& axis) { return comparison.condition.contains(axis); });
  varying_axes_ = VaryingAxes(evidence.cells, all_cells_, free_axes_);
}

std::string Sentences::NameOf(int cell) const {
  return DescribeCell(evidence_.cells[cell], varying_axes_);
}

std::string Sentences::Explain(const Obstacle& obstacle) const {
  const std::string replicate = ReplicateOf(evidence_.spec);
  if (obstacle.kind == Obstacle::Kind::kNoSpread) return "the seeds show no spread on either side";
  if (obstacle.kind == Obstacle::Kind::kIdentical) {
    return "each " + replicate + " gave both the same result";
  }
  const std::string name = NameOf(obstacle.cell);
  if (obstacle.kind == Obstacle::Kind::kOneSeed) {
    return IsTuned(evidence_.spec) ? "only one round has a result on both sides"
                                   : name + " has a result from only one seed";
  }
  for (const Criterion& used : {measure_.criteria.picking, measure_.criteria.judged}) {
    const v1::RunCounts runs = evidence_.ResultsOn(used.metric)[obstacle.cell].Counts();
    if (runs.succeeded() == 0 && evidence_.results[obstacle.cell].Counts().succeeded() > 0) {
      return absl::StrCat(name, " has no finite ", used.metric);
    }
  }
  const v1::RunCounts runs = measure_.results[obstacle.cell].Counts();
  if (IsTuned(evidence_.spec) && runs.succeeded() > 0) return "no round has a result on both sides";
  if (runs.diverged() > 0) return name + " has no finite result";
  if (runs.failed() + runs.cancelled() < runs.total()) return name + " has no result yet";
  if (runs.failed() == 0 || runs.cancelled() > 0) return name + " has no result";
  return name + (runs.failed() == 1 ? " failed in its only " : " failed in every ") +
         (IsTuned(evidence_.spec) ? "round" : "run");
}

std::vector<std::string> Sentences::Caveats(bool provisional,
                                            const std::optional<UnequalSteps>& steps) const {
  std::vector<std::string> caveats;
  if (steps) {
    caveats.push_back(findings::DescribeSteps(*steps, [&](int cell) { return NameOf(cell); }));
  }
  for (const PastItsBest& past : FindPastTheirBest(evidence_, comparison_)) {
    caveats.push_back(absl::StrFormat("%s is past its best, %.4g at step %d", NameOf(past.cell),
                                      past.best_value, past.best_step));
  }
  for (const int cell : all_cells_) {
    const v1::RunCounts runs = measure_.results[cell].Counts();
    const auto replaced = static_cast<int>(std::ranges::count_if(
        evidence_.results[cell].seeds(), [](const auto& seed) { return seed.history.replaced; }));
    for (const auto& [count, fate] :
         {std::pair{replaced, "replaced"}, std::pair{runs.diverged(), "diverged"},
          std::pair{runs.failed(), "failed"}, std::pair{runs.cancelled(), "cancelled"},
          std::pair{provisional ? Outstanding(runs) : 0, "unfinished"}}) {
      if (count == 0) continue;
      caveats.push_back(absl::StrCat(NameOf(cell), ": ", count, " of ",
                                     Plural(runs.total(), ReplicateOf(evidence_.spec)), " ", fate));
    }
    if (!IsTuned(evidence_.spec)) continue;
    int failed = 0;
    for (const Round& round : evidence_.rounds[cell]) failed += round.CountTrials().failed();
    if (failed > 0) {
      caveats.push_back(absl::StrCat(NameOf(cell), ": ", Plural(failed, "trial"), " failed"));
    }
  }
  return caveats;
}

std::string Sentences::Summarize(const v1::Verdict& verdict) const {
  std::string text =
      absl::StrCat(NameOf(comparison_.candidate, verdict.candidate_cell()), " ", Relation(verdict),
                   " ", NameOf(comparison_.baseline, verdict.baseline_cell()),
                   measure_.is_own ? " in " + verdict.metric() : "",
                   DescribeCondition(comparison_.condition, axis_names_), Terms(),
                   verdict.has_rounds() ? Budgets(verdict.rounds()) : "", ": ",
                   Conclusion(verdict, measure_.judging.rule()));
  return text + CaveatsInBrackets(verdict);
}

// Where the sides did not get the same chance, or none to be tuned, the sentence itself says so.
std::string Sentences::Terms() const {
  std::string text;
  const auto rate = FindOnlyRate(evidence_.spec, evidence_.cells, comparison_);
  if (rate && !(comparison_.candidate.selector.terms.contains(rate->name) &&
                comparison_.baseline.selector.terms.contains(rate->name))) {
    absl::StrAppend(&text, ", both at ", rate->name, " ", FormatReal(rate->value));
  }
  const std::string& picking = measure_.criteria.picking.metric;
  if (IsTuned(evidence_.spec)) {
    return IsOnTestSet(picking) ? absl::StrCat(text, ", picked by ", picking) : text;
  }
  const auto ours = std::ssize(comparison_.candidate.cells);
  const auto theirs = std::ssize(comparison_.baseline.cells);
  if (ours != theirs) {
    absl::StrAppend(&text, ", with ", Plural(ours, "configuration"), " against ", theirs);
  }
  if (ours + theirs > 2 && (measure_.PicksElsewhere() || IsOnTestSet(picking))) {
    absl::StrAppend(&text, ", picked by ", picking);
  }
  return text;
}

std::string Sentences::Budgets(int rounds) const {
  const auto budget = [&](const Side& side) -> std::string {
    int trials = 0;
    double cost = 0;
    for (const int cell : side.cells) {
      trials += TrialsOfRound(evidence_, cell);
      cost += SpentOnTrials(evidence_, cell);
    }
    if (trials == 1) return "no tuning";
    return absl::StrCat(
        Plural(trials, "trial"),
        cost < trials - 0.5 ? absl::StrFormat(" (%s full runs)", FormatCost(cost)) : "");
  };
  const std::string ours = budget(comparison_.candidate);
  const std::string theirs = budget(comparison_.baseline);
  return absl::StrCat(", with ", ours, ours == theirs ? " each" : " against " + theirs,
                      rounds > 0 ? ", over " + Plural(rounds, "round") : "");
}

// "routed", or "the best transformer (wide)": what the side's cells share, then what set its best
// apart.
std::string Sentences::NameOf(const Side& side, int best) const {
  const std::vector<std::string> varying = VaryingAxes(evidence_.cells, side.cells, free_axes_);
  const auto varies = [&](const std::string& axis) {
    return std::ranges::count(varying, axis) > 0;
  };
  std::vector<std::string> shared;
  if (varies(kArchitectureAxis) && side.selector.terms.contains(kFamilyAxis) &&
      side.selector.terms.at(kFamilyAxis).size() == 1) {
    shared.emplace_back(kFamilyAxis);
  }
  for (const std::string& axis : free_axes_) {
    if (varies(axis)) continue;
    const bool is_own_rate = IsRateName(axis) && std::ranges::count(varying_axes_, axis) > 0;
    if (axis == kArchitectureAxis || side.selector.terms.contains(axis) || is_own_rate) {
      shared.push_back(axis);
    }
  }
  std::string name = DescribeCell(evidence_.cells[best], shared);
  if (side.cells.size() == 1) return name.empty() ? NameOf(best) : name;
  if (name.empty()) name = absl::StrCat("of ", side.cells.size());
  const std::string choice = measure_.results[best].Counts().succeeded() > 0
                                 ? DescribeCell(evidence_.cells[best], varying)
                                 : "";
  return absl::StrCat("the best ", name, choice.empty() ? "" : absl::StrCat(" (", choice, ")"));
}

}  // namespace fairsweep
