#include <algorithm>
#include <random>
#include <ranges>

#include "common/base/crypto.h"
#include "common/rpc/blobs.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;

// A report with a point at each step from `first` to `last`, and a checkpoint that holds `content`.
v1::AttemptReport Progress(int64_t attempt, int first, int last, int checkpoint_step,
                           std::string_view content) {
  v1::AttemptReport report;
  report.set_attempt_id(attempt);
  for (int step = first; step <= last; ++step) {
    AddPoint(report, "train_loss", step, static_cast<double>(attempt));
  }
  report.mutable_checkpoint()->set_step(checkpoint_step);
  (*report.mutable_checkpoint()->mutable_files())["state/all"].set_sha256(Sha256Hex(content));
  return report;
}

TEST(Checkpoints, AResumedCurveHasNoGapAndNothingOfTheLostStretch) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 1));
  Must(UploadBlob(cluster.connection(), "two"));
  Must(UploadBlob(cluster.connection(), "one"));
  const int64_t first = worker.ClaimOne();
  worker.Report({Progress(first, 1, 4, 2, "two")});
  worker.Report({Progress(first, 1, 1, 1, "one")});  // Delayed, and older.
  worker.Report({Progress(first, 5, 5, 5, "never uploaded")});
  worker.End(first, v1::ATTEMPT_STATE_RELEASED);

  const v1::Assignment second = worker.Claim(1).at(0);
  EXPECT_EQ(second.resume_from().step(), 2);
  EXPECT_EQ(second.resume_from().files().at("state/all").sha256(), Sha256Hex("two"));
  EXPECT_EQ(cluster.Runs("test")[0].step(), 2);
  worker.Report({Progress(second.attempt_id(), 3, 3, 2, "two")});
  const std::string run = nlohmann::json{{"run", second.run_id()}}.dump();
  const auto points = Must(cluster.Call(&Sweeps::ListMetrics, run)).points();
  const auto values = points | std::views::transform(&v1::MetricPoint::value);
  EXPECT_THAT(std::vector(values.begin(), values.end()),
              ElementsAre(first, first, second.attempt_id()));
  EXPECT_EQ(Must(cluster.Call(&Sweeps::GetRun, run)).attempts(1).resumed_from_step(), 2);
}

TEST(Checkpoints, WorkFromAnotherKindOfDeviceServesOnlySweepsThatTakeAny) {
  const Cluster cluster;
  const Puppet cpu(cluster.connection());
  const Puppet gpu(cluster.connection(), 1, "cuda");
  cluster.Submit(TinySpec({8}, 1));
  Must(UploadBlob(cluster.connection(), "state"));
  const int64_t first = cpu.ClaimOne();
  cpu.Report({Progress(first, 1, 1, 1, "state")});
  cpu.End(first, v1::ATTEMPT_STATE_RELEASED);
  const v1::Assignment mixed = gpu.Claim(1).at(0);
  EXPECT_TRUE(mixed.has_resume_from());

  EXPECT_EQ(
      cluster.Submit(TinySpec({8}, 1, R"("scheduling": {"device": "cuda"})")).reused_run_count(),
      0);
  gpu.End(mixed.attempt_id(), v1::ATTEMPT_STATE_RELEASED);
  EXPECT_FALSE(gpu.Claim(1).at(0).has_resume_from());
}

