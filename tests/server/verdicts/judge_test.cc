#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <random>

#include "server/verdicts/statistics.h"
#include "tests/server/verdicts/table.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr double kDiverged = std::numeric_limits<double>::quiet_NaN();
constexpr double kFailed = std::numeric_limits<double>::infinity();

Values Around(double mean, double spread = 0.01) { return {mean - spread, mean, mean + spread}; }

TEST(Judge, AVerdictReadsAsASentence) {
  const std::map<std::string, double> means{
      {"routed", 2.808}, {"wide", 2.835}, {"deep", 3.239}, {"gated", 2}};
  const auto verdicts =
      JudgeTable(ShapesSpec(R"("judging": {"compare": [
          {"candidate": {"architecture": "routed"}, "against": {"family": "transformer"}},
          {"candidate": {"schedule": "90/10"}, "against": {"schedule": "scratch"}}]})"),
                 [&](const v1::Cell& cell) {
                   const bool tuned =
                       cell.axes().contains("stage2_lr") && cell.axes().at("stage2_lr") == "3e-3";
                   return Around(means.at(cell.axes().at("architecture")) - (tuned ? 1 : 0), 0.05);
                 });
  ASSERT_EQ(verdicts.size(), 6 + 7);
  EXPECT_THAT(verdicts[0].summary(),
              StartsWith("routed is 1.0% below the best transformer (wide) at 16M fp32, both at lr "
                         "3e-4, with 1 configuration against 2: within seed noise"));
  EXPECT_THAT(
      verdicts[2].summary(),
      StartsWith("the best routed (stage2_lr 3e-3) is 1.5% below the best transformer (wide "
                 "stage2_lr 3e-3) at 16M ternary 90/10, both at lr 3e-4, with 2 configurations "
                 "against 4: "));
  EXPECT_THAT(verdicts[6].summary(),
              StartsWith("the best 90/10 (stage2_lr 3e-3) is 35.3% below scratch for wide at 16M "
                         "ternary, both at lr 3e-4, with 2 configurations against 1: better, "
                         "beyond seed noise (p = "));
}

TEST(Judge, WhatCannotBeTestedIsUnjudgedWithItsReason) {
  const auto reason = [](const std::vector<Values>& ours, const std::vector<Values>& theirs) {
    const v1::Verdict verdict = JudgeSides(ours, theirs);
    EXPECT_EQ(verdict.outcome(), v1::OUTCOME_UNJUDGED);
    EXPECT_FALSE(verdict.has_p_value());
    return verdict.reason();
  };
  EXPECT_EQ(reason({{1}}, {Around(2)}), "c0 has a result from only one seed");
  EXPECT_EQ(reason({Around(1)}, {Around(2), {2.005}}), "b1 has a result from only one seed");
  EXPECT_EQ(reason({{0.1, 0.1, 0.1}}, {{2, 2}}), "the seeds show no spread on either side");
  EXPECT_EQ(reason({Around(1)}, {{kDiverged, kDiverged}}), "b0 has no finite result");
  EXPECT_EQ(reason({Around(1)}, {{kFailed, kFailed}}), "b0 failed in every run");
  EXPECT_EQ(reason({Around(1)}, {{kFailed}}), "b0 failed in its only run");
}

TEST(Judge, ACellOutOfContentionBlocksNothing) {
  EXPECT_EQ(JudgeSides({Around(1)}, {Around(2), {9}, {kDiverged}}).outcome(), v1::OUTCOME_BETTER);
}

TEST(Judge, ANoisyContenderBlocksAWinAndIsNamed) {
  const v1::Verdict verdict = JudgeSides({Around(1.8)}, {Around(2), Around(2.01, 0.4)});
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_EQ(verdict.baseline().at("architecture"), "b0");
  EXPECT_THAT(verdict.reason(), StartsWith("c0 does not clearly beat b1, which would take about "));
  // They would be about another pair than the interval is.
  EXPECT_FALSE(verdict.has_detectable_gap() || verdict.has_seeds_to_settle());
}

TEST(Judge, ASpreadThatIsSmallByLuckTakesThatOfItsSide) {
  const v1::Verdict verdict = JudgeSides({Around(1.8), Around(1.9, 0.4)}, {Around(2)});
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_EQ(verdict.reason(), "c1 is in contention, with more seed noise");
  EXPECT_GT(verdict.interval().high(), 0);
  EXPECT_GT(verdict.detectable_gap(), verdict.interval().high() - verdict.delta());
  EXPECT_NEAR(verdict.two_sigma_band(), 0.02 * std::numbers::sqrt2, 1e-12);
}

