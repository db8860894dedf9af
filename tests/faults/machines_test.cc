// Workers' machines that lack memory, disk, a sound device or the right time.

#include <algorithm>
#include <csignal>
#include <fstream>
#include <list>

#include "absl/time/clock.h"
#include "common/base/files.h"
#include "tests/faults/scene.h"
#include "tests/support/places.h"
#include "tests/support/scripts.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Machines, AModelTooLargeForMemoryFailsAloneAndSaysWhy) {
  Scene scene;
  const fs::path trainer = scene.folder().path() / "cramped-trainer";
  Must(WriteFileAtomically(trainer,
                           absl::StrCat("#!/bin/sh\nulimit -v 3000000\nexec '",
                                        ProgramPath("fairsweep-trainer"), "' \"$@\"\n"),
                           0777));
  scene.Submit(TinySpec({4096, 8}, 1));
  scene.StartWorker({"--trainer", trainer});
  scene.Json({"watch", "test"}, 1);

  const std::vector<v1::Run> runs = scene.Runs("test");
  EXPECT_EQ(runs[0].state(), v1::RUN_STATE_FAILED);
  EXPECT_THAT(runs[0].error(), HasSubstr("out of memory"));
  EXPECT_EQ(runs[1].state(), v1::RUN_STATE_SUCCEEDED);
  EXPECT_EQ(runs[1].attempt_count(), 1);
  EXPECT_EQ(scene.Sql("SELECT state FROM attempts ORDER BY id"), "failed") << "it went first";
}

TEST(Machines, AWorkerWithABrokenDeviceBacksOffAndItsRunsFinishElsewhere) {
  constexpr int kSeeds = 8;
  Scene scene;
  scene.Submit(Scene::HoldableSpec(kSeeds));
  scene.Hold(0);
  scene.StartWorker(scene.WorkerFlags("sound"));
  const pid_t trainer = scene.AwaitHeld(0);
  scene.StartWorker(
      {"--name", "broken", "--trainer",
       scene.TamperingTrainer(R"(sed 's/"device":"cpu"/"device":"cuda:99"/' <<<"$run")")});
  Await([&] { return scene.WorkerNamed("broken").state() == v1::WORKER_STATE_UNHEALTHY; });
  EXPECT_THAT(scene.WorkerNamed("broken").error(), HasSubstr("cuda"));
  EXPECT_THAT(scene.Run({"workers"}).out, HasSubstr("unhealthy"));
  EXPECT_EQ(scene.WorkerNamed("sound").state(), v1::WORKER_STATE_ONLINE);

  // With the other worker held and runs waiting, only a rest can keep it from its next one.
  Await(
      [&] { return scene.Sql("SELECT count(*) > 3 FROM attempts WHERE state = 'failed'") == "t"; });
  kill(trainer, SIGCONT);
  scene.Json({"watch", "test"});
  std::vector<v1::Attempt> failures;
  for (int seed = 0; seed < kSeeds; ++seed) {
    EXPECT_EQ(scene.RunOf(seed).state(), v1::RUN_STATE_SUCCEEDED);
    EXPECT_EQ(scene.RunOf(seed).worker(), "sound");
    for (const v1::Attempt& attempt : scene.Attempts(seed)) {
      if (attempt.worker() == "broken") failures.push_back(attempt);
    }
  }
  std::ranges::sort(failures, {},
                    [](const auto& failure) { return FromProto(failure.end_time()); });
  EXPECT_GE(FromProto(failures.at(3).start_time()) - FromProto(failures.at(2).end_time()),
            absl::Seconds(4));
}

