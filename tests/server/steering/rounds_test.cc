// Halving, samplers and tuned verdicts on made-up results.

#include "common/planning/rounds.h"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "server/report/report.h"
#include "server/steering/halving.h"
#include "server/steering/steering.h"
#include "server/verdicts/paired_rounds.h"
#include "tests/server/steering/landscapes/paper_rounds.h"
#include "tests/support/findings.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

// What a tuned sweep starts with.
std::vector<TrialOrder> FirstTrials(const Plan& plan) {
  Evidence none{.spec = plan.spec,
                .cells = plan.cells,
                .rounds = std::vector<std::vector<Round>>(plan.cells.size())};
  ScoreRounds(none);
  return Steer(none, plan.comparisons).trained;
}

std::vector<double> ValuesTried(const std::vector<TrialOrder>& orders, int cell, int round,
                                int position) {
  std::vector<double> values;
  for (const TrialOrder& order : orders) {
    if (order.cell == cell && order.round == round) {
      values.push_back(order.trial.point.at(position));
    }
  }
  return values;
}

TEST(Hypercubes, CoverEachRangeAndAreSharedBySidesButNotBySettingsOrRounds) {
  v1::SweepSpec spec = Spec(R"({"grid": [{"name": "size", "values": [1, 2]}],
    "tune": [{"name": "lr", "kind": "RANGE_KIND_LOG", "low": 1e-9, "high": 1}], "tuning": {"trials": 9},
    "architectures": [{"name": "a", "command": ["a", "{lr}"]},
      {"name": "b", "command": ["b", "{n}", "{lr}"], "tune": [{"name": "n", "kind": "RANGE_KIND_INT", "low": 1, "high": 3}]}]})");
  const std::vector<TrialOrder> orders = FirstTrials(Must(PlanSweep(spec)));
  ASSERT_EQ(orders.size(), 4 * 3 * 9);
  const std::vector<double> rates = ValuesTried(orders, 0, 1, 0);
  std::set<double> decades;
  for (const double rate : rates) decades.insert(std::floor(std::log10(rate)));
  EXPECT_EQ(decades.size(), 9);
  EXPECT_THAT(ValuesTried(orders, 2, 1, 0),
              testing::UnorderedElementsAre(1, 1, 1, 2, 2, 2, 3, 3, 3));
  EXPECT_EQ(ValuesTried(orders, 2, 1, 1), rates);
  EXPECT_NE(ValuesTried(orders, 1, 1, 0), rates);
  EXPECT_NE(ValuesTried(orders, 0, 2, 0), rates);
  // Stored trials are found again by their values.
  EXPECT_THAT(std::span(rates).first(3), testing::ElementsAre(2.48e-5, 0.0194, 0.169));
  spec.mutable_tuning()->set_seed(1);
  EXPECT_NE(ValuesTried(FirstTrials(Must(PlanSweep(spec))), 0, 1, 0), rates);
}

TEST(Hypercubes, TryEachOfAFewPointsOnceAndOnlyShapesThatCanBeBuilt) {
  const Plan plan = Must(PlanSweep(Spec(R"({"recipe": {"budget": 5760, "context": 16, "batch": 4},
    "architectures": [
      {"name": "few", "family": "transformer", "options": {"layers": 1, "width": 24},
       "tune": [{"name": "heads", "kind": "RANGE_KIND_INT", "low": 1, "high": 5}]},
      {"name": "many", "family": "transformer", "options": {"layers": 1, "heads": 4},
       "tune": [{"name": "width", "kind": "RANGE_KIND_INT", "low": 8, "high": 400}]},
      {"name": "fixed", "family": "transformer", "options": {"layers": 1, "width": 24}}]})")));
  const std::vector<TrialOrder> orders = FirstTrials(plan);
  EXPECT_THAT(ValuesTried(orders, 0, 1, 0), testing::UnorderedElementsAre(1, 2, 3, 4));
  const std::vector<double> widths = ValuesTried(orders, 1, 1, 0);
  EXPECT_EQ(std::set(widths.begin(), widths.end()).size(), 27);
  for (const double width : widths) EXPECT_EQ(std::fmod(width, 4), 0);
  EXPECT_EQ(std::ranges::count(orders, 2, &TrialOrder::cell), 3);
  EXPECT_EQ(orders.back().trial.rung, kLastStep);
  EXPECT_DOUBLE_EQ(CostOfTrials(plan.spec.tuning(), plan.cells[1]), 7);
}

// With trials that tie, diverge or end early.
TEST(HalvingRule, SettlesOnTheSameWinnerWhenAFailedTrialIsRerun) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  for (int repeat = 0; repeat < 2000; ++repeat) {
    const int count = 1 + static_cast<int>(random() % 30);
    std::vector<std::vector<double>> curves(count);
    std::vector<v1::RunState> fates(count, v1::RUN_STATE_SUCCEEDED);
    for (int i = 0; i < count; ++i) {
      curves[i].resize(random() % 8 == 0 ? random() % 2 : 2);
      for (double& score : curves[i]) score = static_cast<double>(random() % 20);
      if (static_cast<int>(random() % 10) < repeat % 11) fates[i] = v1::RUN_STATE_DIVERGED;
    }
    const auto train = [&](Trial& trial) {
      const std::vector<double>& curve = curves[trial.number - 1];
      const bool halts = trial.rung < std::ssize(curve);
      trial.scores.assign(curve.begin(), halts ? curve.begin() + trial.rung + 1 : curve.end());
      trial.state = halts ? v1::RUN_STATE_HALTED : fates[trial.number - 1];
      trial.value = trial.number * 7 % 11;
    };
    const auto settle = [&](std::vector<Trial>& trials) {
      for (int step = 0; step < 200; ++step) {
        const Halving next = Halve(trials, count, v1::GOAL_MINIMIZE);
        if (next.promoted.empty() && next.stopped.empty()) {
          return next.winner == nullptr ? 0 : next.winner->number;
        }
        for (const Trial& trial : next.stopped) trials[trial.number - 1] = trial;
        for (const Trial& trial : next.promoted) train(trials[trial.number - 1] = trial);
      }
      return -1;
    };
    std::vector<Trial> calm;
    for (int i = 1; i <= count; ++i) {
      train(calm.emplace_back(Trial{.number = i, .rung = FirstRung(count, count)}));
    }
    std::vector<Trial> troubled = calm;
    Trial& unlucky = troubled[random() % count];
    unlucky.state = v1::RUN_STATE_FAILED;
    unlucky.scores.clear();
    ASSERT_GE(settle(troubled), 0) << repeat;
    train(unlucky);
    const int winner = settle(calm);
    ASSERT_EQ(settle(troubled), winner) << repeat;
    ASSERT_EQ(winner > 0, std::ranges::count(fates, v1::RUN_STATE_SUCCEEDED) > 0) << repeat;
    ASSERT_EQ(std::ranges::count(calm, v1::RUN_STATE_HALTED, &Trial::state), 0) << repeat;
  }
}

