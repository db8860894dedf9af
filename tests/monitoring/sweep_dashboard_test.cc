#include <pqxx/pqxx>

#include "common/base/files.h"
#include "tests/monitoring/tools.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kName = R"(学習/é,"x" $__timeFrom() ${cells})";
constexpr const char* kArchitecture = "=1+1<b>'";
constexpr const char* kMetric = R"(it's "$__time(x)!")";

using Dashboards = MonitoringTest;

TEST_F(Dashboards, AreWhatTheirSourceBuilds) {
  const TempFolder folder;
  OutputOf(Python("deploy/grafana/source/build.py", {folder.path()}));
  for (const char* name : {"fleet.json", "sweep.json"}) {
    EXPECT_TRUE(Must(ReadFile(folder.path() / name)) ==
                Must(ReadFile(SourcePath("deploy/grafana/dashboards") / name)))
        << name << " is out of date; see deploy/grafana/source/build.py";
    const json link = json::parse(Must(ReadFile(folder.path() / name)))["links"].at(0);
    EXPECT_TRUE(link.value("placement", json()).is_null()) << "it would be hidden in a menu";
  }
}

TEST_F(Dashboards, ShowARealSweepToTheReadOnlyRoleWithUsersTextIntact) {
  Cluster cluster(
      {"--lease", "1h", "--retries", "0", "--grafana-url", "https://example.org/grafana/"});
  const std::string database = cluster.postgres().ConnectionString();
  MakeGrafanaRole(database);
  EXPECT_EQ(QueryDashboard({"sweep", database, "/d/fairsweep-sweep"})["State"], json::array())
      << "with no sweep yet";

  v1::SweepSpec spec = TinySpec({8, 12}, 4);
  spec.set_name(kName);
  spec.mutable_architectures(0)->set_name(kArchitecture);
  const std::string link = cluster.Submit(spec).dashboard_url();
  EXPECT_EQ(link, "https://example.org/grafana/d/fairsweep-sweep?var-sweep=1");
  EXPECT_EQ(QueryDashboard({"sweep", database, link})["variables"]["metric"].size(), 1)
      << "a placeholder, with no metric yet";
  // The first seed of one cell fails and that of the other stays in progress. The rest are trained.
  const Puppet puppet(cluster.connection());
  const std::vector<v1::Assignment> first_seeds = puppet.Claim(2);
  const bool in_order = json::parse(first_seeds[0].run_json())["options"]["width"] == 8;
  puppet.End(first_seeds[in_order ? 0 : 1].attempt_id(), v1::ATTEMPT_STATE_FAILED, "<img src=x>");
  v1::AttemptReport live;
  live.set_attempt_id(first_seeds[in_order ? 1 : 0].attempt_id());
  AddPoint(live, "train_loss", 1, std::nan(""));
  AddPoint(live, kMetric, 1, 0.5);
  AddPoint(live, kMetric, 4, 0.25);
  puppet.Report({live});
  cluster.StartWorker();
  Await([&] { return cluster.Sql("SELECT succeeded FROM monitoring.sweeps") == "6"; });
  cluster.Submit(TinySpec({16}, 1));

  const json shown = QueryDashboard({"sweep", database, link});
  const v1::GetReportResponse report = Must(cluster.Call(&Sweeps::GetReport, R"({"sweep": "1"})"));
  EXPECT_EQ(shown["variables"]["sweep"][absl::StrCat("1: ", kName)], "1");
  EXPECT_EQ(shown["State"][0]["state"], "active");
  EXPECT_EQ(shown["Progress"][0]["progress"], 1 - 4.0 / 64);
  EXPECT_GT(shown["Time left"][0]["seconds"], 0);
  EXPECT_EQ(shown["Runs"][0], json({{"queued", 0},
                                    {"running", 1},
                                    {"succeeded", 6},
                                    {"pruned", 0},
                                    {"diverged", 0},
                                    {"failed", 1},
                                    {"cancelled", 0}}));
  EXPECT_EQ(shown["Verdicts"].at(0)["Verdict"].get<std::string>(), report.verdicts(0).summary());
  ASSERT_EQ(shown["Findings"].size(), report.findings_size());
  EXPECT_EQ(shown["Findings"].at(0)["Remedy"].get<std::string>(), report.findings(0).remedy());
  const int best = report.cells(0).mean() < report.cells(1).mean() ? 0 : 1;
  EXPECT_EQ(shown["Cells, best first"].at(0)["Mean"], report.cells(best).mean());
  EXPECT_EQ(shown["Cells, best first"].at(best)["Cell"], kArchitecture);
  EXPECT_EQ(shown["Running"].at(0)["Step"], 4);
  EXPECT_EQ(shown["Failed and diverged runs"].at(0)["Cause"], "<img src=x>");
  ASSERT_EQ(shown["Curves"].size(), 16) << "the eight steps of train_loss, for each cell";
  EXPECT_EQ(shown["Curves"][0]["cell"], kArchitecture);
  EXPECT_GT(shown["Curves"][8]["value"], 1) << "the NaN is left out";

  const std::string metric = shown["variables"]["metric"].at(kMetric);
  EXPECT_EQ(
      QueryDashboard(
          {"sweep", database, link + "&var-cells=1&var-cells=9&var-metric=" + metric})["Curves"],
      json::parse(
          R"([{"step": 1, "cell": "w12", "value": 0.5}, {"step": 4, "cell": "w12", "value": 0.25}])"));
  EXPECT_EQ(QueryDashboard({"sweep", database, link + "&var-cells=$__time(x,'"})["Curves"],
            json::parse(R"([{"step": 0, "cell": "No points yet", "value": null}])"))
      << "a link's macro and quote are mere text";
}

