#include <csignal>

#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

ProcessResult RunAnotherServer(const Cluster& cluster, const std::string& listen) {
  return Must(
      RunToCompletion({.arguments = {ProgramPath("fairsweep-server"), "--database",
                                     cluster.postgres().ConnectionString(), "--listen", listen},
                       .environment = {{"FAIRSWEEP_TOKEN", cluster.token()}}}));
}

TEST(Startup, SweepsOutliveTheServerAndTheDatabase) {
  Cluster cluster;
  cluster.Submit(TinySpec({8}, 2));
  cluster.server().Signal(SIGTERM);
  EXPECT_TRUE(cluster.server().Wait(absl::Minutes(1)).value().ok());
  cluster.StartServer();
  Must(cluster.postgres().Stop());
  EXPECT_THAT(cluster.Call(&Sweeps::ListSweeps).status(), IsError(absl::StatusCode::kUnavailable));
  Must(cluster.postgres().Start());
  EXPECT_EQ(cluster.Runs("test").size(), 2);
}

TEST(Startup, ANewerSchemaIsRefused) {
  const Cluster cluster;
  cluster.Sql("INSERT INTO schema_migrations VALUES (9999)");
  const ProcessResult result = RunAnotherServer(cluster, "127.0.0.1:0");
  EXPECT_EQ(result.status.code, 1);
  EXPECT_THAT(result.err, HasSubstr("run a newer fairsweep-server"));
}

TEST(Startup, APortInUseIsRefused) {
  const Cluster cluster;
  const ProcessResult result = RunAnotherServer(cluster, cluster.connection().address());
  EXPECT_EQ(result.status.code, 1);
  EXPECT_THAT(result.err, HasSubstr("is the port in use?"));
}

TEST(Startup, ListeningOffLoopbackMustBeAskedFor) {
  const Cluster cluster;
  const ProcessResult result = RunAnotherServer(cluster, "0.0.0.0:0");
  EXPECT_EQ(result.status.code, 2);
  EXPECT_THAT(result.err, HasSubstr("--insecure"));
}

}  // namespace
}  // namespace fairsweep
