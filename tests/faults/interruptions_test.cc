// Runs that are cut short: by a signal to their worker or their trainer, a pause or a timeout.

#include <csignal>

#include "common/process/descriptor.h"
#include "tests/faults/scene.h"
#include "tests/support/scripts.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::Lt;

int ExitCodeOf(const Process& process) { return process.Wait(absl::Minutes(2)).value().code; }

TEST(Interruptions, AKilledWorkersRunResumesElsewhereEvenIfItIsTheLast) {
  Scene scene({"--lease", "4s"});
  scene.Submit(Scene::HoldableSpec(2));
  const auto kill_in_mid_run = [&](const Process& worker, int seed) {
    const pid_t trainer = scene.AwaitHeld(seed);
    scene.AwaitCheckpoint(seed, 9);
    worker.Signal(SIGKILL);
    Await([&] { return HasEnded(trainer); });
  };
  scene.Hold(0);
  scene.Hold(1);
  kill_in_mid_run(scene.StartWorker(scene.WorkerFlags("a", {"--checkpoint-every", "0s"})), 0);
  const Process& second =
      scene.StartWorker(scene.WorkerFlags("b", {"--checkpoint-every", "0s", "--slots", "2"}));
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  kill_in_mid_run(second, 1);
  scene.StartWorker(scene.WorkerFlags("c"));
  scene.AwaitState(1, v1::RUN_STATE_SUCCEEDED);

  for (const int seed : {0, 1}) {
    ASSERT_THAT(scene.AttemptStates(seed), ElementsAre(kLost, kSucceeded));
    EXPECT_EQ(scene.RunOf(seed).worker(), seed == 0 ? "b" : "c");
    EXPECT_GE(scene.Attempts(seed)[1].resumed_from_step(), 9);
    scene.ExpectSameAsUnbroken(seed);
  }
}

TEST(Interruptions, AFrozenWorkersLateResultIsRefusedAndItCarriesOn) {
  Scene scene({"--lease", "4s"});
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  const Process& frozen = scene.StartWorker(scene.WorkerFlags("frozen"));
  const pid_t trainer = scene.AwaitHeld(0);
  frozen.Signal(SIGSTOP);
  kill(trainer, SIGCONT);
  Await([&] { return CountNamed(scene.CacheOf("frozen"), "model.safetensors") == 1; });
  const Process& other = scene.StartWorker();
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  other.Signal(SIGTERM);
  ASSERT_EQ(ExitCodeOf(other), 0);

  frozen.Signal(SIGCONT);
  Must(scene.Call(&Sweeps::ExtendSweep, R"({"sweep": "test", "seed_count": 2})"));
  scene.AwaitState(1, v1::RUN_STATE_SUCCEEDED);
  EXPECT_EQ(scene.RunOf(1).worker(), "frozen");
  ASSERT_THAT(scene.AttemptStates(0), ElementsAre(kLost, kSucceeded));
  EXPECT_FALSE(scene.Attempts(0)[0].metrics().contains("val_loss"));
  EXPECT_FALSE(scene.Attempts(0)[0].has_weights());
  EXPECT_EQ(scene.RunOf(0).attempt(), 2);
  EXPECT_EQ(scene.Json({"report", "test"})["cells"][0]["n"], 2);
  Await([&] { return CountNamed(scene.CacheOf("frozen"), "attempt-") == 0; });
}

TEST(Interruptions, ARunKilledBeforeOrAfterItsSwitchToTernaryEndsAsIfUnbroken) {
  constexpr int64_t kSwitch = Scene::kSteps / 2;
  Scene scene;
  scene.Submit(Scene::HoldableSpec(2, R"("grid": [{"name": "precision", "values": ["ternary"]},
                                                  {"name": "schedule", "values": ["50/50"]}])"));
  scene.Hold(0, 5);
  scene.Hold(1, kSwitch + 5);
  scene.StartWorker(scene.WorkerFlags("a", {"--checkpoint-every", "0s"}));
  for (const int seed : {0, 1}) kill(scene.AwaitHeld(seed), SIGKILL);

  for (const int seed : {0, 1}) {
    scene.AwaitState(seed, v1::RUN_STATE_SUCCEEDED);
    ASSERT_THAT(scene.AttemptStates(seed), ElementsAre(v1::ATTEMPT_STATE_FAILED, kSucceeded));
    EXPECT_THAT(scene.Attempts(seed)[1].resumed_from_step() - seed * kSwitch,
                AllOf(Ge(4), Lt(kSwitch)));
    scene.ExpectSameAsUnbroken(seed);
  }
}