TEST(Judge, UnequalCountsHaveTheSmallerOnesFreedom) {
  const v1::Verdict verdict = JudgeSides({{2.87, 2.89}}, {{2.95, 3.05, 2.95, 3.05, 2.95, 3.05}});
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
  // With one degree, p = 1 - 2 atan(t) / pi.
  EXPECT_NEAR(verdict.p_value(), 1 - 2 * std::atan(0.12 / std::sqrt(6e-4)) / std::numbers::pi,
              1e-9);
}

TEST(Judge, ACellWithADivergedSeedCannotWinButCanBeBeaten) {
  const Values unstable{1, kDiverged, 1.01};
  for (const v1::Rule rule : {v1::RULE_WELCH, v1::RULE_TWO_SIGMA}) {
    v1::Judging judging;
    judging.set_rule(rule);
    const v1::Verdict verdict = JudgeSides({unstable}, {Around(2)}, judging);
    EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
    EXPECT_THAT(verdict.summary(), HasSubstr("c0 has a diverged seed and so cannot win"));
    EXPECT_THAT(verdict.caveats(), ElementsAre("c0: 1 of 3 seeds diverged"));
    EXPECT_FALSE(verdict.provisional());
    EXPECT_EQ(JudgeSides({Around(2)}, {unstable}, judging).outcome(), v1::OUTCOME_WITHIN_NOISE);
    EXPECT_EQ(JudgeSides({Around(0.5)}, {unstable}, judging).outcome(), v1::OUTCOME_BETTER);
  }
  EXPECT_EQ(JudgeSides({Around(1.5)}, {unstable, Around(2)}).outcome(), v1::OUTCOME_WITHIN_NOISE);
}

TEST(Judge, AWinShowsTheCellThatEarnedIt) {
  const v1::Verdict verdict = JudgeSides({{1, kDiverged, 1.01}, Around(1.5)}, {Around(2)});
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(verdict.candidate().at("architecture"), "c1");
  EXPECT_NEAR(verdict.delta(), -0.5, 1e-12);
}

TEST(Judge, AWinNamesTheCellThatItRestsOn) {
  const v1::Verdict verdict = JudgeSides({{1, 2.9}, Around(2.01)}, {Around(3.01)});
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_THAT(verdict.summary(), HasSubstr("; the win rests on c1"));
  EXPECT_GT(verdict.detectable_gap(), verdict.interval().high() - verdict.delta());
}

TEST(Judge, TwoSigmaLooksOnlyAtTheBestCells) {
  v1::Judging judging;
  judging.set_rule(v1::RULE_TWO_SIGMA);
  EXPECT_EQ(JudgeSides({Around(1)}, {Around(2), {2.005}}, judging).outcome(), v1::OUTCOME_BETTER);
}

TEST(Judge, AFailedSeedMakesTheVerdictProvisional) {
  const v1::Verdict verdict = JudgeSides({{1, 1.01, kFailed}}, {Around(2)});
  EXPECT_TRUE(verdict.provisional());
  EXPECT_THAT(verdict.summary(), HasSubstr("[provisional; c0: 1 of 3 seeds failed]"));
}

TEST(Judge, ACellThatBlewUpHasDiverged) {
  EXPECT_THAT(JudgeSides({Around(1e20, 1e18)}, {Around(2)}).summary(),
              StartsWith("c0 is 5.00e+21% above b0"));
  EXPECT_THAT(JudgeSides({Around(1e308, 1e306)}, {Around(2)}).caveats(),
              ElementsAre("c0: 3 of 3 seeds diverged"));
}

TEST(Judge, CopesWithTheLargestNumbers) {
  const Sample wide = Sample::Of(Values{1e308, -1e308});
  EXPECT_EQ(wide.mean, 0);
  EXPECT_DOUBLE_EQ(wide.sd, std::numbers::sqrt2 * 1e308);

  v1::Judging judging;
  judging.mutable_margin()->set_share(2);
  const std::vector<Values> cells{
      {9e29, 5e29}, {-9e29, -5e29}, {9e29, -9e29}, {1e-320, 2e-320}, {1, 2}};
  for (const Values& ours : cells) {
    for (const Values& theirs : cells) {
      const v1::Verdict verdict = JudgeSides({ours}, {theirs}, judging);
      EXPECT_LT(verdict.summary().size(), 120 + std::size(", both at lr 3e-4"))
          << verdict.summary();
      EXPECT_THAT(verdict.p_value(), testing::AllOf(testing::Ge(0), testing::Le(1)));
    }
  }
}

