#include "client/local/daemon.h"

#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class DaemonTest : public testing::Test {
 protected:
  ~DaemonTest() override { EXPECT_EQ(daemon.Stop(SIGTERM), absl::OkStatus()); }

  absl::Status StartSleeper() const {
    return daemon.Start({.arguments = {"sleep", "600"}}, [] { return true; });
  }

  absl::Status StartFailing(const std::string& script) const {
    return daemon.Start({.arguments = {"sh", "-c", script}}, [] { return false; });
  }

  ScriptFolder folder;
  Daemon daemon{"test", folder.path()};
};

TEST_F(DaemonTest, HoldsNothingOfItsCaller) {
  ASSERT_EQ(StartSleeper(), absl::OkStatus());
  const std::filesystem::path proc = absl::StrCat("/proc/", daemon.Pid().value());
  EXPECT_EQ(read_symlink(proc / "cwd"), "/");
  EXPECT_EQ(read_symlink(proc / "fd/0"), "/dev/null");
  EXPECT_EQ(read_symlink(proc / "fd/1"), daemon.log_file());
  EXPECT_EQ(read_symlink(proc / "fd/2"), daemon.log_file());
}

TEST_F(DaemonTest, StopsEvenWhenSuspended) {
  ASSERT_EQ(StartSleeper(), absl::OkStatus());
  const pid_t pid = daemon.Pid().value();
  kill(pid, SIGSTOP);
  EXPECT_EQ(daemon.Stop(SIGTERM), absl::OkStatus());
  EXPECT_TRUE(HasEnded(pid));
}

TEST_F(DaemonTest, LeavesAStrangerWithItsPidAlone) {
  ASSERT_EQ(StartSleeper(), absl::OkStatus());
  const pid_t pid = daemon.Pid().value();
  const std::string record = folder.Read("test.pid");
  // With another start time on record, the process is one that came by the same pid later.
  std::string stale = record;
  stale.insert(stale.find(' ') + 1, "9");
  ASSERT_TRUE(WriteFileAtomically(folder.path() / "test.pid", stale).ok());
  EXPECT_FALSE(daemon.Pid());
  EXPECT_EQ(daemon.Stop(SIGKILL), absl::OkStatus());
  EXPECT_FALSE(HasEnded(pid));
  ASSERT_TRUE(WriteFileAtomically(folder.path() / "test.pid", record).ok());
}

TEST_F(DaemonTest, ShowsTheEndOfThisStartsLog) {
  EXPECT_THAT(StartFailing("seq 5000; echo earlier; exit 1").message(),
              AllOf(EndsWith("5000\nearlier"), Not(HasSubstr("\n1000\n"))));
  EXPECT_THAT(StartFailing("echo later >&2; exit 7").message(),
              AllOf(HasSubstr("status 7"), EndsWith(":\nlater")));
  EXPECT_FALSE(daemon.Pid());
}

}  // namespace
}  // namespace fairsweep
