#include "server/verdicts/task_scores.h"

#include <cmath>

#include "common/planning/across.h"
#include "common/planning/rounds.h"
#include "common/rpc/protocol.h"
#include "server/verdicts/paired_rounds.h"

namespace fairsweep {
namespace {

using CellsOfPart = std::vector<int> Part::*;

// Its scores on each task.
using Replicate = std::vector<std::vector<double>>;

bool IsWhole(const Replicate& replicate) {
  return std::ranges::none_of(replicate, &std::vector<double>::empty);
}

// Reads one side's replicates.
class TaskReader {
 public:
  TaskReader(const Evidence& evidence, const Comparison& comparison, const Measure& measure,
             TaskScores& scores, CellsOfPart cells, SideOnTasks& side)
      : evidence_(evidence),
        parts_(comparison.parts),
        measure_(measure),
        scores_(scores),
        cells_(cells),
        side_(side) {}

  // A task's further seeds are dealt out among the replicates, each seed always to the same.
  void ReadSeeds(std::span<const int> all_cells, int count) {
    const AlignedSeeds aligned(measure_.results, all_cells, count);
    const int stride = scores_.in_pairs ? 2 : 1;
    side_.is_unmatched = evidence_.spec.seeds().from_rows() ||
                         (aligned.shared < aligned.fewest && aligned.shared / stride < 2);
    const int possible = (side_.is_unmatched ? aligned.fewest : aligned.shared) / stride;
    std::vector<Replicate> replicates(possible, Replicate(parts_.size()));
    for (size_t task = 0; task < parts_.size() && possible > 0; ++task) {
      const std::vector<int>& cells = parts_[task].*cells_;
      // Even a seed that is not scored shows that a side's only cell is unstable.
      side_.diverged |= cells.size() == 1 && measure_.StatsOf(cells[0], 0).diverged;
      const auto seeds_of = [&](int cell) { return std::ssize(aligned.positions.at(cell)); };
      for (int i = 0; i < std::ranges::min(cells | std::views::transform(seeds_of)) / stride; ++i) {
        const std::optional<int> cell =
            cells.size() == 1 ? cells[0] : Pick(cells, aligned.positions, stride * i);
        if (!cell) continue;
        const int position = aligned.positions.at(*cell)[stride * i + stride - 1];
        const int rank = aligned.ranks.at(measure_.results[*cell].seeds()[position].seed) / stride;
        Add(task, At(*cell, position), replicates[(side_.is_unmatched ? i : rank) % possible]);
      }
    }
    for (const Replicate& replicate : replicates) Keep(replicate, IsWhole(replicate));
    for (size_t task = 0; task < parts_.size() && side_.is_unmatched; ++task) {
      std::vector<double> sorted = side_.ScoresOn(task);
      std::ranges::sort(sorted);
      for (size_t i = 0; i < sorted.size(); ++i) side_.replicates[i][task] = sorted[i];
    }
  }

  Replicate ReadRound(int round) {
    Replicate replicate(parts_.size());
    for (size_t task = 0; task < parts_.size(); ++task) {
      if (const auto cell = CellOfRound(evidence_, parts_[task].*cells_, round)) {
        Add(task, At(*cell, round), replicate);
      }
    }
    return replicate;
  }

  void ReadMeans() {
    Replicate replicate(parts_.size());
    for (size_t task = 0; task < parts_.size(); ++task) {
      std::vector<CellStats> all;
      for (const int cell : parts_[task].*cells_) all.push_back(measure_.StatsOf(cell));
      const CellStats best = SideStats(std::move(all), measure_.PicksElsewhere()).best;
      side_.diverged |= best.diverged;
      if (best.sample.n > 0) {
        Add(task,
            std::pair(best.cell, Orientation(measure_.criteria.judged.goal) * best.sample.mean),
            replicate);
      }
    }
    Keep(replicate, IsWhole(replicate));
  }

  void Keep(const Replicate& replicate, bool counts) {
    ++side_.possible;
    if (!counts) return;
    side_.singles.resize(parts_.size());
    std::vector<double>& means = side_.replicates.emplace_back();
    for (size_t task = 0; task < parts_.size(); ++task) {
      means.push_back(Sample::Of(replicate[task]).mean);
      std::ranges::copy(replicate[task], std::back_inserter(side_.singles[task]));
    }
  }

 private:
  // A cell and its value.
  using Reading = std::optional<std::pair<int, double>>;

