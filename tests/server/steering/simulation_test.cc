// Seeded simulations of the verdicts' error rates. They print the figures of
// docs/reference/error-rates.md.

#include <gmock/gmock.h>

#include <cmath>
#include <iostream>
#include <limits>
#include <numbers>
#include <random>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "common/base/numbers.h"
#include "common/planning/tuning.h"
#include "server/report/report.h"
#include "tests/server/steering/paper_sweep.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

constexpr int kSweeps = 10'000;
const double kBound = AlphaAndError(kSweeps);

constexpr std::string_view kUpToTwenty = R"("seeds": {"range": {"min": 3, "max": 20}})";

bool IsWin(v1::Outcome outcome) {
  return outcome == v1::OUTCOME_BETTER || outcome == v1::OUTCOME_WORSE;
}

bool HasWin(const PaperSweep& sweep) {
  return std::ranges::any_of(sweep.Rulings(), IsWin, &Ruling::outcome);
}

Plan Pair(int seeds) { return PaperPlan(2, absl::StrCat(R"("seeds": {"count": )", seeds, "}")); }

class Simulation : public testing::Test {
 protected:
  double Normal() { return std::normal_distribution()(random); }
  // Log-normal, with a mean of 0 and a deviation of 1. Its skewness is 6.2.
  double Skewed() {
    const double e = std::numbers::e;
    return (std::exp(Normal()) - std::sqrt(e)) / std::sqrt(e * (e - 1));
  }
  // Student's t with three degrees of freedom, scaled to a deviation of 1.
  double HeavyTailed() { return std::student_t_distribution(3.0)(random) / std::numbers::sqrt3; }

  Outcomes Tie() {
    return [this](const v1::Cell&, int) { return Normal(); };
  }
  // The second cell is better by that many deviations.
  Outcomes Gap(double gap) {
    return [=, this](const v1::Cell& cell, int) { return Normal() - gap * cell.index(); };
  }

  // Prints and returns the share of sweeps that `counts` counts, and keeps their mean seeds a cell.
  double Rate(std::string_view what, const Plan& plan, const Outcomes& outcomes,
              const std::function<bool(const PaperSweep&)>& counts = HasWin) {
    int count = 0;
    mean_seeds = 0;
    for (int i = 0; i < kSweeps; ++i) {
      const PaperSweep sweep(plan, outcomes);
      count += counts(sweep) ? 1 : 0;
      mean_seeds += sweep.evidence.results.front().size() / double{kSweeps};
    }
    const double rate = count / double{kSweeps};
    std::cout << absl::StrFormat("%5.1f%%  %4.1f seeds  %s\n", 100 * rate, mean_seeds, what);
    return rate;
  }

  double mean_seeds = 0;
  std::mt19937_64 random{20261225};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Simulation, SevenIdenticalArchitectures) {
  EXPECT_LE(Rate("seven architectures", PaperPlan(7, ""), Tie()), kBound);
  EXPECT_GT(Rate("... uncorrected", PaperPlan(7, R"("judging": {"correction": "CORRECTION_NONE"})"),
                 Tie()),
            0.3);
  EXPECT_GT(Rate("... two-sigma", PaperPlan(7, R"("judging": {"rule": "RULE_TWO_SIGMA"})"), Tie()),
            0.25);
}

TEST_F(Simulation, BestOfSeveralRates) {
  const Plan plan = PaperPlan(2, R"("grid": [{"name": "lr", "values": [1, 2, 3, 4, 5]}])");
  EXPECT_LE(Rate("five rates a side, all equal", plan, Tie()), kBound);
  // The worst case: the candidate has five chances, and the baseline in effect one.
  EXPECT_LE(Rate("five equal rates against one good and four poor", plan,
                 [&](const v1::Cell& cell, int) { return Normal() + (cell.index() < 4 ? 20 : 0); }),
            kBound);
}

TEST_F(Simulation, SeedsUntilDecided) {
  EXPECT_LE(Rate("3 to 20 seeds", PaperPlan(2, kUpToTwenty), Tie()), kBound);
  EXPECT_LE(mean_seeds, 13);
  EXPECT_LE(Rate("3 to 8 seeds, seven architectures",
                 PaperPlan(7, R"("seeds": {"range": {"min": 3, "max": 8}})"), Tie()),
            kBound);
  EXPECT_LE(Rate("3 to 20 seeds, three equal rates a side",
                 PaperPlan(2, absl::StrCat(kUpToTwenty,
                                           R"(, "grid": [{"name": "lr", "values": [1, 2, 3]}])")),
                 Tie()),
            kBound);
}

