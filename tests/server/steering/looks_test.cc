#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <limits>

#include "server/report/report.h"
#include "server/steering/steering.h"
#include "tests/server/steering/paper_sweep.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;

constexpr std::string_view kRange = R"("seeds": {"range": {"min": 3, "max": 12}})";

// With even looks nothing is given up, so a tie shows which cells get seeds.
Plan EvenPlan(int architectures, std::string_view more = "") {
  Plan plan = PaperPlan(architectures, absl::StrCat(kRange, more));
  plan.spec.mutable_judging()->set_look_rule(v1::LOOK_RULE_EVEN);
  return plan;
}

// Noise with a mean near 0 and a deviation near 1 over any first three seeds or more.
double Noise(int seed) { return std::array{-1.0, 0.0, 1.0, -1.0, 1.0}[seed % 5]; }

Outcomes WithMeans(const std::vector<double>& means) {
  return [=](const v1::Cell& cell, int seed) { return means[cell.index()] + Noise(seed); };
}

std::vector<int> SeedCounts(const PaperSweep& sweep) {
  std::vector<int> counts;
  std::ranges::transform(sweep.evidence.results, std::back_inserter(counts), &CellResults::size);
  return counts;
}

TEST(Looks, OnlyTheCellsOfUndecidedVerdictsGetMoreSeeds) {
  const PaperSweep sweep(EvenPlan(3), WithMeans({10, 10.1, 50}));
  EXPECT_THAT(SeedCounts(sweep), ElementsAre(12, 12, 3));
  const std::vector<v1::Verdict> verdicts = Judge(sweep.evidence, sweep.comparisons);
  EXPECT_EQ(verdicts[0].outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_EQ(verdicts[0].look(), 12);
  EXPECT_FALSE(verdicts[0].provisional());
  EXPECT_EQ(verdicts[1].outcome(), v1::OUTCOME_WORSE);
  EXPECT_EQ(verdicts[1].look(), 3);
  EXPECT_DOUBLE_EQ(verdicts[1].adjusted_p_value(), verdicts[1].p_value() * 4 * 3);
}

TEST(Looks, NoneIsTakenWhileARunHasEndedInOneMetricOnly) {
  PaperSweep sweep(EvenPlan(2), WithMeans({10, 50}));
  Evidence& evidence = sweep.evidence;
  evidence.spec.mutable_judging()->set_test_metric("test_loss");
  evidence.other_results["test_loss"] =
      PaperSweep(PaperPlan(2, R"("seeds": {"count": 3})"), WithMeans({10, 10.1})).evidence.results;
  EXPECT_FALSE(sweep.Rulings()[0].seeds_wanted.empty());

  evidence.results[1] = {};
  for (const int seed : {0, 1}) evidence.results[1].Add(seed, v1::RUN_STATE_SUCCEEDED, 50 + seed);
  evidence.results[1].Add(2, v1::RUN_STATE_RUNNING, std::nullopt);
  EXPECT_EQ(sweep.Rulings()[0].look, 3);
  EXPECT_THAT(sweep.Rulings()[0].seeds_wanted, testing::IsEmpty());
}

TEST(Looks, TheLastGetsHalfOfAlphaAndTheOthersShareTheRest) {
  for (const auto& [gap, look, price] : {std::tuple{9.0, 3, 6}, std::tuple{1.0, 12, 2}}) {
    const PaperSweep sweep(PaperPlan(2, kRange), WithMeans({10, 10 - gap}));
    const v1::Verdict verdict = Judge(sweep.evidence, sweep.comparisons)[0];
    EXPECT_EQ(verdict.look(), look);
    EXPECT_DOUBLE_EQ(verdict.adjusted_p_value(), verdict.p_value() * price);
  }
}

TEST(Looks, AHopelessVerdictIsGivenUpUnlessItHasAMargin) {
  const PaperSweep sweep(PaperPlan(2, kRange), WithMeans({10, 10.05}));
  EXPECT_THAT(SeedCounts(sweep), ElementsAre(3, 3));
  const v1::Verdict verdict = Judge(sweep.evidence, sweep.comparisons)[0];
  EXPECT_TRUE(verdict.gave_up() && !verdict.provisional());
  EXPECT_THAT(verdict.summary(), testing::HasSubstr("within seed noise; given up at 3 seeds"));

  const Plan plan =
      PaperPlan(2, absl::StrCat(kRange, R"(, "judging": {"margin": {"amount": 0.1}})"));
  EXPECT_THAT(SeedCounts(PaperSweep(plan, WithMeans({10, 10.05}))), ElementsAre(12, 12));
}

TEST(Looks, StopAtTheOneThatDecides) {
  const PaperSweep sweep(PaperPlan(2, kRange), WithMeans({10, 7.5}));
  EXPECT_THAT(SeedCounts(sweep), ElementsAre(5, 5));
  EXPECT_EQ(sweep.Rulings()[0].outcome, v1::OUTCOME_BETTER);
}

TEST(Looks, AVerdictIsFrozenThoughItsCellsGoOnForOthers) {
  // The first cell's later seeds would undo its loss to the third.
  const PaperSweep sweep(EvenPlan(3), [](const v1::Cell& cell, int seed) {
    return (cell.index() == 2 || seed >= 3 ? 0 : 50) + Noise(seed) + (cell.index() == 1 ? 0.1 : 0);
  });
  const v1::Verdict verdict = Judge(sweep.evidence, sweep.comparisons)[1];
  EXPECT_THAT(SeedCounts(sweep), ElementsAre(12, 12, 3));
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_DOUBLE_EQ(verdict.delta(), -50);
  EXPECT_EQ(verdict.reason(), "");
}

TEST(Looks, AFrozenVerdictSaysWhenLaterSeedsReverseIt) {
  const PaperSweep sweep(EvenPlan(3), [](const v1::Cell& cell, int seed) {
    return (cell.index() == 2 ? 30 : 50 * static_cast<int>(seed < 3)) + Noise(seed) +
           0.1 * cell.index();
  });
  EXPECT_THAT(
      Judge(sweep.evidence, sweep.comparisons)[1].summary(),
      testing::AllOf(testing::HasSubstr("better"), testing::HasSubstr("reverse the order")));
}

TEST(Looks, TheCellThatCanWinGetsSeedsThoughADivergedOneLeads) {
  const Plan plan =
      PaperPlan(2, absl::StrCat(kRange, R"(, "grid": [{"name": "lr", "values": [1e-3, 1e-2]}])"));
  const PaperSweep sweep(plan, [](const v1::Cell& cell, int seed) {
    return cell.index() == 3 && seed == 0 ? std::nan("") : WithMeans({10, 30, 7.5, 0})(cell, seed);
  });
  const v1::Verdict verdict = Judge(sweep.evidence, sweep.comparisons)[0];
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(verdict.candidate_cell(), 2);
}

TEST(Looks, ALaterDivergenceStillTakesAWinAway) {
  const PaperSweep sweep(EvenPlan(3), [](const v1::Cell& cell, int seed) {
    if (cell.index() == 0 && seed == 4) return std::nan("");
    return (cell.index() == 2 ? 50 : 0) + Noise(seed) + 0.1 * cell.index();
  });
  const std::vector<v1::Verdict> verdicts = Judge(sweep.evidence, sweep.comparisons);
  EXPECT_EQ(verdicts[1].outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_THAT(verdicts[1].reason(), testing::HasSubstr("w8 has a diverged seed"));
  EXPECT_EQ(verdicts[2].outcome(), v1::OUTCOME_WORSE);
}

TEST(Looks, ACellOutOfContentionGetsNoMore) {
  const Plan plan = EvenPlan(2, R"(, "grid": [{"name": "lr", "values": [1e-3, 1e-2]}])");
  EXPECT_THAT(SeedCounts(PaperSweep(plan, WithMeans({10, 30, 10.1, 10.5}))),
              ElementsAre(12, 3, 12, 12));
}

TEST(Looks, EquivalenceDecidesToo) {
  const Plan plan = EvenPlan(2, R"(, "judging": {"margin": {"amount": 2}})");
  const PaperSweep sweep(plan, WithMeans({10, 10.1}));
  EXPECT_EQ(sweep.Rulings()[0].outcome, v1::OUTCOME_EQUIVALENT);
  EXPECT_THAT(SeedCounts(sweep), ElementsAre(5, 5));
}

TEST(Looks, NoSeedsGoWhereTheyCannotHelp) {
  const Plan plan = PaperPlan(2, kRange);
  for (const double value : {1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    EXPECT_THAT(SeedCounts(PaperSweep(plan, [&](const v1::Cell&, int) { return value; })),
                ElementsAre(3, 3));
  }
}

TEST(Looks, WaitUntilEverySeedOfTheLookHasEnded) {
  PaperSweep sweep(PaperPlan(2, R"("seeds": {"count": 3})"), WithMeans({10, 7.5}));
  Evidence& evidence = sweep.evidence;
  evidence.spec = PaperPlan(2, kRange).spec;
  evidence.look_count = 4;
  evidence.may_grow = true;
  EXPECT_EQ(Steer(evidence, sweep.comparisons).seed_counts, (std::map<int, int>{{0, 5}, {1, 5}}));

  for (const int seed : {3, 4}) {
    evidence.results[0].Add(seed, v1::RUN_STATE_SUCCEEDED, 10);
    evidence.results[1].Add(seed, seed == 3 ? v1::RUN_STATE_SUCCEEDED : v1::RUN_STATE_RUNNING, 7.5);
  }
  EXPECT_TRUE(Steer(evidence, sweep.comparisons).empty());
  const v1::Verdict verdict = Judge(evidence, sweep.comparisons)[0];
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_EQ(verdict.look(), 3);
  EXPECT_TRUE(verdict.provisional());
}

}  // namespace
}  // namespace fairsweep