class TunedVerdicts : public testing::Test {
 protected:
  // Gives each side's rounds these scores, with fresh seeds 0.01 to either side.
  v1::GetReportResponse Judged(const std::vector<std::vector<double>>& scores,
                               std::string_view judging = "{}") {
    const std::vector<Landscape> sides(scores.size(), BowlAround({0.5}));
    const size_t rounds = scores[0].size();
    Plan plan = PlanOfRounds(
        sides, absl::StrCat(R"("rounds": {"min": )", rounds, R"(, "max": )", rounds, "}"));
    plan.spec.mutable_judging()->MergeFrom(
        Spec(absl::StrCat(R"({"judging": )", judging, "}")).judging());
    Evidence evidence = PaperRounds(plan, sides, random).evidence;
    for (size_t cell = 0; cell < scores.size(); ++cell) {
      for (size_t round = 0; round < rounds; ++round) {
        CellResults& fresh = evidence.rounds[cell][round].fresh["val_loss"] = {};
        for (const int seed : {0, 1}) {
          fresh.Add(seed, v1::RUN_STATE_SUCCEEDED, scores[cell][round] + 0.02 * seed - 0.01);
        }
      }
    }
    ScoreRounds(evidence);
    return ReportOf(evidence);
  }

  static v1::GetReportResponse ReportOf(Evidence evidence) {
    return Must(MakeReport({}, evidence, std::vector<v1::CellSummary>(evidence.cells.size())));
  }

