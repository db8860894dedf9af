// The worker as a job of Slurm, systemd or Kubernetes.

#include <csignal>
#include <ranges>

#include "common/process/process.h"
#include "tests/own_program/scene.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

// On SIGTERM it runs its argument, and saves a checkpoint once the test lets it.
constexpr std::string_view kSaver = R"sh(
save() {
  eval "$1"
  echo $$ >"$here/saving"
  until [ -e "$here/go" ]; do sleep 0.01; done
  mkdir "$FAIRSWEEP_CHECKPOINT_DIR/last"
  echo state >"$FAIRSWEEP_CHECKPOINT_DIR/last/state"
  echo '{"step": 5, "checkpoint": "last"}'
  exit 0
}
trap 'save "$1"' TERM
echo '{"step": 5, "val_loss": 9}'
echo $$ >"$here/saver"
while :; do sleep 0.01; done)sh";

// A process and its descendants, parents first.
std::vector<pid_t> JobOf(const Process& worker) {
  const std::vector<ProcessEntry> processes = ListProcesses();
  std::vector<pid_t> job = {worker.pid()};
  for (size_t i = 0; i < job.size(); ++i) {
    for (const ProcessEntry& process : processes) {
      if (process.parent == job[i]) job.push_back(process.pid);
    }
  }
  return job;
}

// As Slurm does, and in the worst order.
void Signal(const std::vector<pid_t>& job, int signal) {
  for (const int number : {SIGCONT, signal}) {
    for (const pid_t pid : job | std::views::reverse) kill(pid, number);
  }
}

ExitStatus ExitOf(const Process& process) { return process.Wait(absl::Minutes(2)).value(); }

// No lease can run out, and no checkpoint falls due.
class Jobs : public Scene {
 protected:
  Jobs() : Scene({"--lease", "1h", "--retries", "0"}) { folder.WriteScript("save", kSaver); }

  Process& StartWorker() { return cluster.StartWorker({"--allow-commands", "--grace", "2m"}); }

  void ExpectHandedBack(const Process& worker, const std::string& sweep) {
    EXPECT_EQ(ExitOf(worker).Describe(), "exited with status 0");
    const v1::GetRunResponse run = Describe(cluster.Runs(sweep).at(0));
    ASSERT_EQ(run.attempts_size(), 1);
    EXPECT_EQ(run.attempts(0).state(), v1::ATTEMPT_STATE_RELEASED) << run.attempts(0).error();
    EXPECT_EQ(run.run().state(), v1::RUN_STATE_QUEUED);
    EXPECT_NE(cluster.Sql("SELECT 1 FROM checkpoint_files"), "");
  }

  Process& StartLongTraining() {
    v1::SweepSpec spec = TinySpec({8}, 1);
    (*spec.mutable_recipe()->mutable_fields())["budget"].set_number_value(6'400'000);
    cluster.Submit(spec);
    Process& worker = StartWorker();
    const std::string request = nlohmann::json{{"run", cluster.Runs("test").at(0).id()}}.dump();
    Await([&] {
      const auto metrics = cluster.Call(&Sweeps::ListMetrics, request);
      return metrics.ok() && !metrics->points().empty();
    });
    return worker;
  }

