#include <csignal>
#include <set>

#include "absl/strings/match.h"
#include "common/base/files.h"
#include "tests/monitoring/tools.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/scripts.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;

// Waits until the server shows all of these, whose names lack their common prefix.
void AwaitSeries(const Cluster& cluster, const Series& wanted) {
  Series whole;
  for (const auto& [name, value] : wanted) whole["fairsweep_server_" + name] = value;
  Series shown;
  PollUntil(
      [&] {
        shown = Scrape(cluster.metrics_url());
        return std::ranges::includes(shown, whole);
      },
      absl::Minutes(2));
  EXPECT_THAT(shown, IsSupersetOf(whole));
}

TEST(Metrics, TellOfTheQueueTheFleetAndEachEnding) {
  const Cluster cluster({"--lease", "1h"});
  cluster.Submit(TinySpec({8}, 9));
  const Puppet worker(cluster.connection(), 4);
  worker.Succeed(worker.ClaimOne(), 1);
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_DIVERGED);
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_FAILED);
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_FAILED);
  worker.End(worker.ClaimOne(), v1::ATTEMPT_STATE_FAILED);
  const Puppet leaving(cluster.connection());
  leaving.ClaimOne();
  leaving.Close();
  const Puppet vanishing(cluster.connection());
  vanishing.ClaimOne();
  cluster.Sql(R"sql(
    UPDATE workers SET lease = '1 ms' WHERE id = 3;
    UPDATE attempts SET lease_expires_at = now() WHERE worker_id = 3)sql");
  AwaitSeries(cluster, {{R"(attempts_total{outcome="lost"})", 1}});
  const Puppet gpus(cluster.connection(), 3, "cuda");
  ASSERT_EQ(gpus.Claim(2).size(), 2);
  cluster.Submit(TinySpec({12}, 7));
  Must(cluster.Call(&Sweeps::PauseSweep, R"({"sweep": "2"})"));
  EXPECT_FALSE(cluster.Call(&Sweeps::GetSweep, R"({"sweep": "none"})").ok());

  AwaitSeries(cluster, {{R"(attempts_total{outcome="succeeded"})", 1},
                        {R"(attempts_total{outcome="diverged"})", 1},
                        {R"(attempts_total{outcome="failed"})", 3},
                        {R"(attempts_total{outcome="released"})", 1},
                        {R"(runs_total{outcome="succeeded"})", 1},
                        {R"(runs_total{outcome="diverged"})", 1},
                        {R"(runs_total{outcome="failed"})", 1},
                        {R"(outstanding_runs{state="queued"})", 4},
                        {R"(outstanding_runs{state="running"})", 2},
                        {R"(outstanding_runs{state="paused"})", 7},
                        {R"(workers{state="online"})", 1},
                        {R"(workers{state="unhealthy"})", 1},
                        {R"(workers{state="lost"})", 1},
                        {R"(slots{device="cpu"})", 4},
                        {R"(slots{device="cuda"})", 3},
                        {R"(busy_slots{device="cpu"})", 0},
                        {R"(busy_slots{device="cuda"})", 2},
                        {"claim_duration_seconds_count", 8},
                        {R"(rpc_duration_seconds_count{method="ClaimRuns"})", 8},
                        {R"(rpcs_total{code="OK",method="UploadBlob"})", 1},
                        {R"(rpcs_total{code="NOT_FOUND",method="GetSweep"})", 1},
                        {R"(pool_max_connections{pool="main"})", 7},
                        {R"(pool_max_connections{pool="leases"})", 2}});
}

