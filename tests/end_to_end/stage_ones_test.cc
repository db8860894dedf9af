#include <algorithm>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

// Runs of 20 steps, 18 of them in stage one.
void Train(const Cluster& cluster, std::string_view rates, std::string_view more = "") {
  cluster.Json({"run", WriteSweep(cluster.folder(), absl::StrCat(R"(
architectures: {gated: {family: gated_ssm, layers: 1, width: 8}}
recipe: {budget: 1280, context: 16, batch: 4, precision: ternary, schedule: 90/10}
seeds: 1
grid: {stage2_lr: [)",
                                                                 rates, "]}\n", more))});
}

// A digest of each run's weights and of all its points, but for those that are times.
std::string Results(const Cluster& cluster) {
  return cluster.Sql(R"sql(
    SELECT string_agg(DISTINCT concat_ws(' ', r.hash, b.sha256, points), E'\n')
    FROM attempts a JOIN runs r ON r.id = a.run_id
    JOIN weights w ON w.attempt_id = a.id JOIN blobs b ON b.id = w.blob_id
    CROSS JOIN LATERAL (
      SELECT md5(string_agg(concat_ws(' ', name, step, float8send(value)), ' ' ORDER BY name, step))
      FROM metric_points
      WHERE attempt_id = a.id AND name NOT IN ('train_seconds', 'cpu_seconds', 'tokens_per_second')) digest(points))sql");
}

// By the trainer's own word on where it started.
int StepsTrained(const Cluster& cluster) {
  return std::stoi(cluster.Sql(R"sql(
    SELECT 20 * (SELECT count(*) FROM attempts) - 18 * count(*)
    FROM log_lines WHERE text = 'resumed from the checkpoint of step 18')sql"));
}

std::string ResultsAlone() {
  Cluster cluster;
  cluster.StartWorker();
  for (const char* rate : {"1e-3", "1e-2", "1e-1"}) {
    Train(cluster, rate);
    cluster.Sql("DELETE FROM starts");
  }
  EXPECT_EQ(StepsTrained(cluster), 60);
  std::string results = Results(cluster);
  EXPECT_EQ(std::ranges::count(results, '\n'), 2) << results;
  return results;
}

TEST(StageOne, IsTrainedOnceWithTheResultsOfTrainingEachAlone) {
  const std::string alone = ResultsAlone();
  for (const char* every : {"5m", "0s"}) {
    SCOPED_TRACE(every);
    Cluster cluster;
    cluster.StartWorker({"--checkpoint-every", every});
    Train(cluster, "1e-3, 1e-2");
    Train(cluster, "1e-1");
    EXPECT_EQ(StepsTrained(cluster), 18 + 3 * 2);
    EXPECT_EQ(Results(cluster), alone);

    cluster.Json({"rerun", "1", "--state", "succeeded"});
    cluster.Json({"watch", "1"});
    EXPECT_EQ(StepsTrained(cluster), 2 * 18 + 5 * 2);
    EXPECT_EQ(Results(cluster), alone);
  }
}

TEST(StageOne, ADamagedEntryOnlyCostsTime) {
  const std::string alone = ResultsAlone();
  Cluster cluster;
  cluster.StartWorker();
  Train(cluster, "1e-3");
  // One that the trainer refuses when it has read the weights, and one that cannot be downloaded.
  cluster.Sql("DELETE FROM start_files WHERE path = 'optimizer.safetensors'");
  Train(cluster, "1e-2");
  cluster.Sql(R"sql(
    UPDATE blob_chunks SET data = 'rot'
    WHERE blob_id = (SELECT blob_id FROM start_files WHERE path = 'state.json'))sql");
  Train(cluster, "1e-1");
  EXPECT_EQ(StepsTrained(cluster), 60);
  EXPECT_EQ(Results(cluster), alone);

  Train(cluster, "3e-3");
  EXPECT_EQ(StepsTrained(cluster), 62) << "the entry has been replaced";
}

TEST(StageOne, ServesTheRatesThatBracketingAdds) {
  Cluster cluster;
  cluster.StartWorker();
  Train(cluster, "1e-5, 1e-4", "bracket: true");
  const int runs = std::stoi(cluster.Sql("SELECT count(*) FROM runs"));
  const int stage_ones = std::stoi(cluster.Sql("SELECT count(DISTINCT start_hash) FROM runs"));
  EXPECT_GT(runs, 2 * stage_ones);
  EXPECT_EQ(StepsTrained(cluster), 18 * stage_ones + 2 * runs);
}

}  // namespace
}  // namespace fairsweep
