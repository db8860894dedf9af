#include <gmock/gmock.h>

#include <cmath>

#include "tests/server/verdicts/table.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

v1::Judging Within(double amount) {
  v1::Judging judging;
  judging.mutable_margin()->set_amount(amount);
  return judging;
}

const Values kOurs{2.001, 2.004, 1.998, 2.003, 1.999};
const Values kTheirs{2.000, 1.996, 2.005, 2.002};

TEST(Equivalence, IsTwoOneSidedWelchTests) {
  v1::Judging judging;
  judging.mutable_margin()->set_share(0.01);
  const v1::Verdict verdict = JudgeSides({kOurs}, {kTheirs}, judging);
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_EQUIVALENT);
  EXPECT_NEAR(verdict.margin(), 0.0200075, 1e-12);
  // scipy.stats.t.cdf(ttest_ind(ours - margin, theirs, equal_var=False).statistic, 3)
  EXPECT_NEAR(verdict.equivalence_p_value(), 0.0014668779787040042, 1e-12);
  EXPECT_THAT(verdict.summary(), HasSubstr("equivalent, within the margin of 0.02"));
  EXPECT_FALSE(verdict.has_seeds_to_settle());
}

TEST(Equivalence, NeedsAMarginThatTheSeedsCanShow) {
  EXPECT_EQ(JudgeSides({kOurs}, {kTheirs}).outcome(), v1::OUTCOME_WITHIN_NOISE);
  const v1::Verdict verdict = JudgeSides({kOurs}, {kTheirs}, Within(0.003));
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_WITHIN_NOISE);
  // Showing that the gap is small takes far fewer seeds than showing the gap itself.
  EXPECT_THAT(verdict.seeds_to_settle(), testing::AllOf(testing::Gt(10), testing::Lt(40)));
  EXPECT_FALSE(JudgeSides({kOurs}, {kTheirs}).has_seeds_to_settle());
}

TEST(Equivalence, IsBetweenTheBestOfEachSide) {
  const Values far_behind{3.0, 3.1, 2.9};
  const Values ahead_and_noisy{1.7, 2.0, 2.2};
  EXPECT_EQ(JudgeSides({kOurs, far_behind}, {kTheirs, far_behind}, Within(0.02)).outcome(),
            v1::OUTCOME_EQUIVALENT);
  EXPECT_EQ(JudgeSides({kOurs}, {kTheirs, ahead_and_noisy}, Within(0.02)).outcome(),
            v1::OUTCOME_WITHIN_NOISE);
}

TEST(Equivalence, IsNotGrantedToACellThatDiverges) {
  Values unstable = kOurs;
  unstable.push_back(std::nan(""));
  EXPECT_EQ(JudgeSides({unstable}, {kTheirs}, Within(0.02)).outcome(), v1::OUTCOME_WITHIN_NOISE);
}

TEST(Equivalence, ARealDifferenceStandsAndIsSaidToBeSmall) {
  const v1::Verdict verdict = JudgeSides({{1.980, 1.981, 1.979}}, {kTheirs}, Within(0.1));
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(verdict.reason(), "the difference is within the margin");
}

}  // namespace
}  // namespace fairsweep