TEST(Checkpoints, SetbacksCountFromTheLastProgressAndTakeNoCheckpoint) {
  const Cluster cluster({"--lease", "1s", "--lease-retries", "1"});
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 1));
  Must(UploadBlob(cluster.connection(), "state"));
  const auto resume = [&](int step) {
    const v1::Assignment assignment = worker.Claim(1, "", absl::Seconds(20)).at(0);
    EXPECT_EQ(assignment.resume_from().step(), step);
    return assignment.attempt_id();
  };
  // Three crashes and three lost leases, each a step further than the last.
  for (int step = 1; step <= 6; ++step) {
    const int64_t attempt = resume(step - 1);
    worker.Report({Progress(attempt, step, step, step, "state")});
    if (step <= 3) worker.End(attempt, v1::ATTEMPT_STATE_FAILED, "crash");
    Await([&] { return cluster.Runs("test")[0].state() != v1::RUN_STATE_RUNNING; });
  }
  for (int i = 0; i < 2; ++i) worker.End(resume(6), v1::ATTEMPT_STATE_FAILED, "no further");
  EXPECT_EQ(cluster.Runs("test")[0].state(), v1::RUN_STATE_FAILED);

  const auto rerun = [&](std::string_view more) {
    Must(cluster.Call(&Sweeps::RerunRuns,
                      absl::StrCat(R"({"sweep": "test", "filter": {"seeds": [0]})", more, "}")));
  };
  rerun("");
  resume(6);
  Must(cluster.Call(&Sweeps::CancelSweep, R"({"sweep": "test"})"));
  rerun("");
  resume(6);
  Must(cluster.Call(&Sweeps::CancelSweep, R"({"sweep": "test"})"));
  rerun(R"(, "fresh": true)");
  resume(0);
}

TEST(Checkpoints, APathCannotLeadOutOfItsFolder) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  for (const char* path : {"../x", "/x", "a/../../x", "a//b", "", "."}) {
    v1::ReportAttemptsRequest request;
    request.set_worker_id(worker.handshake().worker_id());
    (*request.add_reports()->mutable_checkpoint()->mutable_files())[path].set_sha256(Sha256Hex(""));
    EXPECT_THAT(cluster.connection().Call(&Workers::ReportAttempts, request).status(),
                IsError(absl::StatusCode::kInvalidArgument, "not a plain path"));
  }
}

TEST(Collection, AServerThatHasJustStartedFreesTheSpaceOfOldCheckpoints) {
  const Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 1));
  const int64_t attempt = worker.ClaimOne();
  constexpr int64_t kSize = 4 << 20;
  std::mt19937 random(1);
  for (int step = 1; step <= 5; ++step) {
    std::string content(kSize, '\0');
    std::ranges::generate(content, [&] { return static_cast<char>(random()); });
    Must(UploadBlob(cluster.connection(), content));
    worker.Report({Progress(attempt, step, step, step, content)});
  }
  Await([&] { return cluster.Sql("SELECT count(*) FROM blobs") == "2"; });
  Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "test"})"));
  Await([&] { return std::stoll(cluster.Sql("SELECT pg_table_size('blob_chunks')")) < kSize; });
}

TEST(Collection, BlobsGoOnceNothingRefersToThem) {
  Cluster cluster;
  const Puppet worker(cluster.connection());
  cluster.Submit(TinySpec({8}, 2));
  cluster.Submit(TinySpec({8}, 1));
  for (const char* content : {"a", "bb", "ccc", "stray"}) {
    Must(UploadBlob(cluster.connection(), content));
  }
  v1::AttemptReport shared = SuccessReport(worker.ClaimOne(), 1);
  shared.mutable_ending()->mutable_weights()->set_sha256(Sha256Hex("a"));
  const int64_t alone = worker.ClaimOne();
  worker.Report({shared, Progress(alone, 1, 1, 1, "bb")});
  worker.Report({Progress(alone, 2, 2, 2, "ccc")});

  cluster.StartServer({"--blob-grace", "1s"});
  const auto await_sizes = [&](std::string_view sizes) {
    Await([&] {
      return cluster.Sql(
                 "SELECT string_agg(size_bytes::text, ' ' ORDER BY size_bytes) FROM blobs") ==
                 sizes &&
             cluster.Sql("SELECT count(unused_since) FROM blobs") == "0";
    });
  };
  await_sizes("1 3 6000");
  EXPECT_EQ(Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "1"})")).deleted_run_count(), 1);
  EXPECT_FALSE(worker.Renew({alone}));
  await_sizes("1 6000");
  EXPECT_EQ(cluster.Runs("2").at(0).value(), 1);
  Must(cluster.Call(&Sweeps::DeleteSweep, R"({"sweep": "2"})"));
  await_sizes("");
  for (const char* table : {"runs", "attempts", "metric_points", "latest_metrics", "blob_chunks"}) {
    EXPECT_EQ(cluster.Sql(absl::StrCat("SELECT count(*) FROM ", table)), "0") << table;
  }
}

}  // namespace
}  // namespace fairsweep