TEST(Judge, MaximizingMirrorsMinimizing) {
  v1::Judging judging;
  judging.set_goal(v1::GOAL_MAXIMIZE);
  const v1::Verdict verdict = JudgeSides({Around(1), Around(3)}, {Around(2)}, judging);
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_NEAR(verdict.relative_delta(), 0.5, 1e-12);
  EXPECT_GT(verdict.interval().low(), 0);
  EXPECT_THAT(verdict.summary(), HasSubstr("(c1) is 50.0% above b0"));
}

TEST(Judge, TheCorrectionCoversAClaimASettingOrTheSweep) {
  // Holm multiplies the smallest p of a group by the size of the group.
  const auto factor = [](std::string_view judging) {
    v1::SweepSpec spec = ShapesSpec(judging);
    spec.mutable_grid()->DeleteSubrange(1, 3);
    spec.mutable_architectures()->DeleteSubrange(1, 1);
    spec.clear_exclude();
    const auto verdicts = JudgeTable(spec, [](const v1::Cell& cell) {
      return Around(static_cast<double>(cell.family().size()));
    });
    const auto widest = std::ranges::min_element(verdicts, {}, &v1::Verdict::p_value);
    return std::lround(widest->adjusted_p_value() / widest->p_value());
  };
  EXPECT_EQ(factor(""), 3);
  EXPECT_EQ(factor(R"("judging": {"correction": "CORRECTION_SWEEP"})"), 6);
  EXPECT_EQ(factor(R"("judging": {"correction": "CORRECTION_NONE"})"), 1);
  EXPECT_EQ(factor(R"("judging": {"compare": [
      {"candidate": {"family": "routed"}, "against": {"family": "transformer"}},
      {"candidate": {"family": "gated_ssm"}, "against": {"family": "transformer"}}]})"),
            2);
}

TEST(Judge, IsProvisionalWhileAnotherVerdictsRunsCouldTurnItsCorrection) {
  const auto first_pair = [](double gap, const Values& third) {
    return JudgeTable(TinySpec({8, 12, 16}, 3),
                      [&](const v1::Cell& cell) {
                        const double mean = 2 + gap * cell.index();
                        return cell.index() == 2 ? third : Values{mean - 0.1, mean, mean + 0.1};
                      })
        .at(0);
  };
  const Values waiting = {2.1, -HUGE_VAL, -HUGE_VAL};
  EXPECT_EQ(first_pair(0.27, waiting).outcome(), v1::OUTCOME_WORSE);
  EXPECT_TRUE(first_pair(0.27, waiting).provisional());
  EXPECT_EQ(first_pair(0.27, {2.1, 1.8, 2.4}).outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_FALSE(first_pair(0.27, {2.1, 1.8, 2.4}).provisional());
  EXPECT_FALSE(first_pair(2, waiting).provisional());
  EXPECT_FALSE(first_pair(0.1, waiting).provisional());
}

TEST(Judge, SwappingTheSidesMirrorsTheVerdict) {
  std::mt19937 random(1);
  const auto side = [&] {
    std::vector<Values> cells(1 + random() % 3);
    for (Values& values : cells) {
      std::normal_distribution<double> seed(static_cast<double>(random() % 20), 1);
      values.resize(2 + random() % 3);
      for (double& value : values) value = random() % 30 == 0 ? kDiverged : seed(random);
    }
    return cells;
  };
  for (int trial = 0; trial < 300; ++trial) {
    const std::vector<Values> a = side();
    const std::vector<Values> b = side();
    const v1::Verdict forth = JudgeSides(a, b);
    const v1::Verdict back = JudgeSides(b, a);
    ASSERT_EQ(forth.p_value(), back.p_value());
    ASSERT_EQ(forth.delta(), -back.delta());
    ASSERT_EQ(forth.outcome() == v1::OUTCOME_BETTER, back.outcome() == v1::OUTCOME_WORSE);
    ASSERT_TRUE(forth.outcome() != v1::OUTCOME_BETTER || forth.delta() < 0);
  }
}

TEST(Power, MatchesTheTextbookSampleSize) {
  // A gap of one deviation takes 17 seeds a side at alpha 0.05 and power 0.8.
  EXPECT_EQ(SeedsToSettle({3, 0, 1}, {3, 1, 1}, v1::RULE_WELCH, 0.05), 17);
  EXPECT_NEAR(DetectableGap({17, 0, 1}, {17, 0, 1}, v1::RULE_WELCH, 0.05), 0.99, 0.005);
  EXPECT_EQ(SeedsToSettle({3, 0, 1}, {3, 0.01, 1}, v1::RULE_WELCH, 0.05), std::nullopt);
  // The two-sigma band does not narrow with more seeds.
  EXPECT_EQ(SeedsToSettle({3, 0, 1}, {3, 1, 1}, v1::RULE_TWO_SIGMA, 0.05), std::nullopt);
}

}  // namespace
}  // namespace fairsweep