TEST_F(Simulation, Bracketing) {
  constexpr std::string_view kBracket =
      R"("bracket": true, "grid": [{"name": "lr", "values": [1, 2]}])";
  const Outcomes bowl = [&](const v1::Cell& cell, int) {
    return Normal() + std::pow(std::log2(RateOf(cell, "lr").value_or(0) / 8), 2);
  };
  const Plan adaptive = PaperPlan(2, absl::StrCat(kBracket, ",", kUpToTwenty));
  EXPECT_LE(Rate("bracketing, the rate does not matter", PaperPlan(2, kBracket), Tie()), kBound);
  EXPECT_LE(Rate("bracketing, from rates too low", PaperPlan(2, kBracket), bowl), kBound);
  EXPECT_LE(Rate("... then 3 to 20 seeds", adaptive, bowl), kBound);
  // The worst case: every added rate is a new chance for the candidate, and none for the baseline.
  const Outcomes lopsided = [&](const v1::Cell& cell, int) {
    const bool is_baseline = cell.axes().at("architecture") == "w8";
    return Normal() + (is_baseline ? 20 * std::abs(std::log2(RateOf(cell, "lr").value_or(0))) : 0);
  };
  EXPECT_LE(Rate("bracketing, flat against a sharp optimum", PaperPlan(2, kBracket), lopsided),
            kBound);
  EXPECT_LE(Rate("... then 3 to 20 seeds", adaptive, lopsided), kBound);
}

TEST_F(Simulation, EquivalenceAtTheMargin) {
  const auto is_equivalent = [](const PaperSweep& sweep) {
    return sweep.Rulings()[0].outcome == v1::OUTCOME_EQUIVALENT;
  };
  const Plan plan =
      PaperPlan(2, absl::StrCat(kUpToTwenty, R"(, "judging": {"margin": {"amount": 2}})"));
  EXPECT_LE(Rate("called equivalent, gap = margin", plan, Gap(2), is_equivalent), kBound);
  EXPECT_GT(Rate("called equivalent, no gap", plan, Gap(0), is_equivalent), 0.9);
}

TEST_F(Simulation, Power) {
  const auto is_better = [](const PaperSweep& sweep) {
    return sweep.Rulings()[0].outcome == v1::OUTCOME_BETTER;
  };
  double last = 0;
  for (const int gap : {1, 2, 3, 4}) {
    const double three = Rate(absl::StrCat("gap ", gap, ", 3 seeds"), Pair(3), Gap(gap), is_better);
    EXPECT_GT(three, std::exchange(last, three));
    EXPECT_GT(Rate(absl::StrCat("gap ", gap, ", 8 seeds"), Pair(8), Gap(gap), is_better), three);
    EXPECT_GT(Rate(absl::StrCat("gap ", gap, ", 3 to 20 seeds"), PaperPlan(2, kUpToTwenty),
                   Gap(gap), is_better),
              three);
  }
  EXPECT_LE(mean_seeds, 4.6);

  // Picking the best of five rates is paid for.
  for (const std::string_view seeds : {std::string_view(R"("seeds": {"count": 3})"), kUpToTwenty}) {
    const Plan plan = PaperPlan(
        2, absl::StrCat(seeds, R"(, "grid": [{"name": "lr", "values": [1, 2, 3, 4, 5]}])"));
    const Outcomes bowls = [&](const v1::Cell& cell, int) {
      return Normal() + std::pow(cell.index() % 5 - 2, 2) - (cell.index() >= 5 ? 4 : 0);
    };
    EXPECT_GT(Rate(absl::StrCat("gap 4, five rates, ", seeds), plan, bowls, is_better), 0.8);
  }
}

TEST_F(Simulation, UnequalSeeds) {
  for (const auto& [few, many] : {std::pair{2, 5}, std::pair{2, 20}, std::pair{3, 20}}) {
    for (const double deviation : {1, 4}) {
      const Outcomes outcomes = [&](const v1::Cell& cell, int seed) {
        if (cell.index() == 0) return Normal();
        return seed < few ? deviation * Normal() : std::numeric_limits<double>::infinity();
      };
      EXPECT_LE(Rate(absl::StrCat(few, " seeds of deviation ", deviation, " against ", many),
                     Pair(many), outcomes),
                kBound);
    }
  }
}

