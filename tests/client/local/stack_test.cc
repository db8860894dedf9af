#include "client/local/stack.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>
#include <vector>

#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Ne;

// Stands in for the server and the worker. It notes its starts and stops, and announces an address:
// a socket in the test's folder, on which nothing listens. That is a new one unless it is asked for
// an old one, which it refuses while there is a file `taken`.
constexpr std::string_view kService = R"sh(
name=${0##*-}
echo "$*" >"$here/$name.arguments"
case "$*" in *cuda*) echo "no GPU here"; exit 2 ;; esac
address="unix:$here/$$"
case "$3 $4" in "--listen unix:"*) address=$4; [ ! -e "$here/taken" ] || exit 1 ;; esac
trap 'echo "stop $name" >>"$here/events"; kill $!; exit' TERM
echo "start $name" >>"$here/events"
sleep 600 &
for word; do [ "$ready" != --socket ] || { socket=$word; : >"$socket"; }; ready=$word; done
printf '{"address": "%s", "metrics_url": "%s", "socket": "%s"}' "$address" "$name" "$socket" >"$ready"
wait
)sh";

std::vector<pid_t> Pids(const absl::StatusOr<v1::StackStatus>& status) {
  std::vector<pid_t> pids;
  for (const v1::StackProcess& process : status.value().processes()) pids.push_back(process.pid());
  return pids;
}

void Crash(pid_t pid) {
  kill(-pid, SIGKILL);
  Await([&] { return HasEnded(pid); });
}

class LocalStackTest : public testing::Test {
 protected:
  LocalStackTest() {
    folder.WriteScript("fairsweep-server", kService);
    folder.WriteScript("fairsweep-worker", kService);
    folder.WriteScript("fairsweep-trainer", "");
  }
  ~LocalStackTest() override { EXPECT_THAT(Pids(stack.Down()), ElementsAre(0, 0, 0)); }

  ScriptFolder folder;
  LocalStack stack{folder.path() / "home", folder.path()};
};

TEST_F(LocalStackTest, OnlyUpCreatesAnything) {
  EXPECT_FALSE(stack.Status().value().running());
  EXPECT_TRUE(stack.Down().ok());
  EXPECT_TRUE(absl::IsUnavailable(stack.Connect().status()));
  EXPECT_FALSE(fs::exists(stack.home()));
}

TEST_F(LocalStackTest, RacingCommandsStartOneStack) {
  std::vector<absl::StatusOr<v1::StackStatus>> results(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = stack.Up(); });
  }
  for (const auto& result : results) EXPECT_EQ(Pids(result), Pids(results[0]));
  EXPECT_THAT(results[0]->metrics_urls(), ElementsAre("server", "worker"));
  EXPECT_EQ(fs::status(stack.home()).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(results[0]->token_file()).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);

  ASSERT_TRUE(stack.Down().ok());
  EXPECT_EQ(folder.Read("events"), "start server\nstart worker\nstop worker\nstop server\n");
  for (const pid_t pid : Pids(results[0])) EXPECT_TRUE(HasEnded(pid));
}

TEST_F(LocalStackTest, RestartsOnlyWhatDied) {
  const std::vector<pid_t> first = Pids(stack.Up());
  const std::string token = folder.Read("home/token");
  Crash(first[2]);
  const std::vector<pid_t> second = Pids(stack.Up());
  EXPECT_THAT(second, ElementsAre(first[0], first[1], Ne(first[2])));

  Crash(second[1]);
  const std::vector<pid_t> same_address = Pids(stack.Up());
  EXPECT_THAT(same_address, ElementsAre(second[0], Ne(second[1]), second[2]));
  EXPECT_EQ(Pids(stack.Up()), same_address);

  folder.WriteScript("taken", "");
  Crash(same_address[1]);
  const std::vector<pid_t> third = Pids(stack.Up());
  EXPECT_THAT(third, ElementsAre(second[0], Ne(same_address[1]), second[2]));
  EXPECT_THAT(folder.Read("worker.arguments"), HasSubstr(stack.Connect().value().address()));

  Crash(third[0]);
  EXPECT_THAT(Pids(stack.Up()), ElementsAre(Ne(third[0]), third[1], third[2]));
  EXPECT_EQ(folder.Read("home/token"), token);
}

TEST_F(LocalStackTest, RemembersOptionsThatWorked) {
  const std::vector<pid_t> first = Pids(stack.Up({.slots = 3}));
  EXPECT_EQ(Pids(stack.Up()), first);
  EXPECT_EQ(Pids(stack.Up({.slots = 3, .device = "auto"})), first);
  EXPECT_THAT(Pids(stack.Up({.device = "cpu"})), ElementsAre(first[0], first[1], Ne(first[2])));

  EXPECT_TRUE(absl::IsInvalidArgument(stack.Up({.device = "cuda"}).status()));
  EXPECT_THAT(Pids(stack.Status()), ElementsAre(first[0], first[1], Ne(0)));
  ASSERT_TRUE(stack.Down().ok());
  ASSERT_TRUE(stack.Up().ok());
  EXPECT_THAT(folder.Read("worker.arguments"), HasSubstr("--device cpu --slots 3"));
}

TEST_F(LocalStackTest, RestartsAProgramThatWasRebuilt) {
  const std::vector<pid_t> first = Pids(stack.Up());
  folder.WriteScript("fairsweep-server", kService);
  const std::vector<pid_t> second = Pids(stack.Up());
  EXPECT_THAT(second, ElementsAre(first[0], Ne(first[1]), first[2]));
  folder.WriteScript("fairsweep-worker", kService);
  EXPECT_THAT(Pids(stack.Up()), ElementsAre(first[0], second[1], Ne(first[2])));
}

TEST_F(LocalStackTest, AFailedStartLeavesNothingRunning) {
  EXPECT_THAT(stack.Up({.device = "cuda"}).status().message(), EndsWith("no GPU here"));
  EXPECT_THAT(Pids(stack.Status()), ElementsAre(0, 0, 0));
}

TEST_F(LocalStackTest, NamesAMissingProgramBeforeItCreatesAnything) {
  for (const std::string name : {"fairsweep-server", "fairsweep-worker"}) {
    fs::rename(folder.path() / name, folder.path() / "aside");
    EXPECT_THAT(stack.Up().status().message(), HasSubstr(": " + name + "\nInstall the conda"));
    fs::rename(folder.path() / "aside", folder.path() / name);
  }
  const ScopedVariable programs("FAIRSWEEP_POSTGRES_BIN", folder.path());
  EXPECT_THAT(stack.Up().status().message(), HasSubstr("lacks initdb or postgres"));
  EXPECT_FALSE(fs::exists(stack.home()));
}

TEST_F(LocalStackTest, AClientAloneUsesAStackThatRuns) {
  const std::vector<pid_t> first = Pids(stack.Up());
  EXPECT_EQ(Pids(LocalStack(stack.home(), folder.path() / "client").Up()), first);
}

TEST(LocalStackHomeTest, ComesFromTheEnvironment) {
  const ScopedVariable data("XDG_DATA_HOME", "/no/data");
  const ScopedVariable unset("FAIRSWEEP_HOME", "");
  EXPECT_EQ(LocalStack::FromEnvironment().value().home(), "/no/data/fairsweep");
  const ScopedVariable home("FAIRSWEEP_HOME", "relative/");
  EXPECT_EQ(LocalStack::FromEnvironment().value().home(), fs::current_path() / "relative");
}

}  // namespace
}  // namespace fairsweep
