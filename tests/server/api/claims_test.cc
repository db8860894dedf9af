#include <cmath>
#include <future>
#include <set>

#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(Claiming, EveryCellsFirstSeedGoesBeforeAnySecond) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 2));
  const Puppet worker(cluster.connection());
  std::vector<std::pair<int, int>> order;
  for (int i = 0; i < 4; ++i) {
    const auto run = nlohmann::json::parse(worker.Claim(1).at(0).run_json());
    order.emplace_back(run["seed"], run["options"]["width"]);
  }
  EXPECT_THAT(order,
              ElementsAre(std::pair(0, 8), std::pair(0, 12), std::pair(1, 8), std::pair(1, 12)));
  EXPECT_THAT(worker.Claim(1), IsEmpty());
}

TEST(Claiming, RacingWorkersNeverShareARun) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 50));
  cluster.Submit(TinySpec({12, 16}, 50));
  std::vector<std::future<std::vector<std::string>>> workers(8);
  for (auto& future : workers) {
    future = std::async(std::launch::async, [&] {
      const Puppet worker(cluster.connection());
      std::vector<std::string> runs;
      for (auto batch = worker.Claim(3); !batch.empty(); batch = worker.Claim(3)) {
        for (const v1::Assignment& assignment : batch) {
          runs.push_back(assignment.run_id());
          EXPECT_TRUE(worker.Succeed(assignment.attempt_id(), 2));
        }
      }
      return runs;
    });
  }
  std::multiset<std::string> claimed;
  for (auto& future : workers) {
    std::ranges::copy(future.get(), std::inserter(claimed, claimed.end()));
  }
  EXPECT_EQ(claimed.size(), 150);
  EXPECT_EQ(std::set(claimed.begin(), claimed.end()).size(), 150);
  EXPECT_EQ(cluster.Sql("SELECT count(value) FROM results"), "200");
}

TEST(Claiming, ARepeatedClaimOrReportChangesNothing) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 3));
  const Puppet worker(cluster.connection());
  const int64_t attempt = worker.Claim(1, "first").at(0).attempt_id();
  EXPECT_EQ(worker.Claim(1, "first").at(0).attempt_id(), attempt);
  EXPECT_TRUE(worker.Succeed(attempt, 2));
  EXPECT_TRUE(worker.Succeed(attempt, 3));
  EXPECT_EQ(cluster.Runs("test").at(0).value(), 2);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM attempts"), "1");
}

TEST(Claiming, AWaitingClaimGetsWorkThatArrivesLater) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  v1::ClaimRunsRequest request;
  Must(FromJson(R"({"request_id": "a", "free_slots": [3], "wait": "9s"})", request));
  request.set_worker_id(worker.handshake().worker_id());
  auto claim = std::async(std::launch::async,
                          [&] { return cluster.connection().Call(&Workers::ClaimRuns, request); });
  cluster.Submit(TinySpec({8}, 1));
  EXPECT_EQ(Must(claim.get()).assignments().at(0).slot(), 3);
}

TEST(Retries, AFailureGetsOneMoreTryOnAnotherWorker) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  const Puppet first(cluster.connection());
  const Puppet second(cluster.connection());
  EXPECT_TRUE(first.End(first.ClaimOne(), v1::ATTEMPT_STATE_FAILED, "broken"));
  EXPECT_THAT(first.Claim(1), IsEmpty());
  EXPECT_TRUE(second.End(second.ClaimOne(), v1::ATTEMPT_STATE_FAILED, "broken again"));
  const v1::Run run = cluster.Runs("test").at(0);
  EXPECT_EQ(run.state(), v1::RUN_STATE_FAILED);
  EXPECT_EQ(run.attempt_count(), 2);
  EXPECT_EQ(run.error(), "broken again");
}

TEST(Retries, ASuccessWithoutAFiniteResultIsNone) {
  const Cluster cluster({"--retries", "0"});
  cluster.Submit(TinySpec({8}, 2));
  const Puppet worker(cluster.connection());
  EXPECT_TRUE(worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_SUCCEEDED));
  EXPECT_TRUE(worker.Succeed(worker.ClaimOne(), NAN));
  const std::vector<v1::Run> runs = cluster.Runs("test");
  EXPECT_THAT(runs[0].error(), HasSubstr("without reporting val_loss"));
  EXPECT_EQ(runs[0].state(), v1::RUN_STATE_FAILED);
  EXPECT_EQ(runs[1].state(), v1::RUN_STATE_DIVERGED);
  EXPECT_FALSE(runs[1].has_value());
}

TEST(Retries, AClosedSessionHandsItsRunsBackUncounted) {
  const Cluster cluster({"--retries", "0", "--lease-retries", "0"});
  cluster.Submit(TinySpec({8}, 2));
  const Puppet leaving(cluster.connection());
  ASSERT_THAT(leaving.Claim(2), SizeIs(2));
  leaving.Close();
  leaving.Close();
  EXPECT_THAT(Puppet(cluster.connection()).Claim(5), SizeIs(2));
}

TEST(Leases, AnExpiredAttemptIsRequeuedAndItsLateWritesRefused) {
  const Cluster cluster({"--lease", "2s"});
  cluster.Submit(TinySpec({8}, 2));
  const Puppet worker(cluster.connection());
  const int64_t renewed = worker.ClaimOne();
  const int64_t neglected = worker.ClaimOne();
  Await([&] {
    return !worker.Renew({renewed}) || cluster.Runs("test")[1].state() == v1::RUN_STATE_QUEUED;
  });
  EXPECT_TRUE(worker.Succeed(renewed, 1));

  const Puppet other(cluster.connection());
  const int64_t successor = other.ClaimOne();
  EXPECT_FALSE(worker.Renew({neglected}));
  EXPECT_FALSE(worker.Succeed(neglected, 9));
  EXPECT_FALSE(worker.Succeed(successor, 9));  // Not its attempt.
  EXPECT_TRUE(other.Succeed(successor, 2));
  EXPECT_EQ(cluster.Runs("test")[1].value(), 2);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM metric_points WHERE value = 9"), "0");
}

TEST(Handshake, OtherVersionsAreRefused) {
  const Cluster cluster;
  v1::OpenSessionRequest request = Puppet(cluster.connection()).handshake();
  request.set_numerics_version(request.numerics_version() + 1);
  EXPECT_THAT(cluster.connection().Call(&Workers::OpenSession, request).status(),
              IsError(absl::StatusCode::kFailedPrecondition, "upgrade the server"));
  request.set_protocol_version(1);
  EXPECT_THAT(cluster.connection().Call(&Workers::OpenSession, request).status(),
              IsError(absl::StatusCode::kFailedPrecondition, "upgrade the worker"));
}

}  // namespace
}  // namespace fairsweep