  Reading At(int cell, int position) {
    const CellResults::Seed& seed = measure_.results[cell].seeds()[position];
    side_.diverged |=
        seed.state == v1::RUN_STATE_DIVERGED ||
        measure_.picking_results[cell].seeds()[position].state == v1::RUN_STATE_DIVERGED;
    return seed.state == v1::RUN_STATE_SUCCEEDED ? Reading({cell, seed.value}) : std::nullopt;
  }

  // The best on one seed, once that has ended in all.
  std::optional<int> Pick(const std::vector<int>& cells,
                          const std::map<int, std::vector<int>>& aligned, int position) {
    std::optional<std::pair<double, int>> best;
    bool has_diverged = false;
    for (const int cell : cells) {
      const CellResults::Seed& seed =
          measure_.picking_results[cell].seeds()[aligned.at(cell)[position]];
      if (!IsFinal(seed.state)) return std::nullopt;
      has_diverged |= seed.state == v1::RUN_STATE_DIVERGED;
      const std::pair score(Orientation(measure_.criteria.picking.goal) * seed.value, cell);
      if (seed.state == v1::RUN_STATE_SUCCEEDED) best = std::min(best.value_or(score), score);
    }
    side_.diverged |= has_diverged && !best;
    return best ? std::optional(best->second) : std::nullopt;
  }

  void Add(size_t task, Reading reading, Replicate& replicate) {
    if (!reading) return;
    double value = reading->second;
    if (scores_.scale == v1::SCALE_KIND_LOG) value = std::log(value);
    if (const v1::TaskRange* range = scores_.scale == v1::SCALE_KIND_RANGES
                                         ? RangeOfTask(evidence_.spec.judging(), parts_[task].value)
                                         : nullptr) {
      value = (value - range->low()) / (range->high() - range->low());
    }
    if (std::isfinite(value)) {
      replicate[task].push_back(Orientation(measure_.criteria.judged.goal) * value);
    } else {
      scores_.obstacle = {Obstacle::Kind::kOffScale, reading->first};
    }
  }