  // The command's own process has its SIGTERM, and is gone, before any other has one.
  void StopWrapperFirst(std::string_view trap) {
    Submit("own", absl::StrCat(trap, R"sh(
        echo $$ >"$here/wrapper"; "$here/save" "trap '' TERM" & wait)sh"));
    const Process& worker = StartWorker();
    AwaitPid("saver");
    const pid_t wrapper = AwaitPid("wrapper");
    kill(wrapper, SIGTERM);
    Await([&] { return HasEnded(wrapper); });
    Signal(JobOf(worker), SIGTERM);
    AwaitPid("saving");
    folder.Write("go", "");
    ExpectHandedBack(worker, "own");
  }
};

TEST_F(Jobs, ATrainersRunIsHandedBackHoweverOftenEveryProcessGetsSigterm) {
  const Process& worker = StartLongTraining();
  Await([&] {
    Signal(JobOf(worker), SIGTERM);
    return worker.Wait(absl::ZeroDuration()).has_value();
  });
  ExpectHandedBack(worker, "test");
}

TEST_F(Jobs, SigintToEveryProcessDoesTheSame) {
  const Process& worker = StartLongTraining();
  Signal(JobOf(worker), SIGINT);
  ExpectHandedBack(worker, "test");
}

TEST_F(Jobs, ACommandGoesOnSavingThroughASecondSigtermToEveryProcess) {
  Submit("own", R"sh(exec "$here/save" "trap '' TERM")sh");
  const Process& worker = StartWorker();
  AwaitPid("saver");
  Signal(JobOf(worker), SIGTERM);
  AwaitPid("saving");
  Signal(JobOf(worker), SIGTERM);
  folder.Write("go", "");
  ExpectHandedBack(worker, "own");
}

TEST_F(Jobs, AKeeperPassesOnOnlyItsFirstSignal) {
  Submit("own", R"sh(exec "$here/save" "trap - TERM")sh");
  const Process& worker = StartWorker();
  AwaitPid("saver");
  const pid_t keeper = JobOf(worker).at(1);
  worker.Signal(SIGTERM);
  AwaitPid("saving");
  Signal({keeper}, SIGTERM);
  Signal({keeper}, SIGINT);
  folder.Write("go", "");
  ExpectHandedBack(worker, "own");
}

TEST_F(Jobs, AProgramWhoseWrapperDiesFirstStillSaves) { StopWrapperFirst(""); }

TEST_F(Jobs, AWrapperThatExitsWithZeroFirstIsNoSuccess) { StopWrapperFirst("trap 'exit 0' TERM"); }

TEST_F(Jobs, ASecondCtrlCEndsTheWorkerAtOnce) {
  Submit("own", R"(exec "$here/save")");
  const Process& worker = StartWorker();
  const pid_t saver = AwaitPid("saver");
  worker.Signal(SIGINT);
  AwaitPid("saving");
  worker.Signal(SIGINT);
  EXPECT_EQ(ExitOf(worker).signal, SIGINT);
  Await([&] { return HasEnded(saver); });
}

TEST_F(Jobs, ASigtermWhileTheTrainerDescribesItselfIsNoError) {
  const Process& worker = cluster.StartWorker(
      {"--trainer", folder.WriteScript("slow", R"(echo $$ >"$here/pid"; exec sleep 600)")});
  AwaitPid("pid");
  Signal(JobOf(worker), SIGTERM);
  EXPECT_EQ(ExitOf(worker).code, 0);
}

TEST_F(Jobs, AReadyFileThatOutlivedARestartIsRemovedAtOnce) {
  const std::filesystem::path ready = folder.Write("ready", "{}");
  cluster.StartWorker({"--ready-file", ready, "--trainer",
                       folder.WriteScript("slow", R"(echo $$ >"$here/pid"; exec sleep 600)")});
  const pid_t trainer = AwaitPid("pid");
  EXPECT_FALSE(exists(ready));
  kill(trainer, SIGKILL);
}

TEST_F(Jobs, AWorkerEmptiesTheQueueAndExitsWhenIdle) {
  for (const char* limit : {"0s", "1s"}) {
    v1::SweepSpec spec = TinySpec({limit[0] == '0' ? 8 : 12}, 3);
    spec.set_name(absl::StrCat("idle-", limit));
    cluster.Submit(spec);
    EXPECT_EQ(ExitOf(cluster.StartWorker({"--exit-when-idle", limit, "--slots", "2"})).code, 0);
    for (const v1::Run& run : cluster.Runs(spec.name())) {
      EXPECT_EQ(run.state(), v1::RUN_STATE_SUCCEEDED);
      EXPECT_EQ(run.attempt_count(), 1);
    }
  }

  EXPECT_EQ(ExitOf(cluster.StartWorker({"--exit-when-idle", "10"})).code, 2);
  EXPECT_THAT(Must(ReadFile(cluster.folder().path() / "fairsweep-worker.log")),
              HasSubstr("--exit-when-idle must be a duration"));
}

}  // namespace
}  // namespace fairsweep
