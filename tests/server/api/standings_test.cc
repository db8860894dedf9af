// What live pages read: standings, stored reports, samples of curves, sorted runs and logs' ends.

#include <csignal>

#include "tests/support/await.h"
#include "tests/support/cluster.h"
#include "tests/support/must.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

class Standings : public testing::Test {
 protected:
  v1::Standing Standing() const {
    return Must(cluster.Call(&Sweeps::ListStandings, R"({"sweep": "1"})")).standings(0);
  }
  void AwaitJudged(int succeeded) const {
    Await([&] {
      const v1::Standing standing = Standing();
      return standing.has_headlines() &&
             standing.headlines().sweep().run_counts().succeeded() == succeeded;
    });
  }
  std::string Report(bool stored) const {
    return ToJson(Must(cluster.Call(&Sweeps::GetReport,
                                    nlohmann::json{{"sweep", "1"}, {"stored", stored}}.dump())));
  }
  // By cell: 1, 11, 21 and so on, and a hundredth more for each seed.
  void FinishAll() const {
    const auto claimed = worker.Claim(16);
    const auto cells = Standing().sweep().cell_count();
    for (int i = 0; i < std::ssize(claimed); ++i) {
      const int seed = i / cells;
      worker.Succeed(claimed[i].attempt_id(), 1 + 10 * (i % cells) + seed / 100.0);
    }
  }

  Cluster cluster;
  Puppet worker{cluster.connection()};
};

TEST_F(Standings, TheStoredReportIsTheFreshOneAndNeverThatOfAnotherRelease) {
  cluster.Submit(TinySpec({8, 12}, 3));
  FinishAll();
  AwaitJudged(6);
  EXPECT_EQ(nlohmann::json::parse(Report(true)), nlohmann::json::parse(Report(false)));
  const v1::Standing standing = Standing();
  EXPECT_EQ(standing.verdict_count(), 1);
  EXPECT_EQ(standing.headlines().verdicts(0).outcome(), v1::OUTCOME_WORSE);
  EXPECT_EQ(standing.headlines().cells(0).axes().at("architecture"), "w8");

  cluster.Sql("UPDATE report_copies SET release = 'older', whole = ''");
  EXPECT_FALSE(Standing().has_headlines());
  EXPECT_EQ(nlohmann::json::parse(Report(true)), nlohmann::json::parse(Report(false)));
  cluster.server().Signal(SIGTERM);
  cluster.server().Wait(absl::InfiniteDuration());
  cluster.StartServer();
  Await([&] { return cluster.Sql("SELECT release FROM report_copies") != "older"; });
}

TEST_F(Standings, AChangeVoidsTheStoredReportAtOnce) {
  cluster.Submit(TinySpec({8, 12}, 3));
  FinishAll();
  AwaitJudged(6);
  Must(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "1", "seed_count": 4})"));
  EXPECT_THAT(Report(true), testing::HasSubstr("[provisional"));
}

TEST_F(Standings, ProgressAllowsForTheSeedsThatAreLikelyToCome) {
  v1::SweepSpec spec = TinySpec({8, 12}, 3);
  spec.mutable_seeds()->mutable_range()->set_min(3);
  spec.mutable_seeds()->mutable_range()->set_max(20);
  cluster.Submit(spec);
  const auto claimed = worker.Claim(6);
  for (int i = 0; i < 5; ++i) worker.Succeed(claimed.at(i).attempt_id(), 1 + (i * 7 % 5) / 10.0);
  AwaitJudged(5);
  EXPECT_THAT(Standing().progress(), testing::AllOf(testing::Gt(5.0 / 40), testing::Lt(0.5)));
}

