#include "server/steering/halving.h"

#include <algorithm>
#include <ranges>

#include "common/planning/goals.h"
#include "common/planning/rounds.h"

namespace fairsweep {
namespace {

using Field = std::vector<const Trial*>;

// A trial that has ended has given all the scores that it will.
bool HasReached(const Trial& trial, int rung) {
  const bool has_stopped =
      trial.state == v1::RUN_STATE_HALTED || trial.state == v1::RUN_STATE_PRUNED;
  return !has_stopped || (trial.rung >= rung && rung < kLastStep);
}

// One pass up the rungs.
class Climb {
 public:
  Climb(Field field, int batch_size, double sign) : field_(std::move(field)), sign_(sign) {
    for (int rung = 0; rung < kLastStep; ++rung) {
      const int promoted = PromotedFrom(rung, batch_size);
      if (std::ssize(field_) <= promoted) continue;
      if (!Gather(rung)) return;
      Rank(rung, promoted);
    }
    if (!Gather(kLastStep)) return;
    for (const Trial* trial : field_) Finish(*trial);
  }

  Halving halving;
  // Those that were not pruned, and came to no result.
  Field lost;

 private:
  // Returns whether all of the field is there.
  bool Gather(int rung) {
    for (const Trial* trial : field_) {
      if (!HasReached(*trial, rung)) halving.promoted.emplace_back(*trial).rung = rung;
    }
    return halving.promoted.empty();
  }

  void Rank(int rung, int promoted) {
    Field ranked;
    for (const Trial* trial : field_) {
      if (std::ssize(trial->scores) <= rung) {
        Finish(*trial);  // It has ended with no report at the rung, and so cannot be pruned.
      } else if (IsOrdinary(trial->scores[rung])) {
        ranked.push_back(trial);
      } else {
        lost.push_back(trial);
        if (trial->state != v1::RUN_STATE_DIVERGED) Stop(*trial, rung, v1::RUN_STATE_DIVERGED);
      }
    }
    std::ranges::stable_sort(ranked, {},
                             [&](const Trial* trial) { return sign_ * trial->scores[rung]; });
    for (const Trial* trial : ranked | std::views::drop(promoted)) {
      if (trial->state != v1::RUN_STATE_PRUNED || trial->rung != rung) {
        Stop(*trial, rung, v1::RUN_STATE_PRUNED);
      }
    }
    ranked.resize(std::min<size_t>(ranked.size(), promoted));
    field_ = std::move(ranked);
  }

  void Stop(const Trial& trial, int rung, v1::RunState state) {
    Trial& stopped = halving.stopped.emplace_back(trial);
    stopped.state = state;
    stopped.rung = rung;
    stopped.scores.resize(rung + 1);
  }

  void Finish(const Trial& trial) {
    const auto rank = [&](const Trial& one) { return std::pair(sign_ * one.value, one.number); };
    if (trial.state != v1::RUN_STATE_SUCCEEDED) {
      lost.push_back(&trial);
    } else if (halving.winner == nullptr || rank(trial) < rank(*halving.winner)) {
      halving.winner = &trial;
    }
  }

  Field field_;
  double sign_;
};

}  // namespace

int FirstRung(int count, int batch_size) {
  int rung = 0;
  while (rung < kLastStep && count <= PromotedFrom(rung, batch_size)) ++rung;
  return rung;
}

Halving Halve(std::span<const Trial> trials, int batch_size, v1::Goal goal) {
  Field field;
  for (const Trial& trial : trials) field.push_back(&trial);
  std::vector<Trial> diverged;
  // A rate that leads early may be the one that diverges late. If all that went on have lost, the
  // rest are halved again without them.
  while (true) {
    Climb climb(field, batch_size, Orientation(goal));
    Halving& halving = climb.halving;
    if (halving.winner != nullptr || !halving.promoted.empty() || field.empty()) {
      std::ranges::move(diverged, std::back_inserter(halving.stopped));
      return std::move(halving);
    }
    std::ranges::copy_if(halving.stopped, std::back_inserter(diverged),
                         [](const Trial& trial) { return trial.state == v1::RUN_STATE_DIVERGED; });
    std::ranges::sort(climb.lost);
    std::erase_if(
        field, [&](const Trial* trial) { return std::ranges::binary_search(climb.lost, trial); });
  }
}

}  // namespace fairsweep