// Two identical methods, whose rates are nearly level on the sweep's metric and far apart on the
// claim's. Whichever side picks the luckier rate then leads by much.
TEST_F(Simulation, AClaimOnAnotherMetric) {
  for (const auto& [rates, seeds, bound] :
       {std::tuple{"[1, 2]", 3, 0.06}, std::tuple{"[1, 2, 3, 4, 5]", 3, 0.06},
        std::tuple{"[1, 2]", 8, kBound}}) {
    Plan plan = PaperPlan(2, absl::StrCat(R"("seeds": {"count": )", seeds,
                                          R"(}, "grid": [{"name": "lr", "values": )", rates, "}]"));
    plan.spec.mutable_judging()->set_test_metric("test_loss");
    for (const double slope : {0.0, 0.5, 1.0, 2.0}) {
      const auto rate_of = [](const v1::Cell& cell) { return RateOf(cell, "lr").value_or(0); };
      const auto has_win = [&](const PaperSweep& trained) {
        Evidence evidence = trained.evidence;
        for (const v1::Cell& cell : evidence.cells) {
          CellResults& results = evidence.other_results["test_loss"].emplace_back();
          for (int seed = 0; seed < seeds; ++seed) {
            results.Add(seed, v1::RUN_STATE_SUCCEEDED, Normal() - 20 * rate_of(cell));
          }
        }
        return IsWin(Rule(evidence, trained.comparisons)[0].outcome);
      };
      EXPECT_LE(
          Rate(
              absl::StrCat("another metric, rates ", rates, ", slope ", slope), plan,
              [&](const v1::Cell& cell, int) { return Normal() + slope * rate_of(cell); }, has_win),
          bound);
    }
  }
}

TEST_F(Simulation, SeedsThatBreakTheAssumptions) {
  const auto scaled = [](const v1::Cell& cell, double noise) {
    return noise * (1 + 3 * cell.index());
  };
  for (const auto& [seeds, plan, bound] :
       {std::tuple{"3", Pair(3), 0.06}, std::tuple{"3 to 20", PaperPlan(2, kUpToTwenty), kBound}}) {
    const auto rate = [&](std::string_view what, const Outcomes& outcomes) {
      return Rate(absl::StrCat(what, ", ", seeds), plan, outcomes);
    };
    EXPECT_LE(rate("deviations 1 and 4", [&](auto& c, int) { return scaled(c, Normal()); }), bound);
    EXPECT_LE(rate("heavy tails", [&](auto&, int) { return HeavyTailed(); }), kBound);
    EXPECT_LE(rate("skewed alike", [&](auto&, int) { return Skewed(); }), kBound);
    // The means are equal, and the candidate has the better typical seed.
    const Outcomes lopsided = [&](auto& c, int) { return scaled(c, Skewed()); };
    EXPECT_LE(rate("skewed, deviations 1 and 4, any winner", lopsided), 0.2);
    EXPECT_LE(Rate("... the one with the worse typical seed", plan, lopsided,
                   [](const PaperSweep& sweep) {
                     return sweep.Rulings()[0].outcome == v1::OUTCOME_WORSE;
                   }),
              kBound);
  }
}

// Runs of modded-nanogpt's speed records. Each sweep draws both sides from one record.
TEST_F(Simulation, RandomSplitsOfRealSeeds) {
  const std::filesystem::path file = PublicDataPath("results/nanogpt_runs.csv");
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  std::map<std::string, std::vector<double>> records;
  for (const std::string_view line :
       absl::StrSplit(Must(ReadFile(file)), '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, ',');
    if (const auto loss = ParseReal(fields.at(2)); loss.ok()) records[fields[0]].push_back(*loss);
  }
  ASSERT_EQ(records.size(), 3);
  for (const auto& [few, many] : {std::pair{3, 3}, std::pair{8, 8}, std::pair{2, 5},
                                  std::pair{2, 20}, std::pair{3, 20}, std::pair{5, 20}}) {
    for (auto& [name, losses] : records) {
      const Outcomes outcomes = [&](const v1::Cell& cell, int seed) {
        if (cell.index() == 0 && seed == 0) std::ranges::shuffle(losses, random);
        if (cell.index() == 0) return losses[seed];
        return seed < few ? losses[many + seed] : std::numeric_limits<double>::infinity();
      };
      EXPECT_LE(Rate(absl::StrCat(few, " against ", many, " of ", name), Pair(many), outcomes),
                kBound);
    }
  }
}

}  // namespace
}  // namespace fairsweep
