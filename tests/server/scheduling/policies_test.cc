#include <gtest/gtest.h>

#include <vector>

#include "server/scheduling/fair_share.h"
#include "server/scheduling/forecast.h"
#include "server/scheduling/retry_policy.h"

namespace fairsweep {
namespace {

// How many attempts that all end this way a run gets, up to 100.
int AttemptsUntilItStops(v1::AttemptState ending) {
  Transition next{v1::RUN_STATE_QUEUED};
  int attempts = 0;
  for (; next.state == v1::RUN_STATE_QUEUED && attempts < 100; ++attempts) {
    next = AfterAttempt(ending, next.setbacks, {});
  }
  return attempts;
}

TEST(RetryPolicy, EachEndingHasItsOwnAllowance) {
  EXPECT_EQ(AttemptsUntilItStops(v1::ATTEMPT_STATE_DIVERGED), 1);
  EXPECT_EQ(AttemptsUntilItStops(v1::ATTEMPT_STATE_FAILED), 2);
  EXPECT_EQ(AttemptsUntilItStops(v1::ATTEMPT_STATE_LOST), 6);
  EXPECT_EQ(AttemptsUntilItStops(v1::ATTEMPT_STATE_RELEASED), 100);
}

TEST(RetryPolicy, ARunThatEndsStartsAfreshNextTime) {
  EXPECT_EQ(AfterAttempt(v1::ATTEMPT_STATE_FAILED, {1, 3}, {}).setbacks, Setbacks{});
}

TEST(FairShare, TheSweepWithFewestRunningCatchesUp) {
  const std::vector<WaitingSweep> sweeps{{.id = 1, .running = 5}, {.id = 2, .running = 2}};
  EXPECT_EQ(NextShare(sweeps, 10, 0).position, 1);
  EXPECT_EQ(NextShare(sweeps, 10, 0).slots, 3);
  EXPECT_EQ(NextShare(std::span(sweeps).first(1), 10, 0).slots, 10);
}

TEST(FairShare, PriorityComesFirstAndEqualsTakeTurns) {
  const std::vector<WaitingSweep> sweeps{
      {.id = 1}, {.id = 2}, {.id = 3, .running = 9, .priority = 1}};
  EXPECT_EQ(NextShare(sweeps, 10, 0).position, 2);
  EXPECT_EQ(NextShare(sweeps, 10, 0).slots, 10);
  EXPECT_EQ(NextShare(std::span(sweeps).first(2), 1, 1).position, 1);
  EXPECT_EQ(NextShare(std::span(sweeps).first(2), 1, 2).position, 0);
}

TEST(FairShare, ASweepWithOnlyRepeatsYieldsWithinItsPriority) {
  const std::vector<WaitingSweep> sweeps{
      {.id = 1, .running = 9}, {.id = 2, .only_repeats = true}, {.id = 3, .priority = -1}};
  EXPECT_EQ(NextShare(sweeps, 10, 0).position, 0);
  EXPECT_EQ(NextShare(sweeps, 10, 0).slots, 10);
  EXPECT_EQ(NextShare(std::span(sweeps).last(2), 10, 0).position, 0);
}

TEST(Health, OnlyQuickFailuresInARowCount) {
  EXPECT_EQ(QuickFailuresAfter(2, v1::ATTEMPT_STATE_FAILED, absl::Seconds(1)), 3);
  EXPECT_EQ(QuickFailuresAfter(2, v1::ATTEMPT_STATE_FAILED, absl::Hours(1)), 0);
  EXPECT_EQ(QuickFailuresAfter(2, v1::ATTEMPT_STATE_DIVERGED, absl::Seconds(1)), 0);
  EXPECT_EQ(QuickFailuresAfter(2, v1::ATTEMPT_STATE_RELEASED, absl::Seconds(1)), 2);
}

TEST(Health, TheRestGrowsOnlyWhileOthersCanDoTheWork) {
  EXPECT_EQ(RestAfter(2, true), absl::ZeroDuration());
  EXPECT_EQ(RestAfter(4, true), absl::Seconds(10));
  EXPECT_EQ(RestAfter(1000, true), absl::Seconds(320));
  EXPECT_EQ(RestAfter(1000, false), absl::Seconds(2));
}

TEST(Contact, AnOutageOrAJumpOfTheClockStartsItAgain) {
  Contact contact(absl::Seconds(10));
  const auto at = [&](int seconds) {
    return absl::ToInt64Seconds(contact.Extend(absl::FromUnixSeconds(seconds)));
  };
  EXPECT_EQ(at(100), 0);
  EXPECT_EQ(at(108), 8);
  EXPECT_EQ(at(116), 16);
  EXPECT_EQ(at(3600), 0);
  EXPECT_EQ(at(50), 0);
  contact.Break();
  EXPECT_EQ(at(51), 0);
}

TEST(Forecast, UntimedCellsBorrowTheOthersSpeed) {
  const std::vector<CellWork> cells{
      {.total_steps = 200,
       .steps_left = 100,
       .longest_steps_left = 50,
       .steps_timed = 100,
       .seconds_timed = 10},
      {.total_steps = 200, .steps_left = 200, .longest_steps_left = 100}};
  EXPECT_EQ(MakeForecast({cells}, 2, 1).progress, 0.25);
  EXPECT_EQ(MakeForecast({cells}, 2, 1).time_left, absl::Seconds(15));
  // One run cannot be shared out.
  EXPECT_EQ(MakeForecast({cells}, 50, 1).time_left, absl::Seconds(10));
  EXPECT_EQ(MakeForecast({cells}, 0, 1).time_left, std::nullopt);
}

TEST(Forecast, ARunThatHasOutlastedTheOthersTakesAsLongAgain) {
  const SweepWork work{{{.total_steps = 1, .run_steps = 1, .steps_timed = 1, .seconds_timed = 1},
                        {.total_steps = 1,
                         .steps_left = 1,
                         .longest_steps_left = 1,
                         .run_steps = 1,
                         .seconds_in_the_dark = 12}}};
  EXPECT_EQ(MakeForecast(work, 1, 0).time_left, absl::Seconds(12));
}

TEST(Forecast, CountsWhatIsLikelyToComeAtTheSlotsThatTheSweepHasHad) {
  SweepWork work{{{.total_steps = 200,
                   .steps_left = 100,
                   .longest_steps_left = 100,
                   .steps_timed = 100,
                   .seconds_timed = 10}},
                 /*expected_steps=*/1000,
                 /*most_running=*/4};
  EXPECT_EQ(MakeForecast(work, 1, 0).progress, 0.1);
  EXPECT_EQ(MakeForecast(work, 1, 0).time_left, absl::Seconds(10 + 20));
  EXPECT_EQ(MakeForecast(work, 1, 1).time_left, absl::Seconds(10 + 80));
  work.expected_steps.reset();
  EXPECT_EQ(MakeForecast(work, 1, 0).time_left, std::nullopt);
}

}  // namespace
}  // namespace fairsweep