// From here on no lease can run out and no checkpoint falls due, so only a hand-back can explain a
// run that resumes.

TEST(Interruptions, CtrlCHandsAWorkersRunBackAndOnlyDetachesWatch) {
  Scene scene({"--lease", "1h", "--retries", "0", "--lease-retries", "0"});
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  const Process& worker = scene.StartWorker(scene.WorkerFlags("a"));
  const pid_t trainer = scene.AwaitHeld(0);

  Command command = scene.Cli({"watch", "test"});
  command.out = command.err = Stream::kPipe;
  Process watch = Must(Process::Start(command));
  AwaitReadable(watch.out(), watch.err(), absl::Minutes(2));
  watch.Signal(SIGINT);
  ExitCodeOf(watch);
  EXPECT_EQ(scene.RunOf(0).state(), v1::RUN_STATE_RUNNING);

  worker.Signal(SIGINT);
  EXPECT_EQ(ExitCodeOf(worker), 0);
  EXPECT_TRUE(HasEnded(trainer));
  EXPECT_EQ(scene.RunOf(0).state(), v1::RUN_STATE_QUEUED);
  EXPECT_EQ(scene.WorkerNamed("a").state(), v1::WORKER_STATE_STOPPED);
  EXPECT_TRUE(is_empty(scene.CacheOf("a") / "sessions"));

  scene.StartWorker();
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  ASSERT_THAT(scene.AttemptStates(0), ElementsAre(kReleased, kSucceeded));
  EXPECT_GE(scene.Attempts(0)[1].resumed_from_step(), 10);
  scene.ExpectSameAsUnbroken(0);
}

TEST(Interruptions, ASigtermToTheWholeJobHandsTheRunBackToo) {
  Scene scene({"--lease", "1h"});
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  const Process& worker = scene.StartWorker(scene.WorkerFlags("a"));
  const pid_t trainer = scene.AwaitHeld(0);
  kill(trainer, SIGTERM);
  kill(trainer, SIGCONT);
  worker.Signal(SIGTERM);
  EXPECT_EQ(ExitCodeOf(worker), 0);
  EXPECT_THAT(scene.AttemptStates(0), ElementsAre(kReleased));
  scene.AwaitCheckpoint(0, 10);
}

TEST(Interruptions, APausedRunGoesOnFromWhereItWas) {
  Scene scene({"--lease", "1h"});
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  scene.StartWorker(scene.WorkerFlags("a"));
  const pid_t trainer = scene.AwaitHeld(0);
  scene.Json({"pause", "test"});
  scene.AwaitState(0, v1::RUN_STATE_QUEUED);
  EXPECT_TRUE(HasEnded(trainer));

  // The worker passes over the paused sweep for a later one.
  v1::SweepSpec later = TinySpec({12}, 1);
  later.set_name("later");
  scene.Submit(later);
  scene.Json({"watch", "later"});
  ASSERT_THAT(scene.AttemptStates(0), ElementsAre(kReleased));

  scene.Json({"resume", "test"});
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  EXPECT_GE(scene.Attempts(0).at(1).resumed_from_step(), 10);
  scene.ExpectSameAsUnbroken(0);
}

TEST(Interruptions, ATimeoutEndsATrainerThatHangs) {
  Scene scene({"--retries", "0"});
  scene.Submit(Scene::HoldableSpec(1, R"("scheduling": {"timeout": "2s"})"));
  scene.Hold(0);
  scene.StartWorker(scene.WorkerFlags("a"));
  scene.AwaitState(0, v1::RUN_STATE_FAILED);
  EXPECT_THAT(scene.RunOf(0).error(), HasSubstr("timeout of 2s"));

  scene.Submit(TinySpec({12}, 1));
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
}

}  // namespace
}  // namespace fairsweep
