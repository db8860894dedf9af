#include <csignal>

#include "server/store/reports.h"
#include "server/store/sweeps.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

constexpr const char* kFirstSweep = R"({"sweep": "1"})";

class StoredReports : public testing::Test {
 protected:
  // Waits until the first sweep is stored like this, and compares what is stored with GetReport.
  void ExpectStored(const std::string& state, int succeeded) const {
    Await([&] {
      return cluster.Sql("SELECT state || succeeded FROM monitoring.sweeps WHERE sweep_id = 1") ==
             absl::StrCat(state, succeeded);
    });
    const v1::GetReportResponse report = Must(cluster.Call(&Sweeps::GetReport, kFirstSweep));
    std::string verdicts;
    for (const v1::Verdict& verdict : report.verdicts()) verdicts += verdict.summary();
    EXPECT_EQ(cluster.Sql("SELECT string_agg(summary, '' ORDER BY verdict_index) FROM "
                          "monitoring.verdicts WHERE sweep_id = 1"),
              verdicts);
    std::string findings;
    for (const v1::Finding& finding : report.findings()) findings += finding.message();
    EXPECT_EQ(cluster.Sql("SELECT string_agg(message, '' ORDER BY finding_index) FROM "
                          "monitoring.findings WHERE sweep_id = 1"),
              findings);
    if (!report.cells(0).has_mean()) return;
    EXPECT_EQ(std::stod(cluster.Sql(
                  "SELECT mean FROM monitoring.cells WHERE (sweep_id, cell_index) = (1, 0)")),
              report.cells(0).mean());
  }

  void Train(int count) {
    for (int i = 0; i < count; ++i) worker.Succeed(worker.ClaimOne(), loss += 0.125);
  }

  Cluster cluster{{"--lease", "1h"}};
  Puppet worker{cluster.connection()};
  double loss = 1;
};

TEST_F(StoredReports, FollowEveryChangeAndThenRest) {
  cluster.Submit(TinySpec({8, 12}, 2));
  Train(3);
  ExpectStored("active", 3);
  Train(1);
  ExpectStored("finished", 4);
  EXPECT_EQ(cluster.Sql("SELECT count(due_at) FROM reports"), "0");

  // The counts end as they were, and the results do not.
  Must(cluster.Call(&Sweeps::RerunRuns, R"({"sweep": "1", "filter": {"seeds": [0]}})"));
  Train(2);
  Await([&] { return cluster.Sql("SELECT count(due_at) FROM reports") == "0"; });
  ExpectStored("finished", 4);

  Must(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "1", "seed_count": 3})"));
  Must(cluster.Call(&Sweeps::PauseSweep, kFirstSweep));
  ExpectStored("paused", 4);
  cluster.Submit(TinySpec({8}, 3));
  Train(1);  // For another sweep, which shares the run.
  ExpectStored("paused", 5);
  Must(cluster.Call(&Sweeps::CancelSweep, kFirstSweep));
  ExpectStored("cancelled", 5);

  Must(cluster.Call(&Sweeps::DeleteSweep, kFirstSweep));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM report_verdicts WHERE sweep_id = 1"), "0");
}

TEST_F(StoredReports, CoverImportsWhateverTheirValues) {
  Must(cluster.Call(&Sweeps::ImportResults, R"({
    "spec": {"name": "old", "judging": {"metric": "F1", "goal": "GOAL_MAXIMIZE"}},
    "cells": [{"axes": {"architecture": "a"}}, {"axes": {"architecture": "b"}}],
    "runs": [{"cell_index": 0, "seed": 1, "state": "RUN_STATE_SUCCEEDED", "value": 0.1},
             {"cell_index": 0, "seed": 2, "state": "RUN_STATE_SUCCEEDED", "value": 1e-320},
             {"cell_index": 1, "seed": 1, "state": "RUN_STATE_SUCCEEDED", "value": 9e29},
             {"cell_index": 1, "seed": 3, "state": "RUN_STATE_SUCCEEDED", "value": 1.7e308},
             {"cell_index": 1, "seed": 2, "state": "RUN_STATE_SUCCEEDED", "value": -9e29}]})"));
  ExpectStored("finished", 4);
  EXPECT_EQ(cluster.Sql("SELECT goal || progress FROM monitoring.sweeps"), "maximize1");
}

TEST_F(StoredReports, PutOffASweepWhoseJudgingThrowsAndGoOnWithTheRest) {
  cluster.Submit(TinySpec({8, 12}, 2));
  Train(4);
  ExpectStored("finished", 4);
  // No submission gets this past its checks. The interval's quantile overflows.
  cluster.Sql(R"sql(
    UPDATE sweeps SET spec = jsonb_set(spec, '{judging,alpha}', '0');
    UPDATE reports SET due_at = now(), judged = false)sql");
  cluster.Submit(TinySpec({16}, 1));
  Await([&] { return cluster.Sql("SELECT state FROM reports WHERE sweep_id = 2") == "active"; });
  EXPECT_EQ(cluster.Sql("SELECT tries > 0 AND NOT judged FROM reports WHERE sweep_id = 1"), "t");
  EXPECT_FALSE(cluster.Call(&Sweeps::GetReport, kFirstSweep).ok());
  EXPECT_TRUE(cluster.Call(&Sweeps::GetSweep, kFirstSweep).ok());
}

TEST_F(StoredReports, AreStoredOnlyByTheLatestTurnAndOutliveItsServer) {
  cluster.Submit(TinySpec({8, 12}, 2));
  Train(4);
  cluster.server().Signal(SIGTERM);
  ASSERT_TRUE(cluster.server().Wait(absl::Minutes(1)));
  store::Database database(cluster.postgres().ConnectionString(), 1);
  const auto take = [&] {
    return Must(database.Write(
        [](store::Transaction& tx) -> absl::StatusOr<std::optional<store::ReportTurn>> {
          return store::TakeReportTurn(tx);
        }));
  };
  const auto change = [&] {
    Must(database.Write([](store::Transaction& tx) { return store::LockSweep(tx, "1"); }));
  };
  const auto end = [&](const store::ReportTurn& turn) {
    return Must(database.Write([&](store::Transaction& tx) -> absl::StatusOr<bool> {
      return store::EndReportTurn(tx, turn, store::LoadSweep(tx, 1), {}, std::nullopt,
                                  absl::Hours(1));
    }));
  };

  change();
  const store::ReportTurn voided = take().value();
  change();
  EXPECT_FALSE(end(voided));
  const store::ReportTurn slow = take().value();
  EXPECT_FALSE(take()) << "another server leaves it alone";
  cluster.Sql("UPDATE reports SET due_at = now()");
  ASSERT_TRUE(take());
  EXPECT_FALSE(end(slow));

  cluster.Sql("UPDATE reports SET due_at = now()");
  cluster.StartServer();
  Await([&] { return cluster.Sql("SELECT count(due_at) FROM reports") == "0"; });
  ExpectStored("finished", 4);
  EXPECT_FALSE(take());
}

}  // namespace
}  // namespace fairsweep
