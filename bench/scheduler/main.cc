#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_join.h"
#include "bench/scheduler/scenarios.h"
#include "client/local/postgres.h"
#include "common/process/process.h"
#include "tests/support/temp_folder.h"

namespace {

// Runs `work` in a child with a temporary folder of its own, and returns its exit status. Whatever
// ends the child, or stops this process, all that it started is then ended and the folder removed.
int WithCleanUp(absl::FunctionRef<int()> work) {
  const fairsweep::TempFolder folder;
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t child = fork();
  if (child < 0) return 1;
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    setenv("TMPDIR", folder.path().c_str(), /*replace=*/1);
    std::exit(work());
  }
  int signal = SIGCHLD;
  int status = 0;
  pid_t ended = 0;
  while (signal == SIGCHLD && ended != child) {
    ended = waitpid(-1, &status, WNOHANG);
    if (ended == 0) sigwait(&awaited, &signal);
  }
  if (ended != child) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  // Killing a database would leave its shared memory and its socket.
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    fairsweep::Postgres(entry.path() / "postgres").Stop().IgnoreError();
  }
  do {
    for (const auto& [orphan, name] : fairsweep::Children()) kill(orphan, SIGKILL);
  } while (wait(nullptr) > 0);
  if (ended != child) return 128 + signal;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

// Usage: fairsweep-scheduler-bench PYTHON [SCENARIO...], as `./dev bench` calls it.
int main(int argc, char** argv) {
  namespace bench = fairsweep::bench;
  if (argc < 2) return 2;
  const std::string python = argv[1];
  const std::vector<std::pair<std::string, std::function<bool()>>> listed{
      {"throughput", [&] { return bench::Throughput(python); }},
      {"commands", [&] { return bench::Commands(python); }},
      {"submission", bench::Submission},
      {"history", bench::History},
      {"report", bench::Report},
      {"pages", bench::Pages},
      {"steering", bench::Steering},
      {"crowd", [] { return bench::Crowd(absl::Minutes(5)); }},
      {"comparison", [&] { return bench::Comparison(python); }},
      {"reuse", bench::Reuse},
      {"halving", bench::Halving},
      {"slots", bench::Slots},
      {"overhead", bench::Overhead}};
  const std::map<std::string, std::function<bool()>> scenarios(listed.begin(), listed.end());
  const auto in_order = listed | std::views::keys;
  std::vector<std::string> chosen(argv + 2, argv + argc);
  if (chosen.empty()) chosen.assign(in_order.begin(), in_order.end());
  for (const std::string& name : chosen) {
    if (scenarios.contains(name)) continue;
    std::cerr << "unknown scenario '" << name << "'; there are: " << absl::StrJoin(in_order, ", ")
              << "\n";
    return 2;
  }

  // Each simulated worker has a socket.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  return WithCleanUp([&] {
    bool all_met = true;
    try {
      for (const std::string& name : chosen) all_met &= scenarios.at(name)();
    } catch (const std::exception& error) {
      std::cerr << error.what() << "\n";
      return 1;
    }
    return all_met ? 0 : 1;
  });
}
