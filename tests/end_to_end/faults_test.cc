// What goes wrong for people who run sweeps, tried on the real programs.

#include <future>
#include <set>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Faults, TwoSpellingsOfOneRateAreOneCell) {
  const Cluster cluster;
  const std::string file = WriteSweep(cluster.folder(), R"(
architectures: {plain: {family: transformer, layers: 1, width: 8}}
grid: {lr: [1e-4, 0.0001, 3e-3]})");
  const json plan = cluster.Json({"plan", file});
  ASSERT_EQ(plan["cells"].size(), 2);
  EXPECT_EQ(plan["cells"][0]["axes"]["lr"], "1e-4");
  EXPECT_EQ(plan["cells"][1]["axes"]["lr"], "3e-3");
  const ProcessResult submitted = cluster.Run({"submit", file});
  EXPECT_THAT(submitted.out + submitted.err, HasSubstr("repeats the value 1e-4"));
  EXPECT_EQ(cluster.Sql("SELECT jsonb_typeof(config->'recipe'->'lr') FROM cells"), "number");
}

TEST(Faults, EightWorkersStartingAtOnceRunEachOfEightSeedsOnce) {
  Cluster cluster;
  cluster.Json({"submit", WriteSweep(cluster.folder(), R"(
architectures: {plain: {family: transformer, layers: 1, width: 8}}
seeds: 8)")});
  for (int i = 0; i < 8; ++i) cluster.StartWorker();
  cluster.Json({"watch", "tiny"});
  std::set<double> values;
  for (const v1::Run& run : cluster.Runs("tiny")) {
    EXPECT_EQ(run.state(), v1::RUN_STATE_SUCCEEDED);
    EXPECT_EQ(run.attempt_count(), 1);
    values.insert(run.value());
  }
  EXPECT_EQ(values.size(), 8);
}

TEST(Faults, ADivergedSeedNeverRanksAndTheVerdictTellsOfIt) {
  Cluster cluster;
  cluster.StartWorker(
      {"--trainer", cluster.TamperingTrainer(
                        R"(sed '/"seed":1[,}]/{/"routed"/s/"lr":[^,]*/"lr":1e30/}' <<<"$run")")});
  const json report = cluster.Json({"run", WriteSweep(cluster.folder(), "")});

  const std::vector<v1::Run> runs = cluster.Runs("tiny");
  EXPECT_EQ(runs[4].state(), v1::RUN_STATE_DIVERGED);
  EXPECT_EQ(runs[4].attempt_count(), 1);
  EXPECT_FALSE(runs[4].has_value());
  EXPECT_EQ(report["cells"][1]["n"], 2);
  EXPECT_DOUBLE_EQ(report["cells"][1]["mean"], (runs[3].value() + runs[5].value()) / 2);
  EXPECT_NE(report["verdicts"][0]["outcome"], "OUTCOME_BETTER");
  EXPECT_THAT(cluster.Run({"report", "tiny"}).out, HasSubstr("routed: 1 of 3 seeds diverged"));
}

TEST(Faults, TwoRerunsAtOnceMakeOneNewAttemptOfEachFailedRun) {
  Cluster cluster;
  const auto fault = cluster.folder().Write("fault", "");
  cluster.StartWorker({"--trainer", cluster.TamperingTrainer(R"(
    if [ -e "$here/fault" ]; then run=$(sed '/"seed":2[,}]/s/"path":"/&\/gone/' <<<"$run"); fi
    printf '%s\n' "$run")")});
  const json report = cluster.Json({"run", WriteSweep(cluster.folder(), "")}, 1);
  EXPECT_TRUE(report["verdicts"][0]["provisional"]);
  const json failed = cluster.Json({"runs", "tiny", "--state", "failed"})["runs"];
  ASSERT_EQ(failed.size(), 2);
  EXPECT_THAT(failed[0]["error"].get<std::string>(), HasSubstr("/gone"));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM attempts"), "8");

  remove(fault);
  const auto rerun = [&] {
    return cluster.Json({"rerun", "tiny", "--failed"})["rerun_count"].get<int>();
  };
  auto other = std::async(std::launch::async, rerun);
  EXPECT_EQ(rerun() + other.get(), 2);
  EXPECT_EQ(cluster.Json({"watch", "tiny"})["sweep"]["run_counts"]["succeeded"], 6);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM attempts"), "10");
  const auto history =
      Must(cluster.Call(&Sweeps::GetRun, json{{"run", failed[0]["id"]}}.dump())).attempts();
  ASSERT_EQ(history.size(), 3);
  EXPECT_EQ(history[0].state(), v1::ATTEMPT_STATE_FAILED);
  EXPECT_EQ(history[1].state(), v1::ATTEMPT_STATE_FAILED);
  EXPECT_EQ(history[2].state(), v1::ATTEMPT_STATE_SUCCEEDED);
}

}  // namespace
}  // namespace fairsweep
