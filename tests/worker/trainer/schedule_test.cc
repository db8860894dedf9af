#include "worker/trainer/training/schedule.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fairsweep::trainer {
namespace {

using ::testing::DoubleNear;
using ::testing::FieldsAre;
using ::testing::Pointwise;

void ExpectRates(const Recipe& recipe, const std::vector<double>& expected) {
  std::vector<double> rates;
  for (const Stage& stage : Stages(recipe)) {
    for (int64_t step = stage.first_step; step <= stage.last_step; ++step) {
      rates.push_back(LearningRate(recipe, stage, step));
    }
  }
  EXPECT_THAT(rates, Pointwise(DoubleNear(1e-12), expected));
}

TEST(ScheduleTest, WarmsUpAndThenFollowsTheCurve) {
  Recipe recipe{.steps = 5, .lr = 10, .final_lr_ratio = 0.4, .warmup = 0.4};
  ExpectRates(recipe, {5, 10, 10, 8.5, 5.5});
  recipe.lr_curve = LrCurve::kLinear;
  ExpectRates(recipe, {5, 10, 10, 8, 6});
  recipe.lr_curve = LrCurve::kConstant;
  ExpectRates(recipe, {5, 10, 10, 10, 10});
}

TEST(ScheduleTest, WarmUpMayBeNoneOrAll) {
  ExpectRates({.steps = 1, .lr = 1, .warmup = 0}, {1});
  ExpectRates({.steps = 4, .lr = 4, .warmup = 1}, {1, 2, 3, 4});
}

TEST(ScheduleTest, EachStageOfASplitHasItsOwnWarmUpAndPeak) {
  const Recipe recipe{.steps = 10,
                      .lr = 3,
                      .lr_curve = LrCurve::kLinear,
                      .final_lr_ratio = 0,
                      .warmup = 0.5,
                      .precision = Precision::kTernary,
                      .split = Split{.stage1_steps = 6, .stage2_lr = 20}};
  EXPECT_THAT(Stages(recipe), ::testing::ElementsAre(FieldsAre(1, 6, Precision::kFp32, 3),
                                                     FieldsAre(7, 10, Precision::kTernary, 20)));
  ExpectRates(recipe, {1, 2, 3, 3, 2, 1, 10, 20, 20, 10});
}

TEST(ScheduleTest, MilestonesAreCappedAndEndOnTheLastStep) {
  for (const int64_t steps : {1, 9, 245, 500, 501, 1984}) {
    int64_t count = 0;
    for (int64_t step = 1; step <= steps; ++step) {
      if (IsMilestone(step, steps, 500)) {
        ++count;
      } else {
        EXPECT_FALSE(IsMilestone(step, steps, 10));
      }
    }
    EXPECT_EQ(count, std::min<int64_t>(steps, 500));
    EXPECT_TRUE(IsMilestone(steps, steps, 500));
  }
}

}  // namespace
}  // namespace fairsweep::trainer
