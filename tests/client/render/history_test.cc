#include <gtest/gtest.h>

#include "client/render/listings.h"
#include "tests/client/render/from_text.h"

namespace fairsweep {
namespace {

TEST(HistoryTest, ListsRunsWithShortIdsAndTheFirstLineOfAnError) {
  const auto list = FromText<v1::ListRunsResponse>(R"pb(
    runs {
      id: "0123456789abcdef"
      axes { key: "architecture" value: "wide" }
      state: RUN_STATE_SUCCEEDED
      attempt_count: 1
      value: 2.5
      tokens_per_second: 41234.6
    }
    runs {
      id: "fedcba9876543210"
      axes { key: "architecture" value: "wide" }
      seed: 1
      state: RUN_STATE_FAILED
      attempt_count: 2
      error: "\033[31mkilled\nlog tail"
    }
  )pb");
  EXPECT_EQ(RenderRuns(list),
            "run           architecture  seed  state      attempts   value  tokens/s  error\n"
            "0123456789ab  wide             0  succeeded         1  2.5000    41,235\n"
            "fedcba987654  wide             1  failed            2       -         -  "
            "\\x1b[31mkilled\n");
}

TEST(HistoryTest, SaysWhyAWorkerIsUnhealthy) {
  const auto list = FromText<v1::ListWorkersResponse>(R"pb(
    workers { name: "box" state: WORKER_STATE_UNHEALTHY error: "no driver\nlog tail" }
  )pb");
  EXPECT_EQ(RenderWorkers(list, absl::UnixEpoch()),
            "name  state      busy  last seen  error\n"
            "box   unhealthy  0/0   0s ago     no driver\n");
}

TEST(HistoryTest, PutsMetricsSideBySide) {
  const auto list = FromText<v1::ListMetricsResponse>(R"pb(
    points { name: "train_loss" step: 9 value: 3.5 }
    points { name: "train_loss" step: 10 value: nan }
    points { name: "val_loss" step: 10 value: inf }
  )pb");
  EXPECT_EQ(RenderMetrics(list),
            "step  train_loss  val_loss\n"
            "   9      3.5000         -\n"
            "  10         nan       inf\n");
}

TEST(HistoryTest, EscapesLogs) {
  EXPECT_EQ(RenderLogs(FromText<v1::ListLogsResponse>(R"pb(lines { text: "a\tb\033]0;x\r" })pb")),
            "a\tb\\x1b]0;x\\r\n");
}

TEST(HistoryTest, CountsAWorkersSlotsByDevice) {
  const auto list = FromText<v1::ListWorkersResponse>(R"pb(
    workers {
      name: "lab"
      state: WORKER_STATE_ONLINE
      busy_slot_count: 1
      version: "0.1.0"
      allows_commands: true
      has_shared_folder: true
      slots { kind: "cuda" name: "H100" }
      slots { kind: "cuda" name: "H100" }
      last_seen_time { seconds: 100 }
    }
  )pb");
  EXPECT_EQ(RenderWorkers(list, absl::FromUnixSeconds(103)),
            "name  state   busy  last seen  version  slots            offers\n"
            "lab   online  1/2   3s ago     0.1.0    2 x cuda (H100)  commands, shared folder\n");
}

TEST(CsvTest, KeepsTextAsTextAndNumbersExact) {
  const auto results = FromText<v1::SweepExport>(R"pb(
    sweep { name: "学習/é,\"x\"" metric: "val_loss" look_count: 2 }
    spec { judging { goal: GOAL_MINIMIZE } }
    cells {
      axes { key: "architecture" value: "=1+1<b>" }
      axes { key: "lr" value: "3e-4" }
      family: "routed"
      parameters: 60800
    }
    runs {
      id: "ab"
      axes { key: "architecture" value: "=1+1<b>" }
      axes { key: "lr" value: "3e-4" }
      state: RUN_STATE_SUCCEEDED
      attempt_count: 1
      value: -0.30000000000000004
      metrics { key: "lr" value: 3e-5 }
      last_step: 90
      best_value: -1
      best_step: 60
      replaced { state: RUN_STATE_DIVERGED }
    }
    runs { id: "cd" seed: 1 state: RUN_STATE_FAILED attempt_count: 2 error: "-oom\ntail" }
  )pb");
  EXPECT_EQ(RenderCsv(results),
            "sweep,run,architecture,lr,family,parameters,seed,state,attempt_count,metric,value,"
            "tokens_per_second,worker,error,last_lr,run_last_step,run_best_value,run_best_step,run_"
            "replaced,run_unlike,sweep_goal,"
            "sweep_look_count,sweep_design\r\n"
            "\"学習/é,\"\"x\"\"\",ab,'=1+1<b>,3e-4,routed,60800,0,succeeded,1,val_loss,"
            "-0.30000000000000004,,,,3e-5,90,-1,60,diverged,,minimize,2,"
            R"("{""judging"":{""goal"":""GOAL_MINIMIZE""},""seeds"":{}}")"
            "\r\n"
            "\"学習/"
            "é,\"\"x\"\"\",cd,,,routed,60800,1,failed,2,val_loss,,,,\"'-oom\ntail\",,,,,,,minimize,"
            "2,\r\n");
}

TEST(CsvTest, GivesNoTwoColumnsOneName) {
  const auto results = FromText<v1::SweepExport>(R"pb(
    cells {
      axes { key: "architecture" value: "a" }
      axes { key: "parameters" value: "60K" }
      axes { key: "value" value: "1" }
    }
  )pb");
  EXPECT_EQ(RenderCsv(results),
            "sweep,run,architecture,axis_parameters,axis_value,family,parameters,seed,state,"
            "attempt_count,metric,value,tokens_per_second,worker,error,run_last_step,run_best_"
            "value,run_best_step,run_replaced,run_unlike,sweep_goal,"
            "sweep_look_count,sweep_design\r\n");
}

}  // namespace
}  // namespace fairsweep