TEST(Metrics, ShowAFullPoolAndDropTheDatabasesFiguresWhileItIsAway) {
  const Cluster cluster({"--connections", "4"});
  {
    const Process lock = Must(Process::Start(
        {.arguments = {ToolPath("psql"), "--no-psqlrc", "-c", "BEGIN; LOCK sweeps, reports", "-f",
                       "-", cluster.postgres().ConnectionString()},
         .in = Stream::kPipe}));
    // The chores queue up behind the one that has the only connection.
    Await([&] {
      return Scrape(cluster.metrics_url())
                 .at(R"(fairsweep_server_pool_waiting_transactions{pool="main"})") > 1;
    });
    AwaitSeries(cluster, {{R"(pool_busy_connections{pool="main"})", 1}});
  }
  AwaitSeries(cluster, {{R"(pool_waiting_transactions{pool="main"})", 0}, {"database_up", 1}});
  EXPECT_GT(
      Scrape(cluster.metrics_url()).at(R"(fairsweep_server_pool_wait_seconds_total{pool="main"})"),
      0);

  Must(cluster.postgres().Stop());
  AwaitSeries(cluster, {{"database_up", 0}});
  EXPECT_THAT(Scrape(cluster.metrics_url()), Not(Contains(Key(testing::HasSubstr("outstanding")))));
  Must(cluster.postgres().Start());
  AwaitSeries(cluster, {{"database_up", 1}, {R"(outstanding_runs{state="queued"})", 0}});
}

TEST(Metrics, SeriesDoNotGrowWith5000RunsAnd100WorkerRestarts) {
  constexpr int kRestarts = 100;
  constexpr int kRunsPerLife = 50;
  Cluster cluster({"--lease", "1h"});
  const ScriptFolder scripts;
  const std::string trainer = scripts.WriteScript(
      "trainer",
      absl::StrCat(
          "[ $# -eq 0 ] || exec echo '",
          OutputOf({.arguments = {ProgramPath("fairsweep-trainer"), "--describe"}}), "'\n",
          R"(while read -r run; do echo '{"step": 8, "val_loss": 1}'; echo '{"done": true}'; done)"));
  const auto names = [](const std::string& url) {
    std::set<std::string> names;
    for (const auto& [name, value] : Scrape(url)) {
      // There is one for each method and code that has come up, of which a stop brings a few.
      if (!name.starts_with("fairsweep_server_rpcs_total")) names.insert(name);
    }
    return names;
  };
  AwaitSeries(cluster, {{"database_up", 1}});
  const std::set<std::string> of_new_server = names(cluster.metrics_url());
  std::set<std::string> of_first_worker;

  for (int life = 0; life < kRestarts; ++life) {
    v1::SweepSpec spec = TinySpec({4 * (life + 1)}, kRunsPerLife);
    spec.set_name(absl::StrCat("sweep ", life));
    cluster.Submit(spec);
    // The real daemon does a few of the runs; a puppet, which is quicker, does the rest.
    const Puppet puppet(cluster.connection(), kRunsPerLife);
    std::vector<v1::AttemptReport> reports;
    for (const v1::Assignment& run : puppet.Claim(kRunsPerLife - 2)) {
      reports.push_back(SuccessReport(run.attempt_id(), 1));
    }
    puppet.Report(reports);
    Process* worker = nullptr;
    const std::string url = StartWatchedWorker(cluster, {"--trainer", trainer}, &worker);
    Await([&] {
      return Scrape(url).at(R"(fairsweep_worker_attempts_total{outcome="succeeded"})") == 2;
    });
    if (life == 0) of_first_worker = names(url);
    ASSERT_EQ(names(url), of_first_worker);
    worker->Signal(SIGTERM);
    ASSERT_TRUE(worker->Wait(absl::Minutes(1)));
  }

  AwaitSeries(cluster, {{R"(runs_total{outcome="succeeded"})", kRestarts * kRunsPerLife}});
  EXPECT_EQ(names(cluster.metrics_url()), of_new_server);
  EXPECT_LT(Scrape(cluster.metrics_url()).size(), 600);
  EXPECT_LT(of_first_worker.size(), 100);
  // prometheus-cpp adds series about scrapes, from a registry that it keeps private.
  const auto is_named_well = testing::ContainsRegex("^(fairsweep_(server|worker)|exposer)_");
  EXPECT_THAT(of_new_server, testing::Each(is_named_well));
  EXPECT_THAT(of_first_worker, testing::Each(is_named_well));
}

class Promtool : public MonitoringTest {
 protected:
  void SetUp() override {
    MonitoringTest::SetUp();
    if (!IsSkipped() && !std::filesystem::exists(Tool("promtool"))) {
      GTEST_SKIP() << "needs the promtool that install_promtool.sh installs";
    }
  }
};