TEST_F(Standings, RunsAreSortedAcrossPagesWithThoseThatLackTheKeyLast) {
  cluster.Submit(TinySpec({8, 12}, 3, R"("grid": [{"name": "lr", "values": ["3e-4", "0.01"]}])"));
  const auto claimed = worker.Claim(3);
  for (int i = 0; const double value : {2.5, 10.0, -1.0}) {
    worker.Succeed(claimed.at(i++).attempt_id(), value);
  }
  const auto sorted = [&](const char* key, bool descending) {
    v1::ListRunsRequest request;
    request.set_sweep("1");
    request.set_page_size(5);
    request.mutable_order()->set_key(key);
    request.mutable_order()->set_descending(descending);
    std::vector<v1::Run> runs;
    do {
      const auto page = Must(cluster.connection().Call(&Sweeps::ListRuns, request));
      runs.insert(runs.end(), page.runs().begin(), page.runs().end());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    EXPECT_EQ(runs.size(), 12);
    return runs;
  };
  EXPECT_EQ(sorted("value", false).at(0).value(), -1);
  EXPECT_EQ(sorted("value", true).at(0).value(), 10);
  EXPECT_FALSE(sorted("value", true).at(3).has_value());
  EXPECT_EQ(sorted("axes.lr", false).at(5).axes().at("lr"), "3e-4");
  EXPECT_EQ(sorted("axes.lr", false).at(6).axes().at("lr"), "0.01");
  EXPECT_EQ(sorted("", true).at(0).id(), cluster.Runs("1").back().id());
  EXPECT_THAT(
      cluster.Call(&Sweeps::ListRuns, R"({"sweep": "1", "order": {"key": "1; --"}})").status(),
      IsError(absl::StatusCode::kInvalidArgument, "cannot be ordered"));
}

TEST_F(Standings, SamplesKeepAWindowsEndsAndLogsCanBeReadFromTheirs) {
  cluster.Submit(TinySpec({8}, 1));
  v1::AttemptReport report;
  report.set_attempt_id(worker.ClaimOne());
  for (int step = 1; step <= 1000; ++step) {
    AddPoint(report, "loss", step, -step);
    report.add_lines()->set_number(step);
  }
  ASSERT_TRUE(worker.Report({report}));
  const std::string run = cluster.Runs("1").at(0).id();
  const auto sample = [&](nlohmann::json window, int max_points) {
    window.update({{"run", run}, {"attempt", 1}});
    return Must(cluster.Call(
                    &Sweeps::SampleMetrics,
                    nlohmann::json{{"windows", {window}}, {"max_points", max_points}}.dump()))
        .samples(0);
  };
  EXPECT_THAT(sample({{"metric", "loss"}}, 4).steps(), testing::ElementsAre(1, 334, 667, 1000));
  EXPECT_THAT(sample({{"metric", "loss"}}, 2).values(), testing::ElementsAre(-1, -1000));
  EXPECT_THAT(sample({{"metric", "loss"}, {"from_step", 5}, {"to_step", 7}}, 100).steps(),
              testing::ElementsAre(5, 6, 7));
  EXPECT_THAT(sample({{"metric", "loss"}, {"from_step", 1000}}, 4).steps(),
              testing::ElementsAre(1000));
  EXPECT_THAT(sample({{"metric", "other"}}, 4).steps(), testing::IsEmpty());
  for (const int from : {-2, 999}) {
    const auto log = Must(cluster.Call(&Sweeps::ListLogs,
                                       nlohmann::json{{"run", run}, {"from_number", from}}.dump()));
    ASSERT_EQ(log.lines_size(), 2);
    EXPECT_EQ(log.lines(0).number(), 999);
  }
}

TEST_F(Standings, ACommandThatReportsNoStepIsAsFarAsItsTimeSays) {
  const Puppet runner(cluster.connection(), 2, "cpu", {.commands = true});
  cluster.Json(
      {"submit", cluster.folder().Write(
                     "sweep.yaml",
                     "name: own\nseeds: 2\narchitectures: {own: {command: [echo, '{seed}']}}")});
  runner.Claim(2);
  EXPECT_FALSE(cluster.Runs("1").at(1).has_progress());
  cluster.Sql(R"(
    UPDATE attempts SET started_at = now() - interval '1000 s';
    UPDATE attempts SET state = 'succeeded', ended_at = started_at + interval '4000 s' WHERE slot = 0;
    INSERT INTO latest_metrics VALUES ((SELECT id FROM attempts WHERE slot = 0), 'val_loss', 0, 1);
    UPDATE sweep_runs m SET state = 'succeeded', attempt_id = a.id FROM attempts a
    WHERE a.run_id = m.run_id AND slot = 0)");
  const v1::Run running =
      Must(cluster.Call(&Sweeps::ListRuns, R"({"sweep": "1", "filter": {"states": [2]}})")).runs(0);
  EXPECT_NEAR(running.progress(), 0.25, 0.1);
}

}  // namespace
}  // namespace fairsweep
