// Seeded simulations of tuned verdicts. They print the figures of docs/reference/error-rates.md.

#include <gmock/gmock.h>

#include <iostream>
#include <random>

#include "absl/strings/str_format.h"
#include "tests/server/steering/landscapes/paper_rounds.h"
#include "tests/server/steering/paper_sweep.h"

namespace fairsweep {
namespace {

using Sides = std::vector<Landscape>;

class TunedSimulation : public testing::Test {
 protected:
  static constexpr int kCount = 10'000;
  const double bound = AlphaAndError(kCount);

  // Prints and returns the share of sweeps with a winner, or with only the candidate as one. The
  // pairs take turns.
  double Rate(std::string_view what, const std::vector<Sides>& pairs, bool only_better = false) {
    std::vector<Plan> plans;
    plans.reserve(pairs.size());
    for (const Sides& sides : pairs) plans.push_back(PlanOfRounds(sides));
    const auto counts = [&](v1::Outcome outcome) {
      return outcome == v1::OUTCOME_BETTER || (outcome == v1::OUTCOME_WORSE && !only_better) ? 1
                                                                                             : 0;
    };
    int in_rounds = 0;
    int once = 0;
    double cost = 0;
    for (size_t i = 0; i < kCount; ++i) {
      const Sides& sides = pairs[i % pairs.size()];
      const PaperRounds sweep(plans[i % pairs.size()], sides, random);
      in_rounds += counts(sweep.Rulings().at(0).outcome);
      once += counts(OutcomeOfPair(TunedOnce(sweep, sides, 1), TunedOnce(sweep, sides, 0),
                                   sweep.evidence.spec.judging()));
      cost += sweep.cost / kCount;
    }
    std::cout << absl::StrFormat("%5.1f%%  %4.1f full runs  (tuned once: %4.1f%%)  %s\n",
                                 100.0 * in_rounds / kCount, cost, 100.0 * once / kCount, what);
    return 1.0 * in_rounds / kCount;
  }

  // The usual practice: one tuning of its own for each side, and ten fresh seeds.
  CellStats TunedOnce(const PaperRounds& sweep, const Sides& sides, int cell) {
    std::vector<double> seeds(10, sweep.TrueScore(cell, /*round=*/cell));
    for (double& seed : seeds) seed += sides[cell].noise * DrawNoise(random).back();
    return CellStats::FromScores(cell, seeds, /*diverged=*/false);
  }

  // Moves the second so that both do equally well in the mean when they are tuned.
  Sides Levelled(const Sides& sides) {
    const Plan plan = PlanOfRounds(sides, R"("rounds": {"min": 20, "max": 20})");
    double gap = 0;
    for (int i = 0; i < 1000; ++i) {
      const PaperRounds sweep(plan, sides, random);
      for (int round = 0; round < 20; ++round) {
        gap += (sweep.TrueScore(0, round) - sweep.TrueScore(1, round)) / 20'000;
      }
    }
    return {sides[0], sides[1].Shifted(gap)};
  }

  static std::vector<Sides> Twins(const std::vector<Landscape>& landscapes) {
    std::vector<Sides> pairs;
    pairs.reserve(landscapes.size());
    for (const Landscape& landscape : landscapes) pairs.push_back({landscape, landscape});
    return pairs;
  }

  const Landscape bowl = BowlAround({0.3, 0.6});
  const Landscape wide_bowl = BowlAround({0.3, 0.6, 0.45, 0.7});
  std::mt19937_64 random{20261231};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(TunedSimulation, IdenticalSides) {
  EXPECT_LE(Rate("identical sides", {{bowl, bowl}}), bound);
}

TEST_F(TunedSimulation, OptimaInDifferentPlaces) {
  EXPECT_LE(Rate("optima in mirrored places", {{bowl, BowlAround({0.7, 0.4})}}), bound);
}

TEST_F(TunedSimulation, OneSideFourTimesAsNoisy) {
  Landscape noisy = bowl;
  noisy.noise *= 4;
  EXPECT_LE(Rate("four times the noise, levelled", {Levelled({bowl, noisy})}), bound);
}

TEST_F(TunedSimulation, OneDimensionAgainstFour) {
  EXPECT_LE(
      Rate("one dimension against four, levelled", {Levelled({BowlAround({0.3}), wide_bowl})}),
      bound);
}

TEST_F(TunedSimulation, DeepObs) {
  const std::vector<Sides> pairs = Twins(DeepObsLandscapes());
  if (pairs.empty()) GTEST_SKIP() << "no public data";
  EXPECT_LE(Rate("DeepOBS, each of 24 against itself", pairs), bound);
}

TEST_F(TunedSimulation, Deberta) {
  const std::vector<Sides> pairs = Twins(DebertaLandscapes());
  if (pairs.empty()) GTEST_SKIP() << "no public data";
  EXPECT_LE(Rate("DeBERTa and DeBERTaV3, each against itself", pairs), bound);
}

TEST_F(TunedSimulation, ShowsAGapOfTwoDeviations) {
  EXPECT_GE(Rate("2 sigma, two dimensions", {{bowl, bowl.Shifted(-2)}}, true), 0.8);
}

TEST_F(TunedSimulation, ShowsItInFourDimensionsToo) {
  EXPECT_GE(Rate("2 sigma, four dimensions", {{wide_bowl, wide_bowl.Shifted(-2)}}, true), 0.8);
}

TEST_F(TunedSimulation, ShowsItLessOftenBetweenUnlikeLandscapes) {
  EXPECT_GT(Rate("2 sigma, mirrored optima", {{bowl, BowlAround({0.7, 0.4}).Shifted(-2)}}, true),
            bound);
}

}  // namespace
}  // namespace fairsweep