  std::mt19937_64 random{3};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(TunedVerdicts, AreThePairedTestOverRounds) {
  // As scipy.stats.ttest_rel has it. Unpaired, these would be far within the noise.
  const v1::GetReportResponse report = Judged({{5.0, 9.0, 2.0, 7.0}, {4.5, 8.2, 1.4, 6.1}});
  const v1::Verdict& verdict = report.verdicts(0);
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(verdict.rounds(), 4);
  EXPECT_NEAR(verdict.p_value(), 0.00460717, 1e-8);
  EXPECT_NEAR(verdict.interval().low(), -0.990516, 1e-6);
  EXPECT_THAT(verdict.summary(), HasSubstr("with 27 trials (7 full runs) each, over 4 rounds"));
  EXPECT_THAT(Codes(report), Contains("under-tuned"));
  EXPECT_THAT(Codes(Judged({{5.0, 5.1, 4.9}, {4.0, 4.2, 4.1}})), Not(Contains("under-tuned")));
  EXPECT_EQ(Judged({{5.0, 9.0, 2.0}, {5.01, 8.98, 2.0}}, R"({"margin": {"amount": 0.1}})")
                .verdicts(0)
                .outcome(),
            v1::OUTCOME_EQUIVALENT);
}

TEST_F(TunedVerdicts, TakeNoCertaintyFromDifferencesThatAreEqualByChance) {
  // As accuracies on a hundred examples can be.
  EXPECT_EQ(Judged({{0.81, 0.84, 0.79}, {0.80, 0.83, 0.78}}).verdicts(0).outcome(),
            v1::OUTCOME_WITHIN_NOISE);
  EXPECT_EQ(Judged({{0.81, 0.84, 0.79}, {0.31, 0.34, 0.29}}).verdicts(0).outcome(),
            v1::OUTCOME_BETTER);
  EXPECT_EQ(Judged({{0.81, 0.84, 0.79}, {0.81, 0.84, 0.79}}).verdicts(0).reason(),
            "each round gave both the same result");
}

TEST_F(TunedVerdicts, DenyAWinToASideWhoseFreshSeedDiverged) {
  const double nan = std::nan("");
  const v1::Verdict unstable = Judged({{5.0, 5.1, 4.9, 5.2}, {1.0, 1.2, 1.1, nan}}).verdicts(0);
  EXPECT_EQ(unstable.outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_THAT(unstable.summary(), HasSubstr("1 of 4 rounds diverged"));
  EXPECT_EQ(Judged({{5.0, 5.1, 4.9, nan}, {1.0, 1.2, 1.1, 1.3}}).verdicts(0).outcome(),
            v1::OUTCOME_BETTER);
}

TEST_F(TunedVerdicts, RaiseRangeEdgeWhereTheOptimumLiesBeyondAndSeldomElsewhere) {
  Landscape idle = BowlAround({0.5, 0.5});
  idle.curve = [curve = idle.curve](std::span<const double> point) {
    return curve({{point[0], 0.5}});
  };
  const auto share = [&](const Landscape& side) {
    Plan plan = PlanOfRounds({&side, 1});
    // A range from 0 is taken to have nothing below it, and one up to 1 nothing above.
    plan.cells[0].mutable_ranges(1)->set_low(0.01);
    plan.cells[0].mutable_ranges(1)->set_high(0.99);
    int count = 0;
    for (int i = 0; i < 200; ++i) {
      count += static_cast<int>(std::ranges::count(
          Codes(ReportOf(PaperRounds(plan, {&side, 1}, random).evidence)), "range-edge"));
    }
    return count / 200.0;
  };
  EXPECT_GT(share(BowlAround({0.4, 1.2})), 0.8);
  EXPECT_LT(share(idle), 0.05);
  EXPECT_EQ(share(BowlAround({0.3, 0.6})), 0);
}

TEST_F(TunedVerdicts, GiveTpeAllItsTrialsThoughAWholeBatchDiverges) {
  Landscape narrow = BowlAround({0.5, 0.5});
  narrow.curve = [curve = narrow.curve](std::span<const double> point) {
    return std::max(point[0], point[1]) < 0.4 ? curve(point) : LossCurve{std::nan(""), 0, 0};
  };
  const PaperRounds sweep(
      PlanOfRounds({&narrow, 1}, R"("sampler": "SAMPLER_TPE", "rounds": {"min": 60, "max": 60})"),
      {&narrow, 1}, random);
  int unlucky = 0;
  for (const Round& round : sweep.evidence.rounds[0]) {
    ASSERT_EQ(round.trials.size(), 27);
    unlucky += std::ranges::count(std::span(round.trials).first(9), v1::RUN_STATE_DIVERGED,
                                  &Trial::state) == 9
                   ? 1
                   : 0;
  }
  EXPECT_GT(unlucky, 0);
}

TEST_F(TunedVerdicts, DoNotTakeASlowStartForBeingHardToTune) {
  const Landscape quick = BowlAround({0.3});
  Landscape slow = quick;
  slow.curve = [curve = quick.curve](std::span<const double> point) {
    const LossCurve losses = curve(point);
    return LossCurve{losses[0] + 500, losses[1] + 100, losses[2] - 5};
  };
  const std::vector<Landscape> sides{quick, slow};
  const v1::GetReportResponse report =
      ReportOf(PaperRounds(PlanOfRounds(sides), sides, random).evidence);
  for (int i = 0; i < 27; ++i) {
    EXPECT_LT(report.cells(1).expected_best(i).value(), report.cells(0).expected_best(i).value());
  }
}

TEST_F(TunedVerdicts, GiveTheExpectedBestOfSomeTrials) {
  const Landscape side = BowlAround({0.3});
  Evidence evidence =
      PaperRounds(PlanOfRounds({&side, 1},
                               R"("trials": 3, "halving": false, "rounds": {"min": 1, "max": 1})"),
                  {&side, 1}, random)
          .evidence;
  for (Trial& trial : evidence.rounds[0][0].trials) trial.value = trial.number * trial.number;
  const v1::CellSummary cell = ReportOf(evidence).cells(0);
  std::vector<double> values;
  for (const v1::BudgetPoint& point : cell.expected_best()) values.push_back(point.value());
  EXPECT_THAT(values, testing::Pointwise(testing::DoubleEq(), {14.0 / 3, 2.0, 1.0}));
  EXPECT_EQ(cell.expected_best(1).cost(), 2);
}

}  // namespace
}  // namespace fairsweep
