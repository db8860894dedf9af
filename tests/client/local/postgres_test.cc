#include "client/local/postgres.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <pqxx/pqxx>

#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

class PostgresTest : public testing::Test {
 protected:
  ~PostgresTest() override { EXPECT_EQ(postgres.Stop(), absl::OkStatus()); }

  // The first field of the result, if there is one.
  std::string Query(const std::string& sql) const {
    pqxx::connection connection(postgres.ConnectionString());
    const pqxx::result result = pqxx::nontransaction(connection).exec(sql);
    return result.empty() ? "" : result[0][0].as<std::string>();
  }

  ScriptFolder folder;
  Postgres postgres{folder.path() / "postgres"};
};

TEST_F(PostgresTest, KeepsItsDataAcrossAStopAndACrash) {
  EXPECT_FALSE(postgres.Pid());
  ASSERT_EQ(postgres.Start(), absl::OkStatus());
  const pid_t first = postgres.Pid().value();
  ASSERT_EQ(postgres.Start(), absl::OkStatus());
  EXPECT_EQ(postgres.Pid(), first);
  EXPECT_EQ(Query("SHOW listen_addresses"), "");
  EXPECT_EQ(Query("SHOW fsync"), "on");
  Query("CREATE TABLE t AS SELECT 1 AS x");

  ASSERT_EQ(postgres.Stop(), absl::OkStatus());
  EXPECT_TRUE(HasEnded(first));
  ASSERT_EQ(postgres.Start(), absl::OkStatus());
  Query("INSERT INTO t VALUES (2)");

  kill(postgres.Pid().value(), SIGKILL);
  Await([&] { return !postgres.Pid(); });
  ASSERT_EQ(postgres.Start(), absl::OkStatus());
  EXPECT_EQ(Query("SELECT sum(x) FROM t"), "3");
}

TEST_F(PostgresTest, TakesAnAwkwardFolderAndEnvironment) {
  postgres = Postgres(folder.path() / R"(it's "a, b" \ $é)" / std::string(120, 'x'));
  {
    const ScopedVariable locale("LC_ALL", "xx_XX.ISO-8859-1");
    const ScopedVariable port("PGPORT", "nonsense");
    const ScopedVariable style("PGDATESTYLE", "German");
    ASSERT_EQ(postgres.Start(), absl::OkStatus());
  }
  EXPECT_EQ(Query("SHOW server_encoding"), "UTF8");
  EXPECT_EQ(Query("SHOW DateStyle"), "ISO, MDY");
  const std::filesystem::path sockets = Query("SHOW unix_socket_directories");
  EXPECT_EQ(std::filesystem::status(sockets).permissions(), std::filesystem::perms::owner_all);
  ASSERT_EQ(postgres.Stop(), absl::OkStatus());
  EXPECT_FALSE(std::filesystem::exists(sockets));
}

TEST_F(PostgresTest, RootNeedsNoNamespace) {
  if (geteuid() != 0) GTEST_SKIP() << "needs root";
  {
    folder.WriteScript("unshare", "echo 'Operation not permitted' >&2; exit 1");
    const ScopedVariable path("PATH", folder.path().string() + ":" + GetVariable("PATH").value());
    ASSERT_EQ(postgres.Start(), absl::OkStatus());
  }
  EXPECT_THAT(ReadFile(absl::StrCat("/proc/", postgres.Pid().value(), "/status")).value(),
              HasSubstr("Uid:\t65534"));
  Query("CREATE TABLE t AS SELECT 1 AS x");

  // The data follows to whichever way works next time.
  ASSERT_EQ(postgres.Stop(), absl::OkStatus());
  ASSERT_EQ(postgres.Start(), absl::OkStatus());
  EXPECT_EQ(Query("SELECT x FROM t"), "1");
}

TEST_F(PostgresTest, SaysWhereItLookedForThePrograms) {
  const ScopedVariable programs("FAIRSWEEP_POSTGRES_BIN", folder.path());
  EXPECT_THAT(postgres.Start().message(), HasSubstr(folder.path().string()));
}

}  // namespace
}  // namespace fairsweep