  const Evidence& evidence_;
  const std::vector<Part>& parts_;
  const Measure& measure_;
  TaskScores& scores_;
  CellsOfPart cells_;
  SideOnTasks& side_;
};

bool LacksSeeds(const Side& side, const Measure& measure) {
  return std::ranges::all_of(side.cells,
                             [&](int cell) { return measure.results[cell].size() <= 1; });
}

// As when the task never reaches the program.
bool AreTasksAlike(const SideOnTasks& side) {
  return std::ranges::adjacent_find(side.singles, std::not_equal_to()) == side.singles.end();
}

// A task whose accuracies look like shares, beside one whose accuracies must be percentages.
std::optional<Obstacle> FindMixedUnits(const Comparison& comparison, const Measure& measure) {
  std::optional<int> in_shares;
  bool has_percentages = false;
  for (const Part& part : comparison.parts) {
    double highest = 0;
    for (const int cell : std::array{part.candidate, part.baseline} | std::views::join) {
      highest = std::max(highest, measure.results[cell].Stats(cell, v1::GOAL_MINIMIZE).sample.mean);
    }
    if (highest > 0 && highest <= 1) in_shares = part.candidate[0];
    has_percentages |= highest > 1.5;
  }
  return in_shares && has_percentages
             ? std::optional(Obstacle{Obstacle::Kind::kMixedUnits, *in_shares})
             : std::nullopt;
}

}  // namespace

std::vector<double> SideOnTasks::Means() const {
  std::vector<double> means;
  means.reserve(replicates.size());
  for (const std::vector<double>& scores : replicates) means.push_back(Sample::Of(scores).mean);
  return means;
}

std::vector<double> SideOnTasks::ScoresOn(size_t task) const {
  std::vector<double> on_task;
  on_task.reserve(replicates.size());
  for (const std::vector<double>& scores : replicates) on_task.push_back(scores[task]);
  return on_task;
}

TaskScores::TaskScores(const Evidence& evidence, const Comparison& comparison,
                       const Measure& measure, int count)
    : judging(measure.judging),
      scale(ScaleOf(evidence.spec.judging(), measure.judging.metric())),
      is_tuned(IsTuned(evidence.spec)),
      tasks_are_sample(
          evidence.is_imported && !is_tuned &&
          (LacksSeeds(comparison.candidate, measure) || LacksSeeds(comparison.baseline, measure))),
      in_pairs(!is_tuned && !tasks_are_sample && PicksOnEachTask(comparison)),
      candidate_cell_(comparison.candidate.cells.front()),
      baseline_cell_(comparison.baseline.cells.front()) {
  if (scale == v1::SCALE_KIND_LINEAR && !evidence.spec.judging().has_scale()) {
    obstacle = FindMixedUnits(comparison, measure);
  }
  if (scale == v1::SCALE_KIND_UNSPECIFIED) scale = v1::SCALE_KIND_LINEAR;
  if (scale == v1::SCALE_KIND_LOG && judging.margin().has_share()) {
    judging.mutable_margin()->set_amount(std::log1p(judging.margin().share()));
  } else if (scale != v1::SCALE_KIND_LINEAR && judging.margin().has_amount()) {
    judging.clear_margin();
  }

  TaskReader ours(evidence, comparison, measure, *this, &Part::candidate, candidate);
  TaskReader theirs(evidence, comparison, measure, *this, &Part::baseline, baseline);
  if (tasks_are_sample) {
    judging.clear_margin();
    judging.set_rule(v1::RULE_WELCH);
    ours.ReadMeans();
    theirs.ReadMeans();
  } else if (is_tuned) {
    for (int round = 0; round < std::min(count, evidence.spec.tuning().rounds().max()); ++round) {
      const Replicate our_round = ours.ReadRound(round);
      const Replicate their_round = theirs.ReadRound(round);
      const bool counts = IsWhole(our_round) && IsWhole(their_round);
      ours.Keep(our_round, counts);
      theirs.Keep(their_round, counts);
    }
  } else {
    ours.ReadSeeds(comparison.candidate.cells, count);
    theirs.ReadSeeds(comparison.baseline.cells, count);
  }

  // The best of several single results flatters the side with more of them, or with more noise.
  for (const Part& part : comparison.parts) {
    const bool is_fair = part.candidate.size() == part.baseline.size() &&
                         (part.candidate.size() == 1 || measure.PicksElsewhere());
    if (tasks_are_sample && !is_fair) obstacle = {Obstacle::Kind::kUnscoredPick, part.candidate[0]};
  }
  if (comparison.parts.size() < (tasks_are_sample ? 6 : 2)) {
    obstacle = {Obstacle::Kind::kFewTasks, candidate_cell_};
  }
  for (const auto& [side, cell] :
       {std::pair(&candidate, candidate_cell_), {&baseline, baseline_cell_}}) {
    if (obstacle || side->replicates.size() >= (tasks_are_sample ? 1 : 2)) continue;
    // More seeds may help, unless some task has given this side nothing.
    const bool is_lost = std::ranges::any_of(comparison.parts, [&](const Part& part) {
      return std::ranges::none_of(
          side == &candidate ? part.candidate : part.baseline,
          [&](int one) { return measure.results[one].Counts(count).succeeded() > 0; });
    });
    obstacle = {is_lost ? Obstacle::Kind::kNothingFinite : Obstacle::Kind::kOneSeed, cell};
  }
  if (!obstacle && candidate.replicates == baseline.replicates) {
    obstacle = {Obstacle::Kind::kIdentical, candidate_cell_};
  }
  if (!obstacle && AreTasksAlike(candidate) && AreTasksAlike(baseline)) {
    obstacle = {Obstacle::Kind::kOneTask, candidate_cell_};
  }
}

std::pair<SideStats, SideStats> TaskScores::Sides(std::optional<size_t> task) const {
  const SideInRounds ours{.cell = candidate_cell_,
                          .scores = task ? candidate.ScoresOn(*task) : candidate.Means(),
                          .diverged = candidate.diverged};
  const SideInRounds theirs{.cell = baseline_cell_,
                            .scores = task ? baseline.ScoresOn(*task) : baseline.Means(),
                            .diverged = baseline.diverged};
  // Pairs of seeds are few, and Welch's test is loose on few values of unequal noise.
  if (is_tuned || (in_pairs && ours.scores.size() == theirs.scores.size() &&
                   !candidate.is_unmatched && !baseline.is_unmatched)) {
    return PairedSides(ours, theirs);
  }
  return {ours.Stats(), theirs.Stats()};
}

std::vector<double> TaskScores::Differences() const {
  std::vector<double> differences = candidate.replicates[0];
  std::ranges::transform(differences, baseline.replicates[0], differences.begin(), std::minus());
  return differences;
}

TwoSidedTest TaskScores::TestRanks() const {
  TwoSidedTest test{.candidate = {.cell = candidate_cell_}, .baseline = {.cell = baseline_cell_}};
  if (obstacle) return test;
  const SignedRankTest ranks(Differences());
  test.better.p_value = ranks.p_value_below;
  test.worse.p_value = ranks.p_value_above;
  // So that the side with the better ranks leads.
  test.candidate.sample.mean = ranks.p_value_below;
  test.baseline.sample.mean = ranks.p_value_above;
  return test;
}

}  // namespace fairsweep
