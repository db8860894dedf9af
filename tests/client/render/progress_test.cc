#include "client/render/progress.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/render/words.h"
#include "tests/client/render/from_text.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

v1::WatchSweepResponse Progress() {
  return FromText<v1::WatchSweepResponse>(R"pb(
    sweep {
      id: "3"
      name: "学習"
      state: SWEEP_STATE_ACTIVE
      run_counts { total: 6 succeeded: 2 running: 1 queued: 3 }
    }
    progress: 0.42
    time_left { seconds: 185 }
    online_worker_count: 1
    running {
      axes { key: "architecture" value: "wide" }
      axes { key: "lr" value: "3e-4" }
      step: 50
      progress: 0.25
    }
    curves {
      metric: "loss"
      values: [ 4, 3.6, nan, 3.25 ]
    }
  )pb");
}

TEST(ProgressFrameTest, ShowsTheSweepAndEachRunningRun) {
  EXPECT_THAT(RenderProgressFrame(Progress(), {.columns = 80}),
              ElementsAre("####-------  42%, about 3m05s left  sweep 3 (学習)",
                          "2 succeeded, 1 running, 3 queued",
                          "##---------  25%  wide lr=3e-4 seed 0  loss 3.2500 ^-_"));
}

TEST(ProgressFrameTest, MovesTheBarOfARunOfUnknownLength) {
  v1::WatchSweepResponse progress = Progress();
  progress.mutable_running(0)->clear_progress();
  EXPECT_THAT(RenderProgressFrame(progress, {.frame = 6}).back(),
              testing::StartsWith("------#----  "));
  EXPECT_THAT(RenderProgressFrame(progress, {.frame = 18}).back(),
              testing::StartsWith("-------#---  "));
}

TEST(ProgressFrameTest, ShowsHowTheVerdictsStandAndCutsNoneWithoutItsWarning) {
  v1::WatchSweepResponse progress = Progress();
  progress.set_verdict_count(4);
  *progress.mutable_headlines() = FromText<v1::GetReportResponse>(R"pb(
    judging { metric: "val_loss" }
    axis_names: "architecture"
    cells {
      axes { key: "architecture" value: "wide" }
      n: 2
      mean: 1.5
    }
    verdicts {
      outcome: OUTCOME_BETTER
      provisional: true
      summary: "wide is 3% below deep: better [provisional]"
    }
  )pb");
  const auto lines = RenderProgressFrame(progress, {.columns = 46});
  EXPECT_THAT(std::vector(lines.begin() + 3, lines.end()),
              ElementsAre("Of 4 verdicts:", "better (provisional): wide is 3% below dee...",
                          "Leading in val_loss: wide 1.5000 (n=2)"));
}

TEST(ProgressFrameTest, FitsAnyScreen) {
  v1::WatchSweepResponse progress = Progress();
  while (progress.running_size() < 64) *progress.add_running() = progress.running(0);
  progress.mutable_sweep()->mutable_run_counts()->set_running(100);
  for (const int columns : {1, 10, 41, 200}) {
    for (const int rows : {2, 3, 24, 200}) {
      const auto lines = RenderProgressFrame(progress, {columns, rows, /*unicode=*/true});
      EXPECT_LT(std::ssize(lines), rows);
      for (const std::string& line : lines) EXPECT_LT(DisplayWidth(line), columns);
    }
  }
  EXPECT_EQ(RenderProgressFrame(progress, {.rows = 10}).back(), "and 94 more running");
  EXPECT_EQ(RenderProgressFrame(progress, {.rows = 200}).back(), "and 36 more running");
}

TEST(ProgressFrameTest, SaysWhenNoWorkerIsOnline) {
  v1::WatchSweepResponse progress = Progress();
  progress.set_online_worker_count(0);
  EXPECT_THAT(RenderProgressFrame(progress, {})[2], HasSubstr("No worker is online"));
}

TEST(ProgressLogTest, SpeaksAtEachTenthAfterAMinuteAndAtTheEnd) {
  ProgressLog log;
  v1::WatchSweepResponse progress = Progress();
  const absl::Time start = absl::UnixEpoch();
  EXPECT_EQ(log.Update(progress, start),
            "sweep 3 (学習): 42%, about 3m05s left; 2 succeeded, 1 running, 3 queued\n");
  progress.set_progress(0.49);
  EXPECT_EQ(log.Update(progress, start + absl::Seconds(59)), "");
  EXPECT_THAT(log.Update(progress, start + absl::Seconds(60)), HasSubstr("49%"));
  progress.set_progress(0.5);
  EXPECT_THAT(log.Update(progress, start + absl::Seconds(61)), HasSubstr("50%"));
  progress.mutable_sweep()->set_state(v1::SWEEP_STATE_CANCELLED);
  EXPECT_THAT(log.Update(progress, start + absl::Seconds(62)), HasSubstr("): cancelled; "));
}

TEST(ProgressLogTest, TellsOfAPauseAndOfTheDeviceThatIsMissing) {
  ProgressLog log;
  v1::WatchSweepResponse progress = Progress();
  log.Update(progress, absl::UnixEpoch());
  progress.mutable_sweep()->set_state(v1::SWEEP_STATE_PAUSED);
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()),
              testing::AllOf(HasSubstr("42%, paused;"), HasSubstr("`fairsweep resume 3`")));
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()), "");
  progress.mutable_sweep()->set_state(v1::SWEEP_STATE_ACTIVE);
  progress.mutable_sweep()->set_device("cuda");
  progress.set_online_worker_count(0);
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()), HasSubstr("No cuda worker is online"));
}

TEST(ProgressLogTest, FollowsASweepThatGrows) {
  ProgressLog log;
  v1::WatchSweepResponse progress = Progress();
  v1::RunCounts& counts = *progress.mutable_sweep()->mutable_run_counts();
  counts = FromText<v1::RunCounts>("total: 6 succeeded: 6");
  progress.set_progress(1);
  progress.set_online_worker_count(0);
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()),
            "sweep 3 (学習): seeing whether more runs are needed; 6 succeeded\n");
  counts = FromText<v1::RunCounts>("total: 10 succeeded: 6 queued: 4");
  progress.set_progress(0.6);
  progress.set_online_worker_count(1);
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()),
            "sweep 3 (学習): 4 runs added\n"
            "sweep 3 (学習): 60%, about 3m05s left; 6 succeeded, 4 queued\n");
  progress.set_progress(0.7);
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()), HasSubstr("70%"));
}

TEST(ProgressLogTest, TellsOfEachTroubleOnce) {
  ProgressLog log;
  v1::WatchSweepResponse progress = Progress();
  log.Update(progress, absl::UnixEpoch());
  progress.set_online_worker_count(0);
  *progress.add_ended() = FromText<v1::Run>(R"pb(
    id: "0123456789abcdef"
    axes { key: "architecture" value: "wide" }
    state: RUN_STATE_FAILED
    error: "out of memory\nlog tail"
  )pb");
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()),
            "run 0123456789ab (wide seed 0) failed: out of memory\n"
            "No worker is online that can take its runs, so they wait for one.\n");
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()), "");

  progress.mutable_ended(0)->set_id("second");
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()), HasSubstr("run second"));
  progress.mutable_ended(0)->set_id("third");
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()), HasSubstr("are only counted"));
  progress.mutable_ended(0)->set_id("fourth");
  EXPECT_EQ(log.Update(progress, absl::UnixEpoch()), "");
  progress.mutable_ended(0)->set_error("no such file");
  EXPECT_THAT(log.Update(progress, absl::UnixEpoch()), HasSubstr("failed: no such file"));
}

}  // namespace
}  // namespace fairsweep