TEST(GrafanaUrl, IsOptionalAndMustBeAPlainAddress) {
  Cluster cluster;
  EXPECT_EQ(cluster.Submit(TinySpec({8}, 1)).dashboard_url(), "");
  for (const char* url :
       {"grafana:3000", "http://", "http://a b", "http://a/?b", "https://me:secret@a"}) {
    const ProcessResult result = Must(RunToCompletion(
        {.arguments = {ProgramPath("fairsweep-server"), "--database",
                       cluster.postgres().ConnectionString(), "--listen", "127.0.0.1:0"},
         .environment = {{"FAIRSWEEP_TOKEN", cluster.token()}, {"FAIRSWEEP_GRAFANA_URL", url}}}));
    EXPECT_EQ(result.status.code, 2) << url;
    EXPECT_THAT(result.err, testing::AllOf(HasSubstr("--grafana-url must be"),
                                           testing::Not(HasSubstr("secret"))));
  }
}

// The first field of the result, or the error.
std::string AsGrafana(const std::string& database, std::string_view statement) {
  pqxx::connection connection(database + " user=fairsweep_grafana");
  pqxx::nontransaction session(connection);
  session.exec("SET default_transaction_read_only = off");
  try {
    const pqxx::result rows = session.exec(statement);
    return rows.empty() ? "" : std::string(rows[0][0].view());
  } catch (const pqxx::sql_error& error) {
    return error.what();
  }
}

// The server is an ordinary owner of its database, and cannot make roles.
class GrafanaRole : public testing::Test {
 protected:
  GrafanaRole() {
    cluster.Sql("CREATE ROLE lab LOGIN");
    cluster.Sql("CREATE DATABASE \"the-lab\" OWNER lab");
  }

  void StartServer() { cluster.StartServer({"--database", database + " user=lab"}); }

  Cluster cluster;
  const std::string database = cluster.postgres().ConnectionString() + " dbname=the-lab";
};

TEST_F(GrafanaRole, ReadsTheViewsAndNothingElseAndCannotWrite) {
  StartServer();
  MakeGrafanaRole(database);
  MakeGrafanaRole(database);
  cluster.Submit(TinySpec({8}, 1));
  EXPECT_EQ(AsGrafana(database, "SELECT name FROM monitoring.sweeps"), "test");
  EXPECT_EQ(AsGrafana(database, "SHOW statement_timeout"), "10s");
  for (const char* statement :
       {"SELECT sha256 FROM tokens", "SELECT data FROM blob_chunks",
        "SELECT response FROM requests", "SELECT session FROM workers", "DELETE FROM sweeps",
        "DELETE FROM monitoring.metric_points", "UPDATE monitoring.verdicts SET outcome = 'better'",
        "CREATE TABLE t ()", "CREATE TABLE monitoring.t ()", "CREATE TEMPORARY TABLE t ()",
        "CREATE SCHEMA s", "SELECT lo_creat(-1)", "SELECT lo_create(0)",
        "SELECT lo_from_bytea(0, 'x')", "SELECT pg_advisory_lock(1, 0)",
        "SELECT pg_try_advisory_xact_lock_shared(1)"}) {
    EXPECT_THAT(AsGrafana(database, statement), HasSubstr("permission denied")) << statement;
  }
  EXPECT_EQ(AsGrafana(database, R"sql(
    SELECT count(*) FROM pg_class
    WHERE relnamespace IN ('public'::regnamespace, 'monitoring'::regnamespace) AND relkind IN ('r', 'v')
      AND (has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
        OR has_table_privilege(oid, 'SELECT') <> (relnamespace = 'monitoring'::regnamespace)))sql"),
            "0");
}

TEST_F(GrafanaRole, MayBeMadeByAnOwnerWhoIsToldWhatIsLeft) {
  cluster.Sql("ALTER ROLE lab CREATEROLE");
  StartServer();
  EXPECT_THAT(MakeGrafanaRole(database + " user=lab"), HasSubstr("as a superuser"));
  EXPECT_EQ(AsGrafana(database, "SELECT count(*) FROM monitoring.sweeps"), "0");
  EXPECT_EQ(MakeGrafanaRole(database), "");
  EXPECT_EQ(MakeGrafanaRole(database + " user=lab"), "");
}

TEST_F(GrafanaRole, MayBeMadeFirstGainsLaterViewsAndGetsNoOtherDatabase) {
  MakeGrafanaRole(database);
  cluster.StartServer();
  EXPECT_THAT(AsGrafana(cluster.postgres().ConnectionString(), "TABLE monitoring.sweeps"),
              HasSubstr("permission denied"));

  StartServer();
  EXPECT_EQ(AsGrafana(database, "SELECT count(*) FROM monitoring.sweeps"), "0");
  pqxx::connection owner(database + " user=lab");
  pqxx::nontransaction(owner).exec("CREATE VIEW monitoring.later AS SELECT 7");
  StartServer();
  EXPECT_EQ(AsGrafana(database, "TABLE monitoring.later"), "7");
}

}  // namespace
}  // namespace fairsweep
