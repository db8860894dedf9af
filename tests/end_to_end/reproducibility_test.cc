#include <map>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

TEST(Reproducibility, ResultsDoNotDependOnSlotsOrOnWhatRanBefore) {
  const auto results = [](const char* slots, std::string_view order) {
    Cluster cluster;
    cluster.StartWorker({"--slots", slots});
    cluster.Json({"run", WriteSweep(cluster.folder(), absl::StrCat(R"(
architectures:
  plain: {family: transformer, layers: 2, width: 12}
  routed: {family: routed, layers: 2, width: 10}
  gated: {family: gated_ssm, layers: 2, width: 9}
)",
                                                                   order))});
    std::map<std::string, double> values;
    for (const v1::Run& run : cluster.Runs("tiny")) {
      EXPECT_TRUE(run.has_value());
      values[run.id()] = run.value();
    }
    return values;
  };
  const auto serial = results(
      "1", "seeds: [0, 1]\ngrid: {precision: [fp32, bf16, ternary], schedule: [scratch, 50/50]}");
  EXPECT_EQ(serial.size(), 24);
  EXPECT_EQ(
      serial,
      results(
          "3",
          "seeds: [1, 0]\ngrid: {schedule: [50/50, scratch], precision: [ternary, bf16, fp32]}"));
}

TEST(Reproducibility, AWiderGridTrainsOnlyTheNewRuns) {
  Cluster cluster;
  cluster.StartWorker();
  const auto narrow = cluster.Json({"run", WriteSweep(cluster.folder(), "grid: {lr: 1e-3}")});
  const std::string wider = WriteSweep(cluster.folder(), "name: wider\ngrid: {lr: [0.001, 0.01]}");
  const auto plan = cluster.Json({"plan", wider});
  EXPECT_EQ(plan["run_count"], 12);
  EXPECT_EQ(plan["reused_run_count"], 6);
  EXPECT_EQ(cluster.Json({"run", wider})["cells"][0]["values"], narrow["cells"][0]["values"]);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM attempts"), "12");
}

}  // namespace
}  // namespace fairsweep