TEST_F(Promtool, AcceptsTheConfigurationAndPassesTheAlertsTests) {
  EXPECT_THAT(OutputOf({.arguments = {Tool("promtool"), "check", "config",
                                      SourcePath("deploy/prometheus/prometheus.yml")}}),
              testing::HasSubstr("6 rules found"));
  EXPECT_THAT(OutputOf({.arguments = {Tool("promtool"), "test", "rules",
                                      SourcePath("tests/monitoring/alerts_test.yml")}}),
              testing::HasSubstr("SUCCESS"));
}

TEST_F(Promtool, FindsNoFaultInTheServersOrTheWorkersMetrics) {
  Cluster cluster;
  AwaitSeries(cluster, {{"database_up", 1}});
  for (const std::string& url : {cluster.metrics_url(), StartWatchedWorker(cluster, {})}) {
    const std::filesystem::path scraped = cluster.folder().Write("scraped", Must(Fetch(url)));
    EXPECT_THAT(OutputOf({.arguments = {Tool("promtool"), "check", "metrics"}, .in = scraped}),
                IsEmpty());
  }
}

using FleetDashboard = MonitoringTest;

TEST_F(FleetDashboard, ShowsARealSweepThroughARealPrometheusAndCountsTwoServersQueueOnce) {
  Cluster cluster;
  const std::filesystem::path folder = cluster.folder().path();
  const Process second = Must(Process::Start(
      {.arguments = {ProgramPath("fairsweep-server"), "--database",
                     cluster.postgres().ConnectionString(), "--listen", "127.0.0.1:0",
                     "--metrics-listen", "127.0.0.1:0", "--ready-file", folder / "second"},
       .environment = {{"FAIRSWEEP_TOKEN", cluster.token()}}}));
  const std::string worker = StartWatchedWorker(cluster, {});
  Await([&] { return exists(folder / "second"); });
  const Process prometheus = Must(Process::Start(
      Python("tests/monitoring/serve_prometheus.py",
             {folder, "--server", cluster.metrics_url(), "--server",
              json::parse(Must(ReadFile(folder / "second")))["metrics_url"], "--worker", worker})));
  Await([&] { return exists(folder / "url"); });
  const std::string url = Must(ReadFile(folder / "url"));
  const auto await_result = [&](const std::string& query) {
    Await([&] {
      return absl::StrContains(Fetch(url + "/api/v1/query?query=" + query).value_or(""),
                               "\"value\"");
    });
  };
  await_result("count(fairsweep_server_database_up)==2");
  await_result("fairsweep_worker_slots");

  cluster.Submit(TinySpec({8}, 2));
  cluster.Submit(TinySpec({12}, 5, R"("scheduling": {"device": "cuda"})"));
  await_result("sum(fairsweep_server_runs_total)==2");
  await_result("sum(fairsweep_server_outstanding_runs)==10");
  await_result("fairsweep_worker_trained_tokens_total==1024");
  // Rates look back only a minute, which a loaded machine may have taken.
  int seeds = 2;
  json shown;
  Await([&] {
    shown = QueryDashboard({"fleet", url});
    const bool is_whole = std::ranges::all_of(shown.items(), [](const auto& panel) {
      return panel.key().starts_with("GPU") || std::ranges::none_of(panel.value(), &json::empty);
    });
    const double rate = shown["Tokens a second"][0].value("", 0.0);
    if (rate == 0) cluster.Submit(TinySpec({8}, ++seeds));
    return is_whole && rate > 0 && shown["Queued runs"][0][""] == 5;
  });
  EXPECT_EQ(shown.size(), 21);
  EXPECT_EQ(shown["Servers"][0][""], 2);
  EXPECT_EQ(shown["Slots"][0][""], 1);
  EXPECT_EQ(shown["Workers"][0]["online"], 1);

  const json rules = json::parse(Must(Fetch(url + "/api/v1/rules")))["data"]["groups"][0]["rules"];
  EXPECT_EQ(rules.size(), 6);
  for (const json& rule : rules) EXPECT_EQ(rule["health"], "ok") << rule;
}

}  // namespace
}  // namespace fairsweep