// Runs `command` with a small disk of its own at `folder`, which must exist.
Command WithSmallDisk(const fs::path& folder, Command command) {
  command.arguments.insert(command.arguments.begin(),
                           {"unshare", "--map-root-user", "--mount", "sh", "-c",
                            R"(mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@")", folder});
  return command;
}

TEST(Machines, ADiskThatFillsInACheckpointLeavesThePreviousOne) {
  Scene scene({"--blob-grace", "6s"});
  const fs::path cache = scene.CacheOf("full");
  create_directories(cache);
  if (const auto tried = Must(RunToCompletion(WithSmallDisk(cache, {.arguments = {"true"}})));
      !tried.status.ok()) {
    GTEST_SKIP() << "this machine forbids user and mount namespaces: " << tried.err;
  }
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  const Process worker = Must(Process::Start(WithSmallDisk(
      cache,
      scene.Service("fairsweep-worker",
                    scene.WorkerFlags("full", {"--slots", "1", "--checkpoint-every", "0s"})))));
  const pid_t trainer = scene.AwaitHeld(0);
  const fs::path disk = absl::StrCat("/proc/", worker.pid(), "/root", canonical(cache).string());
  scene.AwaitCheckpoint(0, 9);
  ASSERT_EQ(CountNamed(disk, "attempt-"), 1);
  Await([&] { return CountNamed(disk, "checkpoint-") == 0; });
  EXPECT_LE(CountNamed(disk, "step-"), 1);  // The trainer may be stopped before it announces one.
  scene.StartWorker({"--name", "roomy"});
  Await([&] { return scene.WorkerNamed("roomy").state() == v1::WORKER_STATE_ONLINE; });

  std::ofstream(disk / "filler") << std::string(8 << 20, 'x');
  ASSERT_EQ(space(disk).available, 0);
  kill(trainer, SIGCONT);
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  ASSERT_THAT(scene.AttemptStates(0), ElementsAre(v1::ATTEMPT_STATE_FAILED, kSucceeded));
  EXPECT_THAT(scene.Attempts(0)[0].error(),
              testing::ContainsRegex("^cannot write .*: No space left on device"));
  EXPECT_GE(scene.Attempts(0)[1].resumed_from_step(), 9);
  Await([&] { return CountNamed(disk, "attempt-") == 0; });
  ASSERT_FALSE(worker.Wait(absl::ZeroDuration()));
  worker.Signal(SIGTERM);
  EXPECT_EQ(worker.Wait(absl::Minutes(2)).value().code, 0);

  scene.ExpectSameAsUnbroken(0);
  // The server is left with the corpus and the weights.
  Await([&] { return scene.Sql("SELECT count(*) FROM blobs") == "2"; });
}

// Follows the sweep "test" in the background.
Process Watch(const Scene& scene) {
  Command command = scene.Cli({"watch", "test"});
  command.out = command.err = scene.folder().path() / "said";
  return Must(Process::Start(command));
}

void AwaitSaid(const Scene& scene, std::string_view words) {
  Await([&] {
    return absl::StrContains(ReadFile(scene.folder().path() / "said").value_or(""), words);
  });
}

TEST(Machines, AFullSharedFolderIsNamedByWatchAndStatusAndTheRunsLog) {
  Scene scene({"--lease", "2s"});
  const fs::path shared = scene.folder().path() / "shared";
  create_directories(shared);
  if (const auto tried = Must(RunToCompletion(WithSmallDisk(shared, {.arguments = {"true"}})));
      !tried.status.ok()) {
    GTEST_SKIP() << "this machine forbids user and mount namespaces: " << tried.err;
  }
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  Command command = scene.Service("fairsweep-worker",
                                  scene.WorkerFlags("full", {"--slots", "1", "--shared", shared}));
  command.environment["FAIRSWEEP_SHARE_ABOVE"] = "1000";
  const Process worker = Must(Process::Start(WithSmallDisk(shared, command)));
  const pid_t trainer = scene.AwaitHeld(0);
  std::ofstream(
      absl::StrCat("/proc/", worker.pid(), "/root", canonical(shared).string(), "/filler"))
      << std::string(8 << 20, 'x');

  const Process watcher = Watch(scene);
  AwaitSaid(scene, shared.string() + " is full");
  EXPECT_THAT(scene.Run({"status"}).out, HasSubstr(shared.string() + " is full"));
  kill(trainer, SIGCONT);
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  EXPECT_THAT(scene.Run({"logs", scene.RunOf(0).id()}).out,
              testing::ContainsRegex("the weights are not kept: .*No space left"));
}

TEST(Machines, AFullDatabaseIsNamedByWatchAndCostsNoRun) {
  Scene scene;
  scene.Sql(R"sql(
    CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN RAISE disk_full USING MESSAGE = ''No space left on device''; END';
    CREATE TRIGGER full_disk BEFORE INSERT ON metric_points EXECUTE FUNCTION full_disk())sql");
  scene.Submit(Scene::HoldableSpec(1));
  scene.StartWorker();
  const Process watcher = Watch(scene);
  AwaitSaid(scene, "the database's disk is full");
  scene.Sql("DROP TRIGGER full_disk ON metric_points");
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  EXPECT_THAT(scene.AttemptStates(0), ElementsAre(kSucceeded));
}

Command WithClockOffBy(absl::Duration shift, Command command) {
  command.environment["LD_PRELOAD"] = "libclock_shift.so";
  command.environment["LD_LIBRARY_PATH"] = ProgramFolder();  // LD_PRELOAD splits a path at spaces.
  command.environment["CLOCK_SHIFT_SECONDS"] = std::to_string(absl::ToInt64Seconds(shift));
  command.environment["ASAN_OPTIONS"] = "verify_asan_link_order=0";
  return command;
}

TEST(Machines, AClockThatIsAnHourOffDisturbsNoLeaseOrDuration) {
  const absl::Time start = absl::Now();
  Scene scene({"--lease", "4s"});
  scene.Submit(Scene::HoldableSpec(2, R"("scheduling": {"timeout": "1800s"})"));
  std::list<Process> workers;
  std::vector<pid_t> trainers;
  for (const int seed : {0, 1}) {
    const absl::Duration shift = absl::Hours(seed == 0 ? 1 : -1);
    const ProcessResult date =
        Must(RunToCompletion(WithClockOffBy(shift, {.arguments = {"date", "+%s"}})));
    ASSERT_LT(absl::AbsDuration(absl::FromUnixSeconds(std::stoll(date.out)) - absl::Now() - shift),
              absl::Minutes(10));
    scene.Hold(seed);
    const Arguments flags = scene.WorkerFlags(seed == 0 ? "ahead" : "behind", {"--slots", "1"});
    workers.push_back(
        Must(Process::Start(WithClockOffBy(shift, scene.Service("fairsweep-worker", flags)))));
    trainers.push_back(scene.AwaitHeld(seed));
    ASSERT_THAT(Must(ReadFile(absl::StrCat("/proc/", trainers.back(), "/maps"))),
                HasSubstr("libclock_shift.so"));
  }
  scene.AwaitContact("behind", absl::Seconds(5));
  for (const pid_t trainer : trainers) kill(trainer, SIGCONT);

  for (const int seed : {0, 1}) {
    scene.AwaitState(seed, v1::RUN_STATE_SUCCEEDED);
    ASSERT_THAT(scene.AttemptStates(seed), ElementsAre(kSucceeded));
    const v1::Attempt attempt = scene.Attempts(seed)[0];
    const v1::Worker worker = scene.WorkerNamed(attempt.worker());
    EXPECT_EQ(worker.state(), v1::WORKER_STATE_ONLINE);
    EXPECT_TRUE(std::ranges::is_sorted(std::vector{start, FromProto(worker.start_time()),
                                                   FromProto(attempt.start_time()),
                                                   FromProto(attempt.end_time()), absl::Now()}));
    EXPECT_GT(attempt.metrics().at("train_seconds"), 0);
    EXPECT_LT(attempt.metrics().at("train_seconds"), absl::ToDoubleSeconds(absl::Now() - start));
    EXPECT_GT(scene.RunOf(seed).tokens_per_second(), 0);
  }
  for (const Process& worker : workers) {
    worker.Signal(SIGTERM);
    EXPECT_EQ(worker.Wait(absl::Minutes(2)).value().code, 0);
  }
}

}  // namespace
}  // namespace fairsweep
