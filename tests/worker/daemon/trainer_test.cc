#include <gmock/gmock.h>

#include <csignal>
#include <vector>

#include "tests/support/scripts.h"
#include "worker/daemon/children/supervision.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr std::string_view kDone = R"(echo '{"done": true}')";

// The stand-in trainer takes each run as a line of shell.
class TrainerTest : public testing::Test {
 protected:
  TrainerTest() { std::signal(SIGPIPE, SIG_IGN); }

  v1::AttemptEnding Train(std::string_view run, absl::Duration timeout = absl::InfiniteDuration()) {
    const RunListener listener = {
        .on_points =
            [&](auto more) {
              points += more.size();
              return absl::OkStatus();
            },
        .on_checkpoint = [&](int64_t step,
                             auto name) { log.push_back(absl::StrCat(name, "@", step)); },
        .on_log_line =
            [&](std::string_view line) {
              log.emplace_back(line);
              if (line == "release me") control.Release();
              if (line == "stop me") control.Hurry();
            }};
    return trainer.Run(run, listener, timeout, control);
  }

  v1::AttemptState StateOf(std::string_view run) { return Train(run).state(); }
  std::string ErrorOf(std::string_view run) { return Train(run).error(); }
  pid_t Pid() const { return std::stoi(folder.Read("pid")); }

  ScriptFolder folder;
  Trainer trainer{folder.WriteScript(
      "trainer", R"(echo $$ >"$here/pid"; while read -r run; do eval "$run"; done)")};
  AttemptControl control;
  size_t points = 0;
  std::vector<std::string> log;
};

TEST_F(TrainerTest, RelaysPointsAndText) {
  EXPECT_EQ(StateOf(absl::StrCat(R"(echo '{"step": 1, "a": 1, "b": 2}'; echo text; )",
                                 R"(printf '{"error": "only text"}' >&2; )", kDone)),
            v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_EQ(points, 2);
  EXPECT_THAT(log, UnorderedElementsAre("text", R"({"error": "only text"})"));
}

TEST_F(TrainerTest, KeepsTheProcessOnlyAfterASuccess) {
  for (const char* bad_run : {R"(echo '{"error": "no"}')", R"(echo '{"step": 1, "loss": NaN}')"}) {
    ASSERT_EQ(StateOf(kDone), v1::ATTEMPT_STATE_SUCCEEDED);
    const pid_t pid = Pid();
    EXPECT_NE(StateOf(bad_run), v1::ATTEMPT_STATE_SUCCEEDED);
    EXPECT_EQ(Pid(), pid);
    EXPECT_TRUE(HasEnded(pid));
  }
}

TEST_F(TrainerTest, ADeathWhileIdleCostsNothing) {
  ASSERT_EQ(StateOf(kDone), v1::ATTEMPT_STATE_SUCCEEDED);
  kill(Pid(), SIGKILL);
  Await([&] { return HasEnded(Pid()); });
  EXPECT_EQ(StateOf(kDone), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(TrainerTest, ExplainsEachKindOfDeath) {
  EXPECT_THAT(ErrorOf("kill -KILL $$"), AllOf(HasSubstr("SIGKILL"), HasSubstr("out of memory")));
  EXPECT_EQ(ErrorOf("kill -USR1 $$"), "the trainer was killed by SIGUSR1");
  EXPECT_EQ(ErrorOf("printf 'last words'; exit 0"),
            "the trainer exited with status 0 before it finished the run");
  EXPECT_THAT(log, ElementsAre("last words"));
}

TEST_F(TrainerTest, AMissingProgramFailsTheRun) {
  std::filesystem::remove(folder.path() / "trainer");
  EXPECT_THAT(ErrorOf(kDone), HasSubstr("cannot start " + (folder.path() / "trainer").string()));
}

TEST_F(TrainerTest, EndsAGrandchildThatHoldsThePipes) {
  EXPECT_THAT(ErrorOf("sleep 600 & echo $!; exit 3"), HasSubstr("status 3"));
  Await([&] { return HasEnded(std::stoi(log.at(0))); });
}

TEST_F(TrainerTest, SendsARunLargerThanAPipe) {
  EXPECT_EQ(StateOf(absl::StrCat(std::string(100'000, ' '), kDone)), v1::ATTEMPT_STATE_SUCCEEDED);
}

TEST_F(TrainerTest, AStopKillsATrainerThatNeverReads) {
  folder.WriteScript("trainer", "echo $$ >\"$here/pid\"; trap '' TERM; echo stop me; sleep 600");
  EXPECT_EQ(StateOf(std::string(1'000'000, ' ')), v1::ATTEMPT_STATE_RELEASED);
  EXPECT_TRUE(HasEnded(Pid()));
}

TEST_F(TrainerTest, AReleaseWaitsForTheLastCheckpoint) {
  EXPECT_EQ(StateOf(R"(save() { echo '{"step": 7, "checkpoint": "last"}'; exit 1; }; )"
                    "trap save TERM; echo release me; while :; do sleep 0.01; done"),
            v1::ATTEMPT_STATE_RELEASED);
  EXPECT_THAT(log, ElementsAre("release me", "last@7"));
}

TEST_F(TrainerTest, ARunThatFinishesInSpiteOfAReleaseSucceeds) {
  EXPECT_EQ(StateOf(absl::StrCat("trap 'go=1' TERM; echo release me; ",
                                 R"(until [ "$go" ]; do sleep 0.01; done; )", kDone)),
            v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_TRUE(HasEnded(Pid()));
}

TEST_F(TrainerTest, ASigtermThatTheWorkerDoesNotShareIsAFailure) {
  EXPECT_EQ(ErrorOf("kill -TERM $$"), "the trainer was killed by SIGTERM");
}

TEST_F(TrainerTest, ATimeoutKillsTheTrainer) {
  ASSERT_EQ(StateOf(kDone), v1::ATTEMPT_STATE_SUCCEEDED);
  EXPECT_THAT(Train("sleep 600", absl::Milliseconds(10)).error(), HasSubstr("timeout of 10ms"));
  EXPECT_TRUE(HasEnded(Pid()));
}

TEST_F(TrainerTest, KeepsTheTokenToItself) {
  const ScopedVariable token("FAIRSWEEP_TOKEN", "secret");
  Train(absl::StrCat("echo ${FAIRSWEEP_TOKEN-none} $#; ", kDone));
  EXPECT_THAT(log, ElementsAre("none 0"));
}

}  // namespace
}  // namespace fairsweep
