#include "tests/server/steering/landscapes/paper_rounds.h"

#include <limits>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/planning/goals.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/rpc/convert.h"
#include "server/steering/steering.h"
#include "server/verdicts/paired_rounds.h"
#include "tests/support/must.h"

namespace fairsweep {
namespace {

LossCurve Train(const Landscape& side, const TunedPoint& point, std::mt19937_64& random) {
  LossCurve curve = side.curve(point);
  const LossCurve noise = DrawNoise(random);
  for (size_t i = 0; i < curve.size(); ++i) {
    curve[i] = i > 0 && !IsOrdinary(curve[i - 1]) ? curve[i - 1] : curve[i] + side.noise * noise[i];
  }
  return curve;
}

// Returns its cost.
double TakeToRung(Trial& trial, const LossCurve& curve) {
  const double done =
      trial.state == v1::RUN_STATE_HALTED ? ShareAt(static_cast<int>(trial.scores.size()) - 1) : 0;
  trial.scores.clear();
  int rung = 0;
  for (; rung < trial.rung && IsOrdinary(curve[rung]); ++rung) trial.scores.push_back(curve[rung]);
  trial.value = curve[rung];
  trial.state = rung == kLastStep ? v1::RUN_STATE_SUCCEEDED : v1::RUN_STATE_HALTED;
  if (!IsOrdinary(trial.value)) trial.state = v1::RUN_STATE_DIVERGED;
  if (trial.state == v1::RUN_STATE_HALTED) trial.scores.push_back(trial.value);
  return ShareAt(rung) - done;
}

}  // namespace

PaperRounds::PaperRounds(const Plan& plan, std::span<const Landscape> sides,
                         std::mt19937_64& random)
    : evidence{.spec = plan.spec,
               .look_count = PlannedLookCount(plan.spec),
               .cells = plan.cells,
               .rounds = std::vector<std::vector<Round>>(plan.cells.size())},
      comparisons_(plan.comparisons),
      sides_(sides) {
  evidence.spec.mutable_tuning()->set_seed(static_cast<int64_t>(random() >> 1));
  const std::string& metric = evidence.spec.judging().metric();
  std::map<std::array<int, 3>, LossCurve> curves;
  const auto store = [&](TrialOrder& order) -> Trial& {
    std::vector<Round>& rounds = evidence.rounds[order.cell];
    rounds.resize(std::max<size_t>(rounds.size(), order.round));
    std::vector<Trial>& trials = rounds[order.round - 1].trials;
    const auto place = std::ranges::lower_bound(trials, order.trial.number, {}, &Trial::number);
    return (place == trials.end() ? trials.emplace_back() : *place) = std::move(order.trial);
  };
  while (true) {
    ScoreRounds(evidence);
    Actions actions = Steer(evidence, comparisons_);
    if (actions.empty()) break;
    for (TrialOrder& order : actions.stopped) store(order);
    for (TrialOrder& order : actions.trained) {
      const auto [curve, is_new] =
          curves.try_emplace({order.cell, order.round, order.trial.number});
      if (is_new) curve->second = Train(sides[order.cell], order.trial.point, random);
      Trial& trial = store(order);
      cost += TakeToRung(trial, curve->second);
      if (!plan.cells[order.cell].halved()) trial.scores.clear();
    }
    for (const auto& [cell, number, trial] : actions.picked) {
      Round& round = evidence.rounds[cell][number - 1];
      round.pick = trial.number;
      for (int seed = 0; seed < plan.spec.tuning().seeds(); ++seed) {
        round.fresh[metric].Add(seed, v1::RUN_STATE_SUCCEEDED,
                                Train(sides[cell], trial.point, random).back());
        ++cost;
      }
    }
  }
  cost /= static_cast<double>(sides.size());
}

double PaperRounds::TrueScore(int cell, int round) const {
  const Trial* pick = evidence.rounds[cell][round].Pick();
  return pick == nullptr ? std::numeric_limits<double>::quiet_NaN()
                         : sides_[cell].curve(pick->point).back();
}

Plan PlanOfRounds(std::span<const Landscape> sides, std::string_view tuning) {
  v1::SweepSpec spec;
  Must(FromJson(absl::StrCat(R"({"name": "paper", "tuning": {"steps": 900)",
                             tuning.empty() ? "" : ",", tuning, "}}"),
                spec));
  for (const Landscape& side : sides) {
    v1::Architecture& entry = *spec.add_architectures();
    entry.set_name(absl::StrCat("side", spec.architectures_size()));
    entry.add_command(entry.name());
    for (int i = 0; i < side.dimensions; ++i) {
      v1::Range& range = *entry.add_tune();
      range.set_name(absl::StrCat("x", i));
      range.set_kind(v1::RANGE_KIND_UNIFORM);
      range.set_high(1);
      entry.add_command(absl::StrCat("{", range.name(), "}"));
    }
  }
  return Must(PlanSweep(spec));
}

LossCurve DrawNoise(std::mt19937_64& random) {
  std::normal_distribution normal;
  const double shared = 0.8 * normal(random);
  return {shared + 0.6 * normal(random), shared + 0.6 * normal(random),
          shared + 0.6 * normal(random)};
}

}  // namespace fairsweep
