// Pausing, resuming and deleting, from the command line.

#include "absl/strings/match.h"
#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

// `fairsweep watch`, in the background.
class Watcher {
 public:
  Watcher(const Cluster& cluster, const std::string& sweep)
      : output_(cluster.folder().path() / "watch.txt"), process_(Start(cluster, sweep)) {}

  std::string Output() const { return ReadFile(output_).value_or(""); }
  void AwaitText(std::string_view text) const {
    Await([&] { return absl::StrContains(Output(), text); });
  }
  int AwaitExit() const {
    std::optional<ExitStatus> exit;
    Await([&] { return (exit = process_.Wait(absl::ZeroDuration())).has_value(); });
    return exit.value_or(ExitStatus{}).code;
  }

 private:
  Process Start(const Cluster& cluster, const std::string& sweep) const {
    Command command = cluster.Cli({"watch", sweep});
    command.out = command.err = output_;
    return Must(Process::Start(command));
  }

  std::filesystem::path output_;
  Process process_;
};

TEST(SweepChanges, WatchWaitsThroughAPause) {
  Cluster cluster;
  cluster.Json({"submit", WriteSweep(cluster.folder(), "seeds: 1\npriority: 7\ndevice: CPU")});
  EXPECT_THAT(cluster.Run({"pause", "tiny"}).out, HasSubstr("fairsweep resume 1"));
  EXPECT_THAT(cluster.Run({"list"}).out, testing::ContainsRegex("tiny +paused +7 +cpu"));
  cluster.StartWorker();
  const Watcher watcher(cluster, "tiny");
  watcher.AwaitText("Paused; waiting for `fairsweep resume 1`");

  cluster.Json({"resume", "tiny"});
  EXPECT_EQ(watcher.AwaitExit(), 0);
  EXPECT_THAT(watcher.Output(), HasSubstr("finished; 2 succeeded"));

  EXPECT_THAT(cluster.Run({"pause", "tiny"}).out, HasSubstr("It stays paused"));
  EXPECT_THAT(cluster.Run({"extend", "tiny", "--seeds", "2"}).out, HasSubstr("It waits for: "));
}

TEST(SweepChanges, DeleteSaysWhatWentAndWhatStayed) {
  const Cluster cluster;
  cluster.Json({"submit", WriteSweep(cluster.folder(), "name: narrow\nseeds: 1")});
  cluster.Json({"submit", WriteSweep(cluster.folder(), "name: wide\nseeds: 3")});
  const Watcher watcher(cluster, "wide");
  watcher.AwaitText("No worker is online");

  EXPECT_EQ(cluster.Run({"delete", "wide"}).out,
            "Deleted sweep 2 (wide) and 4 runs.\nKept 2 runs that other sweeps share.\n");
  EXPECT_EQ(watcher.AwaitExit(), 1);
  EXPECT_THAT(watcher.Output(), HasSubstr("sweep 2 (wide) was deleted"));
  EXPECT_EQ(cluster.Run({"delete", "wide"}).status.code, 2);
  EXPECT_EQ(cluster.Json({"delete", "narrow"})["deleted_run_count"], 2);
}

}  // namespace
}  // namespace fairsweep
