#include <algorithm>
#include <future>
#include <set>

#include "common/base/crypto.h"
#include "common/rpc/blobs.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::ElementsAre;

constexpr int kStageOneSteps = 4;

// Runs of 8 steps, split in the middle.
v1::SweepSpec SplitSpec(std::string_view rates, int seeds = 1, std::string_view more = "") {
  return TinySpec({8}, seeds,
                  absl::StrCat(R"("grid": [
    {"name": "precision", "values": ["ternary"]}, {"name": "schedule", "values": ["50/50"]},
    {"name": "stage2_lr", "values": [)",
                               rates, "]}]", more.empty() ? "" : ",", more));
}

std::vector<int> SeedsOf(const std::vector<v1::Assignment>& assignments) {
  std::vector<int> seeds;
  seeds.reserve(assignments.size());
  for (const v1::Assignment& assignment : assignments) {
    seeds.push_back(json::parse(assignment.run_json())["seed"]);
  }
  std::ranges::sort(seeds);
  return seeds;
}

class StageOnes : public testing::Test {
 protected:
  // The checkpoint at the end of stage one, with points that go a step beyond it.
  v1::AttemptReport StageOne(int64_t attempt, std::string_view content = "state") const {
    Must(UploadBlob(cluster.connection(), content));
    v1::AttemptReport report;
    report.set_attempt_id(attempt);
    for (int step = 1; step <= kStageOneSteps + 1; ++step) {
      AddPoint(report, "train_loss", step, 1.0 / step);
    }
    report.mutable_checkpoint()->set_step(kStageOneSteps);
    (*report.mutable_checkpoint()->mutable_files())["all"].set_sha256(Sha256Hex(content));
    return report;
  }

  // Takes the next run through both stages, and says so in one report, as a short run does.
  void TrainOne(v1::AttemptState ending = v1::ATTEMPT_STATE_SUCCEEDED) const {
    v1::AttemptReport report = StageOne(worker.ClaimOne());
    AddPoint(report, "val_loss", 8, 1);
    report.mutable_ending()->set_state(ending);
    worker.Report({report});
  }

  std::string CountEntries() const { return cluster.Sql("SELECT count(*) FROM starts"); }

  Cluster cluster;
  Puppet worker{cluster.connection()};
};

TEST_F(StageOnes, ASiblingStartsFromTheCacheWithTheCurvesUpToIt) {
  cluster.Submit(SplitSpec("0.1, 0.2", 2));
  TrainOne(v1::ATTEMPT_STATE_DIVERGED);  // In stage two.
  const v1::Assignment sibling = worker.Claim(1, "again").at(0);
  EXPECT_EQ(sibling.resume_from().step(), kStageOneSteps);
  EXPECT_EQ(sibling.resume_from().files().at("all").sha256(), Sha256Hex("state"));
  EXPECT_EQ(worker.Claim(1, "again").at(0).resume_from().step(), kStageOneSteps);
  const auto curve =
      Must(cluster.Call(&Sweeps::ListMetrics, json{{"run", sibling.run_id()}}.dump()));
  std::vector<double> values;
  for (const v1::MetricPoint& point : curve.points()) values.push_back(point.value());
  EXPECT_THAT(values, ElementsAre(1, 1.0 / 2, 1.0 / 3, 1.0 / 4));
  EXPECT_FALSE(worker.Claim(1).at(0).has_resume_from()) << "another seed is no sibling";
}

TEST_F(StageOnes, OtherWorkGoesFirstButNoSlotIdles) {
  cluster.Submit(SplitSpec("0.1, 0.2, 0.3", 3));
  const std::vector<v1::Assignment> makers = worker.Claim(2);
  EXPECT_THAT(SeedsOf(makers), ElementsAre(0, 1));
  EXPECT_THAT(SeedsOf(worker.Claim(1)), ElementsAre(2));

  cluster.Submit(TinySpec({12}, 5));
  EXPECT_THAT(SeedsOf(worker.Claim(5)), ElementsAre(0, 1, 2, 3, 4)) << "the other sweep's";

  cluster.Submit(TinySpec({16}, 1, R"("scheduling": {"priority": -1})"));
  worker.Report({StageOne(makers[1].attempt_id())});
  for (const v1::Assignment& sibling : worker.Claim(2)) EXPECT_TRUE(sibling.has_resume_from());
  const std::vector<v1::Assignment> repeats = worker.Claim(4);
  EXPECT_EQ(repeats.size(), 4);
  for (const v1::Assignment& repeat : repeats) EXPECT_FALSE(repeat.has_resume_from());
  EXPECT_EQ(cluster.Runs("3").at(0).state(), v1::RUN_STATE_QUEUED) << "priority still comes first";
}

TEST_F(StageOnes, WorkersThatClaimAtOnceTrainDifferentOnes) {
  constexpr int kWorkers = 6;
  cluster.Submit(SplitSpec("0.1, 0.2, 0.3", 10 * kWorkers));
  std::vector<std::future<std::vector<v1::Assignment>>> claims;
  claims.reserve(kWorkers);
  for (int i = 0; i < kWorkers; ++i) {
    claims.push_back(std::async(
        std::launch::async, [puppet = Puppet(cluster.connection())] { return puppet.Claim(2); }));
  }
  std::set<int> seeds;
  for (auto& claim : claims) {
    for (const int seed : SeedsOf(claim.get())) seeds.insert(seed);
  }
  EXPECT_EQ(seeds.size(), 2 * kWorkers);
}

TEST_F(StageOnes, ASiblingTakesOverFromOneThatDivergedInStageOne) {
  cluster.Submit(SplitSpec("0.1, 0.2", 2));
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_DIVERGED);
  const std::vector<v1::Assignment> next = worker.Claim(1);
  EXPECT_THAT(SeedsOf(next), ElementsAre(0));
  EXPECT_FALSE(next.at(0).has_resume_from());
}

