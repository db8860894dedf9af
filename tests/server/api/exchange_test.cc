// Claims that come with reports, and calls of several workers that share a transaction.

#include <future>
#include <vector>

#include "server/store/queue.h"
#include "server/store/workers.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

int SeedOf(const v1::Assignment& assignment) {
  return nlohmann::json::parse(assignment.run_json())["seed"];
}

// The seeds that each worker gets, when all ask for one run in one transaction.
std::vector<std::vector<int>> ClaimTogether(const Cluster& cluster,
                                            const std::vector<const Puppet*>& puppets) {
  std::vector<store::Caller> callers;
  callers.reserve(puppets.size());
  for (const Puppet* puppet : puppets) callers.push_back({puppet->handshake().worker_id(), "all"});
  std::vector<std::vector<int>> seeds;
  store::Database database(cluster.postgres().ConnectionString(), 1);
  Must(database.Write([&](store::Transaction& tx) {
    const std::vector<store::OpenWorker> workers = Must(store::FindCallers(tx, callers));
    std::vector<store::Claimant> claimants;
    claimants.reserve(workers.size());
    for (const store::OpenWorker& worker : workers) claimants.push_back({&worker, "all", {0}});
    store::TakeRuns(tx, claimants, 0);
    for (const store::Claimant& claimant : claimants) {
      seeds.emplace_back();
      for (const auto& given : claimant.taken.assignments) seeds.back().push_back(SeedOf(given));
    }
    return absl::OkStatus();
  }));
  return seeds;
}

TEST(Exchange, AReportBringsTheNextRunAndItsRepeatTheSameOne) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 3));
  const Puppet worker(cluster.connection());
  const std::vector reports = {SuccessReport(worker.ClaimOne(), 2)};
  const v1::Assignment next = worker.ReportAndClaim(reports, 1, "next").at(0);
  EXPECT_EQ(worker.ReportAndClaim(reports, 1, "next").at(0).attempt_id(), next.attempt_id());
  EXPECT_EQ(cluster.Runs("test").at(0).value(), 2);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM attempts"), "2");
}

TEST(Exchange, WorkersThatAskTogetherEachGetWhatTheyWouldAlone) {
  const Cluster cluster;
  const Puppet failer(cluster.connection());
  const Puppet other(cluster.connection());
  const Puppet gpu(cluster.connection(), 1, "cuda");
  cluster.Submit(TinySpec({8}, 2, R"("scheduling": {"device": "cpu"})"));
  const v1::Assignment failed = failer.Claim(1).at(0);
  failer.End(failed.attempt_id(), v1::ATTEMPT_STATE_FAILED, "broken");
  const auto seeds = ClaimTogether(cluster, {&gpu, &other, &failer});
  EXPECT_THAT(seeds,
              ElementsAre(IsEmpty(), ElementsAre(SeedOf(failed)), ElementsAre(SeedOf(failed) + 1)));
  EXPECT_EQ(ClaimTogether(cluster, {&gpu, &other, &failer}), seeds);
}

TEST(Exchange, ARunThatOneWorkerMustLeaveKeepsItsPriorityWithAnother) {
  const Cluster cluster;
  const Puppet failer(cluster.connection());
  const Puppet other(cluster.connection());
  cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"priority": 1})"));
  cluster.Submit(TinySpec({12}, 5));
  failer.End(failer.ClaimOne(), v1::ATTEMPT_STATE_FAILED, "broken");
  ClaimTogether(cluster, {&failer, &other});
  EXPECT_EQ(cluster.Runs("1").at(0).state(), v1::RUN_STATE_RUNNING);
}

TEST(Exchange, EachResultStaysWithItsRunAndABadCallFailsAlone) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 400));
  const auto drain = [&] {
    const Puppet worker(Connection(cluster.connection().address(), cluster.token()), 1);
    for (auto given = worker.Claim(1); !given.empty();) {
      given = worker.ReportAndClaim({SuccessReport(given[0].attempt_id(), SeedOf(given[0]))}, 1);
    }
  };
  const Puppet stranger(cluster.connection(), 1);
  std::vector<std::future<void>> workers(8);
  for (auto& worker : workers) worker = std::async(std::launch::async, drain);
  int64_t attempt = 0;
  Await([&] {
    v1::ClaimRunsRequest claim;
    Must(FromJson(R"({"request_id": "a", "free_slots": [5]})", claim));
    claim.set_worker_id(stranger.handshake().worker_id());
    EXPECT_TRUE(
        absl::IsInvalidArgument(cluster.connection().Call(&Workers::ClaimRuns, claim).status()));
    claim.set_worker_id("nobody");
    EXPECT_TRUE(absl::IsNotFound(cluster.connection().Call(&Workers::ClaimRuns, claim).status()));
    EXPECT_FALSE(stranger.Succeed(attempt += 7, -1));
    return cluster.Sql("SELECT count(*) FROM sweep_runs WHERE state = 'succeeded'") == "400";
  });
  for (auto& worker : workers) worker.get();
  for (const v1::Run& run : cluster.Runs("test")) {
    EXPECT_EQ(run.value(), run.seed());
    EXPECT_EQ(run.attempt_count(), 1);
  }
  EXPECT_LT(std::stoi(cluster.Sql("SELECT count(DISTINCT xmin::text) FROM attempts")), 400);
}

}  // namespace
}  // namespace fairsweep
