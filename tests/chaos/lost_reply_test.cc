#include <pqxx/pqxx>
#include <string>

#include "common/base/files.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/chaos/proxy.h"
#include "tests/support/await.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

TEST(LostReply, ASubmitThatGetsNoAnswerLearnsItsOutcome) {
  const Cluster cluster;
  Proxy proxy;
  const std::string address = cluster.connection().address();
  proxy.SetTarget(std::stoi(address.substr(address.rfind(':') + 1)));
  pqxx::connection database(cluster.postgres().ConnectionString());
  pqxx::work holder(database);
  holder.exec("LOCK TABLE sweeps IN SHARE MODE");

  cluster.folder().Write("sweep.yaml", "architectures: {own: {command: [train, '{seed}']}}");
  const Process client =
      Must(Process::Start(cluster.Cli({"submit", "sweep.yaml", "--server", proxy.address()})));
  Await([&] {
    return !cluster
                .Sql(
                    "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND "
                    "query LIKE '%INSERT INTO sweeps%'")
                .empty();
  });
  proxy.DropReplies();
  holder.commit();
  Await([&] { return cluster.Sql("SELECT count(*) FROM sweeps") == "1"; });
  proxy.Cut();

  EXPECT_EQ(client.Wait(absl::Minutes(2)).value().code, 0);
  EXPECT_THAT(Must(ReadFile(cluster.folder().path() / "fairsweep.log")),
              testing::AllOf(testing::HasSubstr("No answer came"), testing::HasSubstr("watch 1")));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM sweeps"), "1");
}

}  // namespace
}  // namespace fairsweep
