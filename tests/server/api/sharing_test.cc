#include <cmath>

#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

TEST(Sharing, ASweepAdoptsFinishedRunningAndQueuedRuns) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 3));
  worker.Succeed(worker.ClaimOne(), 1);
  const int64_t running = worker.ClaimOne();

  const v1::CreateSweepResponse wider = cluster.Submit(TinySpec({8}, 4));
  EXPECT_EQ(wider.reused_run_count(), 3);
  EXPECT_EQ(wider.sweep().run_counts().succeeded(), 1);
  EXPECT_EQ(wider.sweep().run_counts().running(), 1);
  EXPECT_THAT(worker.Claim(10), SizeIs(2));
  worker.Succeed(running, 2);
  EXPECT_EQ(cluster.Runs("1")[1].value(), 2);
  EXPECT_EQ(cluster.Runs("2")[1].value(), 2);
  EXPECT_THAT(cluster.Runs(""), SizeIs(4));
}

TEST(Sharing, IdenticalCellsTrainOnce) {
  const Cluster cluster;
  v1::SweepSpec spec = TinySpec({8, 8}, 2);
  spec.mutable_architectures(1)->set_name("twin");
  EXPECT_EQ(cluster.Submit(spec).reused_run_count(), 2);
  const Puppet worker(cluster.connection());
  const auto claimed = worker.Claim(4);
  ASSERT_THAT(claimed, SizeIs(2));
  for (const v1::Assignment& assignment : claimed) worker.Succeed(assignment.attempt_id(), 1);
  EXPECT_EQ(
      Must(cluster.Call(&Sweeps::GetSweep, R"({"sweep": "1"})")).sweep().run_counts().succeeded(),
      4);
}

TEST(Sharing, AReplacementRepinsOneSweepAndCancellingItLosesNothing) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 1));
  cluster.Submit(TinySpec({8}, 1));
  worker.Succeed(worker.ClaimOne(), 1);
  const char* rerun = R"({"sweep": "2", "filter": {"seeds": [0]}, "replace": true})";

  EXPECT_EQ(Must(cluster.Call(&Sweeps::RerunRuns, rerun)).rerun_count(), 1);
  EXPECT_FALSE(cluster.Runs("2")[0].has_value());
  Must(cluster.Call(&Sweeps::CancelSweep, R"({"sweep": "2"})"));
  EXPECT_EQ(cluster.Runs("2")[0].value(), 1);

  Must(cluster.Call(&Sweeps::RerunRuns, rerun));
  worker.Succeed(worker.ClaimOne(), 2);
  EXPECT_EQ(cluster.Runs("1")[0].value(), 1);
  EXPECT_EQ(cluster.Runs("2")[0].value(), 2);
  EXPECT_THAT(cluster.Call(&Sweeps::RerunRuns, R"({"sweep": "2"})").status(),
              IsError(absl::StatusCode::kInvalidArgument, "say which"));
}

TEST(Sharing, EachSweepJudgesASharedRunByItsOwnMetric) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  const auto submit = [&](std::string_view metric) {
    cluster.Submit(TinySpec({8}, 1, absl::StrCat(R"("judging": {"metric": ")", metric, R"("})")));
  };
  // Three wait for the run, and three join it when it has ended.
  for (const bool has_ended : {false, true}) {
    for (const char* metric : {"train_seconds", "val_loss", "train_loss"}) submit(metric);
    if (has_ended) continue;
    v1::AttemptReport report = SuccessReport(worker.ClaimOne(), 2);
    AddPoint(report, "train_loss", 8, std::nan(""));
    worker.Report({report});
  }
  for (const int first : {1, 4}) {
    const v1::Run lacking = cluster.Runs(absl::StrCat(first))[0];
    EXPECT_EQ(lacking.state(), v1::RUN_STATE_FAILED);
    EXPECT_THAT(lacking.error(),
                testing::HasSubstr("without reporting train_seconds: it reported val_loss"));
    EXPECT_EQ(cluster.Runs(absl::StrCat(first + 1))[0].value(), 2);
    EXPECT_EQ(cluster.Runs(absl::StrCat(first + 2))[0].state(), v1::RUN_STATE_DIVERGED);
  }
  EXPECT_THAT(worker.Claim(1), IsEmpty());
}