TEST_F(StageOnes, ServeOnlyTheirOwnKindOfDevice) {
  const Puppet gpu(cluster.connection(), 1, "cuda");
  cluster.Submit(SplitSpec("0.1"));
  TrainOne();
  cluster.Submit(SplitSpec("0.2", 1, R"("scheduling": {"device": "cuda"})"));
  EXPECT_FALSE(gpu.Claim(1).at(0).has_resume_from());
  cluster.Submit(SplitSpec("0.3", 1, R"("scheduling": {"device": "cpu"})"));
  EXPECT_TRUE(worker.Claim(1).at(0).has_resume_from());
}

TEST_F(StageOnes, OneThatMovedBetweenKindsOfDeviceIsNotCached) {
  const Puppet gpu(cluster.connection(), 1, "cuda");
  cluster.Submit(SplitSpec("0.1"));
  v1::AttemptReport early = StageOne(gpu.ClaimOne());
  early.mutable_checkpoint()->set_step(1);
  early.mutable_ending()->set_state(v1::ATTEMPT_STATE_RELEASED);
  gpu.Report({early});
  TrainOne();
  EXPECT_EQ(CountEntries(), "0");
}

TEST_F(StageOnes, ARunThatFailedDoesWithoutAndReplacesTheEntry) {
  cluster.Submit(SplitSpec("0.1, 0.2, 0.3"));
  TrainOne();
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_FAILED);
  const v1::Assignment retry = worker.Claim(1).at(0);
  EXPECT_FALSE(retry.has_resume_from());
  worker.Report({StageOne(retry.attempt_id(), "afresh")});
  EXPECT_EQ(worker.Claim(1).at(0).resume_from().files().at("all").sha256(), Sha256Hex("afresh"));
}

TEST_F(StageOnes, ARerunTrainsStageOneAgain) {
  cluster.Submit(SplitSpec("0.1"));
  TrainOne();
  EXPECT_EQ(CountEntries(), "1");
  Must(cluster.Call(&Sweeps::RerunRuns, R"({"sweep": "1", "filter": {"seeds": [0]}})"));
  EXPECT_FALSE(worker.Claim(1).at(0).has_resume_from());
}

TEST_F(StageOnes, AnEntryAndItsBlobsLastUntilNoSweepHasASibling) {
  cluster.Submit(SplitSpec("0.1"));
  TrainOne();
  cluster.Submit(SplitSpec("0.2"));
  Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "1"})"));
  cluster.StartServer({"--blob-grace", "1s"});
  Await([&] { return cluster.Sql("SELECT count(unused_since) FROM blobs") == "0"; });
  EXPECT_EQ(worker.Claim(1).at(0).resume_from().files_size(), 1);
  EXPECT_EQ(cluster.Runs("2").at(0).step(), kStageOneSteps);

  Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "2"})"));
  EXPECT_EQ(CountEntries(), "0");
  Await([&] { return cluster.Sql("SELECT count(*) FROM blobs") == "0"; });
}

}  // namespace
}  // namespace fairsweep
