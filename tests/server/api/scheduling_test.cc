#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

// The widths of the next runs that a worker with one slot trains.
std::vector<int> NextWidths(const Puppet& worker, int count) {
  std::vector<int> widths;
  while (std::ssize(widths) < count) {
    const v1::Assignment assignment = worker.Claim(1).at(0);
    widths.push_back(nlohmann::json::parse(assignment.run_json())["options"]["width"]);
    worker.Succeed(assignment.attempt_id(), 1);
  }
  return widths;
}

TEST(Scheduling, PriorityGoesFirstAndASmallSweepIsNotStuckBehindAHugeOne) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 500));
  cluster.Submit(TinySpec({12}, 2));
  cluster.Submit(TinySpec({16}, 2, R"("scheduling": {"priority": 1})"));
  EXPECT_THAT(NextWidths(Puppet(cluster.connection()), 7), ElementsAre(16, 16, 8, 12, 8, 12, 8));
}

TEST(Scheduling, SweepsOfOnePriorityGetEqualShares) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 50));
  worker.Claim(4);
  cluster.Submit(TinySpec({12}, 50));
  worker.Claim(8);
  const auto sweeps = Must(cluster.Call(&Sweeps::ListSweeps)).sweeps();
  EXPECT_EQ(sweeps[0].run_counts().running(), 6);
  EXPECT_EQ(sweeps[1].run_counts().running(), 6);
}

TEST(Scheduling, ASharedRunHasItsSweepsHighestPriorityAndLongestTimeout) {
  const Cluster cluster;
  cluster.Submit(TinySpec({12}, 1));
  cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"priority": -1, "timeout": "60s"})"));
  cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"priority": 1, "timeout": "5s"})"));
  const Puppet worker(cluster.connection());
  EXPECT_EQ(worker.Claim(1).at(0).timeout().seconds(), 60);
  EXPECT_FALSE(worker.Claim(1).at(0).has_timeout());
}

TEST(Scheduling, WorkAndResultsStayOnTheDeviceThatASweepAsksFor) {
  const Cluster cluster;
  const Puppet cpu(cluster.connection());
  const Puppet gpu(cluster.connection(), 1, "cuda");
  const v1::SweepSpec on_gpu = TinySpec({8}, 1, R"("scheduling": {"device": "cuda"})");
  cluster.Submit(on_gpu);
  EXPECT_THAT(cpu.Claim(1), IsEmpty());
  cluster.Submit(TinySpec({8}, 1));
  cpu.Succeed(cpu.ClaimOne(), 1);
  EXPECT_EQ(cluster.Runs("1")[0].state(), v1::RUN_STATE_QUEUED);
  gpu.Succeed(gpu.ClaimOne(), 2);
  EXPECT_EQ(cluster.Runs("1")[0].value(), 2);
  EXPECT_EQ(cluster.Runs("2")[0].value(), 1);
  cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"device": "cpu"})"));
  EXPECT_EQ(cluster.Runs("3")[0].value(), 1);
}

TEST(Scheduling, PausingHandsBackOnlyWhatNoOtherSweepWants) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 3));
  const int64_t shared = worker.ClaimOne();
  const int64_t alone = worker.ClaimOne();
  cluster.Submit(TinySpec({8}, 1));
  EXPECT_EQ(Must(cluster.Call(&Sweeps::PauseSweep, R"({"sweep": "1"})")).sweep().state(),
            v1::SWEEP_STATE_PAUSED);

  v1::RenewLeasesRequest renewal;
  renewal.set_worker_id(worker.handshake().worker_id());
  renewal.add_attempt_ids(shared);
  renewal.add_attempt_ids(alone);
  EXPECT_THAT(Must(cluster.connection().Call(&Workers::RenewLeases, renewal)).paused_attempt_ids(),
              ElementsAre(alone));
  worker.End(alone, v1::ATTEMPT_STATE_RELEASED);
  EXPECT_THAT(worker.Claim(5), IsEmpty());
  Must(cluster.Call(&Sweeps::ResumeSweep, R"({"sweep": "1"})"));
  EXPECT_THAT(worker.Claim(5), SizeIs(2));
}

TEST(Scheduling, AWorkerThatFailsEverythingRestsUntilItSucceeds) {
  const Cluster cluster;
  const Puppet healthy(cluster.connection());
  const Puppet broken(cluster.connection());
  cluster.Submit(TinySpec({8}, 10));
  for (int i = 0; i < 3; ++i) broken.End(broken.ClaimOne(), v1::ATTEMPT_STATE_FAILED, "no device");
  const auto shown = [&] { return Must(cluster.Call(&Sweeps::ListWorkers)).workers(0); };
  EXPECT_EQ(shown().state(), v1::WORKER_STATE_UNHEALTHY);
  EXPECT_EQ(shown().error(), "no device");
  cluster.Sql("UPDATE workers SET failed_at = now() + interval '1 hour'");
  EXPECT_THAT(broken.Claim(1), IsEmpty());

  cluster.Sql("UPDATE workers SET failed_at = now() - interval '1 hour'");
  const v1::Assignment probe = broken.Claim(1).at(0);
  EXPECT_EQ(nlohmann::json::parse(probe.run_json())["seed"], 3);  // Not a run on its last try.
  broken.Succeed(probe.attempt_id(), 1);
  EXPECT_EQ(shown().state(), v1::WORKER_STATE_ONLINE);
}

TEST(Scheduling, AWorkerDoesNotRestLongForOthersThatCannotDoItsWork) {
  const Cluster cluster;
  const Puppet cpu(cluster.connection());
  const Puppet gpu(cluster.connection(), 1, "cuda");
  cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"device": "cuda"})"));
  cluster.Sql(
      "UPDATE workers SET quick_failures = 50, failed_at = now() - interval '5s' WHERE device_kind "
      "= 'cuda'");
  EXPECT_THAT(gpu.Claim(1), SizeIs(1));
}

TEST(Scheduling, NoRunIsTrainedWithOtherArithmeticThanItsHashSays) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  cluster.Sql("UPDATE runs SET numerics_version = 0");
  EXPECT_THAT(Puppet(cluster.connection()).Claim(1), IsEmpty());
  EXPECT_THAT(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "1", "seed_count": 2})").status(),
              IsError(absl::StatusCode::kFailedPrecondition, "submit its file again"));
}

}  // namespace
}  // namespace fairsweep