TEST(Sharing, CancellingStopsOnlyWhatNoOtherSweepWants) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 3));
  const int64_t shared = worker.ClaimOne();
  const int64_t alone = worker.ClaimOne();
  cluster.Submit(TinySpec({8}, 1));

  const auto cancelled = Must(cluster.Call(&Sweeps::CancelSweep, R"({"sweep": "1"})"));
  EXPECT_EQ(cancelled.cancelled_run_count(), 3);
  EXPECT_EQ(cancelled.sweep().state(), v1::SWEEP_STATE_CANCELLED);
  EXPECT_THAT(worker.Claim(1), IsEmpty());
  EXPECT_FALSE(worker.Renew({alone}));
  EXPECT_TRUE(worker.Succeed(shared, 1));
  EXPECT_EQ(cluster.Runs("1")[0].state(), v1::RUN_STATE_CANCELLED);
  EXPECT_EQ(cluster.Runs("2")[0].value(), 1);
}

TEST(Sharing, ExtendingMakesTheRunsThatALargerSweepWould) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 2));
  const auto extended =
      Must(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "1", "seed_count": 5})"));
  EXPECT_EQ(extended.added_run_count(), 6);
  EXPECT_EQ(extended.sweep().run_counts().queued(), 10);
  EXPECT_EQ(cluster.Submit(TinySpec({8, 12}, 5)).reused_run_count(), 10);
}

TEST(Requests, ARepeatGetsTheFirstReply) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  v1::CreateSweepRequest request;
  request.set_request_id("once");
  *request.mutable_spec() = ShapesSpec();
  const auto create = [&] { return cluster.connection().Call(&Sweeps::CreateSweep, request); };
  const auto first = nlohmann::json::parse(ToJson(Must(create())));  // Maps have no order.
  EXPECT_EQ(nlohmann::json::parse(ToJson(Must(create()))), first);
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM sweeps"), "2");
  request.mutable_spec()->set_name("other");
  EXPECT_THAT(create().status(), IsError(absl::StatusCode::kAlreadyExists));
}

TEST(Requests, ValuesThatJsonCannotHoldAreRefused) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  google::protobuf::Value not_a_number;
  not_a_number.set_number_value(std::nan(""));
  for (const google::protobuf::Value& value : {not_a_number, google::protobuf::Value()}) {
    v1::RerunRunsRequest rerun;
    rerun.set_sweep("1");
    rerun.set_request_id("once");
    (*rerun.mutable_filter()->mutable_where()->mutable_fields())["architecture"] = value;
    EXPECT_THAT(cluster.connection().Call(&Sweeps::RerunRuns, rerun).status(),
                IsError(absl::StatusCode::kInvalidArgument));
    v1::CreateSweepRequest create;
    *create.mutable_spec() = TinySpec({8}, 1);
    (*create.mutable_spec()->mutable_recipe()->mutable_fields())["lr"] = value;
    EXPECT_THAT(cluster.connection().Call(&Sweeps::CreateSweep, create).status(),
                IsError(absl::StatusCode::kInvalidArgument));
  }
}

TEST(Requests, ARefusedSweepLeavesNothing) {
  const Cluster cluster;
  v1::CreateSweepRequest request;
  *request.mutable_spec() = TinySpec({8}, 1);
  EXPECT_THAT(cluster.connection().Call(&Sweeps::CreateSweep, request).status(),
              IsError(absl::StatusCode::kFailedPrecondition, "upload it first"));
  *request.mutable_spec() = TinySpec({10}, 1);
  EXPECT_THAT(cluster.connection().Call(&Sweeps::CreateSweep, request).status(),
              IsError(absl::StatusCode::kInvalidArgument, "architectures.w10.heads"));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM sweeps"), "0");
}

}  // namespace
}  // namespace fairsweep
