#include "absl/strings/str_replace.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"

namespace fairsweep {
namespace {

constexpr std::string_view kImport = R"({
  "spec": {"name": "old", "judging": {"metric": "F1", "goal": "GOAL_MAXIMIZE"},
           "grid": [{"name": "precision"}], "recipe": {"note": "kept"}},
  "cells": [{"axes": {"architecture": "a", "precision": "16"}},
            {"axes": {"architecture": "b", "precision": "16"}}],
  "runs": [
    {"cell_index": 0, "seed": 7, "state": "RUN_STATE_SUCCEEDED", "value": 0.50},
    {"cell_index": 1, "seed": 7, "state": "RUN_STATE_SUCCEEDED", "value": 0.90},
    {"cell_index": 0, "seed": 3, "state": "RUN_STATE_SUCCEEDED", "value": 0.51},
    {"cell_index": 1, "seed": 3, "state": "RUN_STATE_SUCCEEDED", "value": 0.91,
     "metrics": {"train_seconds": 5, "huge": 1e308, "odd": "NaN"}},
    {"cell_index": 1, "seed": 4, "state": "RUN_STATE_FAILED", "error": "crashed"},
    {"cell_index": 1, "seed": 5, "state": "RUN_STATE_RUNNING"}]})";

TEST(Imports, ReadLikeAnyOtherSweepButTrainNothing) {
  const Cluster cluster;
  const v1::Sweep sweep = Must(cluster.Call(&Sweeps::ImportResults, kImport)).sweep();
  EXPECT_TRUE(sweep.imported());
  EXPECT_EQ(sweep.run_counts().succeeded(), 4);
  EXPECT_EQ(sweep.run_counts().cancelled(), 1);

  const v1::GetReportResponse report =
      Must(cluster.Call(&Sweeps::GetReport, R"({"sweep": "old"})"));
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_TRUE(report.verdicts(0).provisional());
  EXPECT_EQ(report.cells(1).metrics().at("train_seconds").mean(), 5);
  const std::vector<v1::Run> runs = cluster.Runs("old");
  EXPECT_EQ(runs[1].seed(), 3);
  EXPECT_EQ(runs[1].value(), 0.51);
  EXPECT_EQ(cluster.Json({"runs", "old", "--where", "precision=16"})["runs"].size(), 6);
  const std::string failed = nlohmann::json{{"run", runs[4].id()}}.dump();
  EXPECT_EQ(Must(cluster.Call(&Sweeps::GetRun, failed)).attempts(0).error(), "crashed");

  const auto refused = IsError(absl::StatusCode::kFailedPrecondition, "imported");
  EXPECT_THAT(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "old", "seed_count": 9})").status(),
              refused);
  EXPECT_THAT(
      cluster.Call(&Sweeps::RerunRuns, R"({"sweep": "old", "filter": {"seeds": [4]}})").status(),
      refused);
  EXPECT_THAT(Puppet(cluster.connection()).Claim(1), testing::IsEmpty());
  EXPECT_EQ(Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "old"})")).deleted_run_count(), 6);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM metric_points"), "0");
}

TEST(Imports, ABadRequestIsRefusedWithItsCauseAndLeavesNothing) {
  const Cluster cluster;
  struct Case {
    const char* from;
    const char* to;
    const char* cause;
  };
  for (const Case& bad : std::initializer_list<Case>{
           {R"("metric": "F1")", R"("metric": "")", "metric"},
           {R"("name": "precision")", R"("name": "size")", "no axis 'precision'"},
           {R"("name": "precision")", R"("name": "family")", "taken"},
           {R"("architecture": "b")", R"("architecture": "a")", "repeats"},
           {R"("architecture": "b")", R"("architecture": "b\n")", "one line"},
           {"kept", R"(\u0000)", "NUL"},
           {R"("seed": 4)", R"("seed": 3)", "seed 3 twice"},
           {R"("cell_index": 0)", R"("cell_index": 2)", "no cell 2"},
           {"0.50", R"("Infinity")", "finite"},
           {"RUN_STATE_FAILED", "RUN_STATE_UNSPECIFIED", "state"}}) {
    EXPECT_THAT(
        cluster.Call(&Sweeps::ImportResults, absl::StrReplaceAll(kImport, {{bad.from, bad.to}}))
            .status(),
        IsError(absl::StatusCode::kInvalidArgument, bad.cause));
  }
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM sweeps"), "0");
}

}  // namespace
}  // namespace fairsweep
