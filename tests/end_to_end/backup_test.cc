// Runs the commands of docs/reference/backup.md.

#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

std::string Block(std::string_view marker) {
  return DocumentedBlock("docs/reference/backup.md", "sh", marker);
}

TEST(Backup, ResultsSurviveATripFromASharedServerToTheLocalStackAndBack) {
  Cluster cluster;
  const std::string database = cluster.postgres().ConnectionString();
  const std::string restored = database + " dbname=restored";
  const auto shell = [&](const std::string& script) {
    return RunScript(cluster, script, {{"FAIRSWEEP_DATABASE", database}, {"RESTORED", restored}});
  };
  Process& worker = cluster.StartWorker();
  cluster.Json({"run", WriteSweep(cluster.folder(), "seeds: 2")});
  worker.Signal(SIGTERM);
  const std::string show = absl::StrCat("run=", cluster.Runs("tiny")[0].id(), R"sh(
    fairsweep report tiny
    fairsweep metrics $run
    fairsweep download $run --force --output weights
    sha256sum weights)sh");
  const std::string original = shell(show);

  const std::string local = "unset FAIRSWEEP_SERVER; export FAIRSWEEP_HOME=$PWD/restored\n";
  const absl::Cleanup down = [&] { shell(local + "fairsweep down"); };
  shell(Block(R"(fairsweep.dump --dbname="$FAIRSWEEP_DATABASE")"));
  shell(Block("export FAIRSWEEP_HOME"));
  EXPECT_EQ(shell(local + show), original);

  shell("rm fairsweep.dump\n" + local +
        Block(R"sh(fairsweep.dump --dbname="$(fairsweep database)")sh"));
  cluster.Json({"delete", "tiny"});
  shell(Block("CREATE DATABASE"));
  cluster.StartServer({"--database", restored});
  EXPECT_EQ(shell(show), original);
}

}  // namespace
}  // namespace fairsweep
