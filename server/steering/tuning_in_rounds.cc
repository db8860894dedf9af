// `tune`: takes each cell through rounds of trials, halving and fresh seeds, and gives the cells of
// an undecided verdict the rounds of its next look. Rounds learn nothing from each other, and each
// moves only when none of its runs is outstanding, so the order in which runs end decides nothing.

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/planning/rounds.h"
#include "common/planning/trials.h"
#include "common/rpc/protocol.h"
#include "server/steering/halving.h"
#include "server/steering/samplers.h"
#include "server/steering/steering.h"

namespace fairsweep {
namespace {

// For each cell, the axes that it has in common with all that it is compared with, directly or
// through others. So the sides of a verdict get the same trials, and other settings get their own.
std::vector<std::string> SettingKeys(const Evidence& evidence,
                                     std::span<const Comparison> comparisons) {
  std::vector<std::string> keys(evidence.cells.size());
  for (const LinkedGroups& linked : LinkGroups(evidence, comparisons)) {
    std::vector<int> cells;
    std::ranges::copy(linked | std::views::join, std::back_inserter(cells));
    const std::string key =
        absl::StrJoin(SharedAxes(evidence.cells, cells), "\n", absl::PairFormatter("="));
    for (const int cell : cells) keys[cell] = key;
  }
  return keys;
}

class Tuner {
 public:
  Tuner(const Evidence& evidence, std::span<const Comparison> comparisons, Actions& actions)
      : evidence_(evidence),
        comparisons_(comparisons),
        tuning_(evidence.spec.tuning()),
        goal_(evidence.spec.judging().goal()),
        actions_(actions) {}

  void Advance(int cell, int number, const Round& round) {
    const auto is_awaited = [](const Trial& trial) {
      return trial.state == v1::RUN_STATE_QUEUED || trial.state == v1::RUN_STATE_RUNNING ||
             trial.state == v1::RUN_STATE_CANCELLED;
    };
    if (std::ranges::any_of(round.trials, is_awaited)) return;
    const Trial* best = nullptr;
    std::span rest(round.trials);
    for (int first = 0; first < tuning_.trials(); first += BatchSize(tuning_)) {
      const int size = std::min(BatchSize(tuning_), tuning_.trials() - first);
      if (rest.empty() && round.pick == 0 && Draw(cell, number, round, first, size)) return;
      const auto count =
          std::ranges::upper_bound(rest, first + size, {}, &Trial::number) - rest.begin();
      Halving halving = Halve(rest.first(count), size, goal_);
      rest = rest.subspan(count);
      for (Trial& trial : halving.stopped) {
        actions_.stopped.push_back({cell, number, std::move(trial)});
      }
      for (Trial& trial : halving.promoted) {
        actions_.trained.push_back({cell, number, std::move(trial)});
      }
      // The next batch must learn from these trials as they end up.
      if (!halving.promoted.empty() || !halving.stopped.empty()) return;
      const Trial* winner = halving.winner;
      if (winner != nullptr &&
          (best == nullptr || Orientation(goal_) * (winner->value - best->value) < 0)) {
        best = winner;
      }
    }
    if (best == nullptr || best->number == round.pick) return;
    if (round.pick == 0 || Outstanding(round.fresh.begin()->second.Counts()) == 0) {
      actions_.picked.push_back({cell, number, *best});
    }
  }

 private:
  // Returns whether the batch has any point that the round has not tried.
  bool Draw(int cell, int number, const Round& round, int first, int size) {
    if (keys_.empty()) keys_ = SettingKeys(evidence_, comparisons_);
    const Batch batch{evidence_.cells[cell].ranges(),
                      absl::StrCat(tuning_.seed(), " ", number, " ", first, "\n", keys_[cell]),
                      size, round.trials, goal_};
    std::set<TunedPoint> tried;
    for (const Trial& trial : round.trials) tried.insert(trial.point);
    // After so many in a row, no point is left that can be built.
    constexpr int kMostMisses = 5;
    int misses = 0;
    std::vector<Trial> trials;
    for (const Places& places : SampleBatch(tuning_.sampler(), batch)) {
      ++first;
      if (std::ssize(tried) == TrialCount(tuning_, evidence_.cells[cell]) ||
          misses == kMostMisses) {
        break;
      }
      std::optional<TunedPoint> point =
          PointNear(cell, places, absl::StrCat(batch.key, "\n", first), tried);
      misses = point ? 0 : misses + 1;
      if (point) {
        trials.push_back({.number = first, .point = *tried.insert(*std::move(point)).first});
      }
    }
    const int rung = evidence_.cells[cell].halved()
                         ? FirstRung(static_cast<int>(trials.size()), size)
                         : kLastStep;
    for (Trial& trial : trials) {
      trial.rung = rung;
      actions_.trained.push_back({cell, number, std::move(trial)});
    }
    return !trials.empty();
  }

  // The point at `places`, unless it has been tried or cannot be built. Then it looks further and
  // further around, so that a side does not lose the trial.
  std::optional<TunedPoint> PointNear(int index, const Places& places, std::string_view key,
                                      const std::set<TunedPoint>& tried) {
    constexpr int kTries = 400;
    const v1::Cell& cell = evidence_.cells[index];
    std::optional<Draws> draws;
    TunedPoint point(places.size());
    for (int attempt = 0; attempt < kTries; ++attempt) {
      if (attempt == 1) draws.emplace(key);
      for (int i = 0; i < cell.ranges_size(); ++i) {
        const double step = draws ? draws->Normal() * attempt / 100 : 0;
        point[i] = NumberAt(cell.ranges(i), Reflected(places[i] + step));
      }
      if (!tried.contains(point) && CanBuild(cell, point)) return point;
    }
    return std::nullopt;
  }

  bool CanBuild(const v1::Cell& cell, const TunedPoint& point) {
    if (!HasBuiltIn(evidence_.spec)) return true;
    if (!planner_) planner_ = TrialPlanner::For(evidence_.spec);
    return planner_->ok() && (*planner_)->Plan(cell, point).ok();
  }

  const Evidence& evidence_;
  std::span<const Comparison> comparisons_;
  const v1::Tuning& tuning_;
  v1::Goal goal_;
  Actions& actions_;
  // Made when they are first needed.
  std::vector<std::string> keys_;
  std::optional<absl::StatusOr<TrialPlanner>> planner_;
};

void TakeRoundsOn(const Evidence& evidence, std::span<const Comparison> comparisons,
                  Actions& actions) {
  Tuner tuner(evidence, comparisons, actions);
  for (const v1::Cell& cell : evidence.cells) {
    for (int number = 0; const Round& round : evidence.rounds[cell.index()]) {
      tuner.Advance(cell.index(), ++number, round);
    }
  }
  // A round may look over, such as one whose trials have all lost so far, until those are applied.
  if (!actions.empty()) return;
  std::vector<int> wanted(evidence.cells.size(), evidence.spec.tuning().rounds().min());
  for (const Ruling& ruling : Rule(evidence, comparisons, actions.pending_cells)) {
    for (const auto& [cell, count] : ruling.seeds_wanted) {
      wanted[cell] = std::max(wanted[cell], count);
    }
  }
  for (int cell = 0; cell < std::ssize(wanted); ++cell) {
    for (auto number = static_cast<int>(evidence.rounds[cell].size()); number < wanted[cell];) {
      tuner.Advance(cell, ++number, {});
    }
  }
}

}  // namespace

SteeringMethod TuningInRounds() { return {.is_asked_for = IsTuned, .steer = TakeRoundsOn}; }

}  // namespace fairsweep
