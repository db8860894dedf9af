#include "common/process/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "common/process/descriptor.h"
#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

Command Shell(const std::string& script) { return {.arguments = {"sh", "-c", script}}; }

std::string OutputOf(const Command& command) { return RunToCompletion(command).value().out; }

TEST(ProcessTest, CapturesBothStreamsAndTheStatus) {
  const ProcessResult result = RunToCompletion(Shell("echo out; echo err >&2; exit 3")).value();
  EXPECT_EQ(result.out, "out\n");
  EXPECT_EQ(result.err, "err\n");
  EXPECT_EQ(result.status.Describe(), "exited with status 3");
}

TEST(ProcessTest, CapturesMoreThanAPipeHolds) {
  const ProcessResult result =
      RunToCompletion(Shell("head -c 1000000 /dev/zero >&2; head -c 1000000 /dev/zero")).value();
  EXPECT_EQ(result.out.size(), 1'000'000);
  EXPECT_EQ(result.err.size(), 1'000'000);
}

TEST(ProcessTest, ArgumentsMeetNoShell) {
  EXPECT_EQ(OutputOf({.arguments = {"printf", "[%s]", "a b", "$HOME", "*", ""}}),
            "[a b][$HOME][*][]");
}

TEST(ProcessTest, ChangesTheEnvironmentAndTheFolder) {
  const ScriptFolder folder;
  const ScopedVariable kept("KEPT", "a=b");
  const ScopedVariable changed("CHANGED", "old");
  const ScopedVariable removed("REMOVED", "old");
  Command command = Shell("echo $KEPT $CHANGED ${REMOVED-gone}; pwd -P");
  command.environment = {{"CHANGED", "new"}, {"REMOVED", std::nullopt}};
  command.folder = folder.path();
  EXPECT_EQ(OutputOf(command), "a=b new gone\n" + folder.path().string() + "\n");
}

TEST(ProcessTest, AppendsBothStreamsToAFile) {
  const ScriptFolder folder;
  Command command = Shell("echo out; echo err >&2");
  command.out = command.err = folder.path() / "log";
  for (int i = 0; i < 2; ++i) Process::Start(command).value().Wait(absl::InfiniteDuration());
  EXPECT_EQ(folder.Read("log"), "out\nerr\nout\nerr\n");
}

TEST(ProcessTest, NamesAMissingProgram) {
  const absl::Status status = Process::Start({.arguments = {"/no/such/program"}}).status();
  EXPECT_TRUE(absl::IsNotFound(status));
  EXPECT_THAT(status.message(), HasSubstr("/no/such/program"));
}

TEST(ProcessTest, InheritsNoDescriptor) {
  const Descriptor stray(fcntl(STDERR_FILENO, F_DUPFD, 100));
  EXPECT_FALSE(
      RunToCompletion({.arguments = {"test", "-e", absl::StrCat("/proc/self/fd/", stray.get())}})
          .value()
          .status.ok());
}

TEST(ProcessTest, InheritsNoSignalHandling) {
  for (const int signal : {SIGTERM, SIGPIPE, SIGCHLD}) std::signal(signal, SIG_IGN);
  sigset_t all;
  sigset_t old_mask;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &old_mask);
  const Process process = Process::Start({.arguments = {"sleep", "600"}}).value();
  pthread_sigmask(SIG_SETMASK, &old_mask, nullptr);
  for (const int signal : {SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);

  EXPECT_EQ(getpgid(process.pid()), process.pid());
  EXPECT_FALSE(process.Wait(absl::Milliseconds(1)));
  process.Signal(SIGTERM);
  EXPECT_EQ(process.Wait(absl::Minutes(1)).value().Describe(), "was killed by SIGTERM");
  EXPECT_EQ(process.Wait(absl::ZeroDuration()).value().code, 128 + SIGTERM);
}

TEST(ProcessTest, DestructorEndsTheWholeGroup) {
  pid_t grandchild = 0;
  {
    Command command = Shell("sleep 600 & echo $!; wait");
    command.out = Stream::kPipe;
    Process process = Process::Start(command).value();
    AwaitReadable(process.out(), process.err(), absl::Minutes(1));
    grandchild = std::stoi(ReadAvailable(process.out()));
    ASSERT_FALSE(HasEnded(grandchild));
  }
  Await([&] { return HasEnded(grandchild); });
}

TEST(ProcessTest, AStoppedChildAndItsOwnDieWithTheParent) {
  const ScriptFolder folder;
  const auto start_and_die = [&] {
    const auto script =
        folder.WriteScript("child", "sleep 600 & echo $$ $! >\"$here/pids\"; kill -STOP $$");
    const Process child = Process::Start({.arguments = {script}, .dies_with_parent = true}).value();
    const std::string stat = absl::StrCat("/proc/", child.pid(), "/stat");
    Await([&] { return absl::StrContains(ReadFile(stat).value_or(""), ") T"); });
    raise(SIGKILL);
  };
  EXPECT_EXIT(start_and_die(), testing::KilledBySignal(SIGKILL), "");
  std::istringstream pids(folder.Read("pids"));
  pid_t child = 0;
  pid_t grandchild = 0;
  ASSERT_TRUE(pids >> child >> grandchild);
  Await([&] { return HasEnded(child) && HasEnded(grandchild); });
}

TEST(ProcessTest, DoesNotWaitForAGrandchildThatHoldsThePipes) {
  EXPECT_EQ(OutputOf(Shell("sleep 600 & echo left")), "left\n");
}

TEST(ProcessTest, KillsAProgramThatTakesTooLong) {
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      RunToCompletion(Shell("sleep 600"), absl::Milliseconds(1)).status()));
}

}  // namespace
}  // namespace fairsweep
