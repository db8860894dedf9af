#include "worker/daemon/children/keeper.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/process/process.h"
#include "common/process/wait.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/children/write_watch.h"

namespace fairsweep {
namespace {

// A process that has become another user's cannot be killed, and must not hold the slot.
constexpr absl::Duration kKillTimeout = absl::Seconds(5);

std::string ExplainStart(const std::string& program, const absl::Status& error) {
  const std::string cause = absl::StrCat("cannot start the command ", Quote(program), ": ");
  // Process::Start ends its message with the system's reason.
  const std::string_view reason = error.message().substr(error.message().rfind(": ") + 2);
  std::error_code ignored;
  const bool is_shipped = std::filesystem::exists(program, ignored);
  if (!absl::IsNotFound(error)) {
    return absl::StrCat(cause, reason, is_shipped ? "; a script needs a #! line and chmod +x" : "");
  }
  if (absl::StrContains(program, '/')) {
    return cause + (is_shipped ? "the interpreter of its #! line is missing"
                               : "there is no such file on the worker; is it among `files`?");
  }
  if (is_shipped) return absl::StrCat(cause, "it is not on PATH; write ./", program);
  return absl::StrCat(cause, "it is not on PATH, which is ", GetVariable("PATH").value_or("unset"));
}

// Follows one command and its orphans.
class Watch {
 public:
  Watch(Process command, Descriptor signals, WriteWatch writes)
      : command_(std::move(command)), signals_(std::move(signals)), writes_(std::move(writes)) {}

  // Returns early if the worker lets go. Unless `lags_always`, it leaves the wait for a job's
  // signal after a clean exit to the worker, whose slot can go on meanwhile.
  CommandExit UntilOver(bool lags_always) {
    std::optional<ExitStatus> exit;
    while (!(exit = command_.Wait(absl::ZeroDuration()))) {
      if (std::exchange(has_ended_child_, false)) ReapOrphans();
      if (!Listen(/*timeout_ms=*/-1)) return {};
    }
    // Once it is reaped, there is usually no child to search for.
    waitpid(command_.pid(), nullptr, 0);
    std::move(command_).Detach();
    std::map<pid_t, std::string> orphans = ReapOrphans();
    if (exit->ok() && orphans.empty() && !lags_always) {
      Listen(/*timeout_ms=*/0);
      return {.status = *exit, .was_stopped = is_stopped_};
    }
    // If the command was a wrapper that had a job's signal first, its program is still saving.
    PollUntil([this] { return !Listen(/*timeout_ms=*/0) || is_stopped_; },
              EndedByStopSignal(*exit) ? kStopSignalLag : kSignalLagAfterAnyExit);

    std::set<pid_t> told;
    const auto are_gone = [&] {
      orphans = ReapOrphans();
      for (const auto& [pid, name] : orphans) {
        if (is_stopped_ && told.insert(pid).second) kill(pid, SIGTERM);
      }
      return orphans.empty() || !Listen(/*timeout_ms=*/0);
    };
    // After a stop, the worker's grace is the limit.
    const absl::Duration linger = exit->ok() ? kLinger : absl::ZeroDuration();
    if (!PollUntil(are_gone, linger) && is_stopped_) PollUntil(are_gone, absl::InfiniteDuration());
    CommandExit result = {.status = *exit, .was_stopped = is_stopped_};
    for (const auto& [pid, name] : orphans) result.strays.push_back(name);
    return result;
  }

 private:
  // Waits for a signal or a write, and passes a stop on. Returns false once standard input has
  // closed.
  bool Listen(int timeout_ms) {
    std::array events = {pollfd{.fd = STDIN_FILENO, .events = 0},
                         pollfd{.fd = signals_.get(), .events = POLLIN},
                         pollfd{.fd = writes_.fd(), .events = POLLIN}};
    poll(events.data(), events.size(), timeout_ms);
    writes_.Answer(events[2].revents);
    for (signalfd_siginfo info{}; read(signals_.get(), &info, sizeof(info)) > 0;) {
      has_ended_child_ |= info.ssi_signo == SIGCHLD;
      // Only once, since many programs take a second SIGTERM to mean that they must not save.
      if (info.ssi_signo == SIGCHLD || std::exchange(is_stopped_, true)) continue;
      command_.Signal(SIGTERM);
      command_.Signal(SIGCONT);
    }
    return events[0].revents == 0;
  }

  // Returns those that still run.
  std::map<pid_t, std::string> ReapOrphans() const {
    while (true) {
      std::map<pid_t, std::string> orphans = Children();
      orphans.erase(command_.pid());
      const auto has_ended = [](const auto& orphan) {
        return waitpid(orphan.first, nullptr, WNOHANG) != 0;
      };
      // One that has just ended may have left orphans of its own.
      if (std::erase_if(orphans, has_ended) == 0) return orphans;
    }
  }

  Process command_;
  Descriptor signals_;
  WriteWatch writes_;
  bool has_ended_child_ = false;
  bool is_stopped_ = false;
};

// Each generation that is killed leaves the next to this process.
void KillDescendants() {
  const auto none_is_left = [] {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    if (reaped < 0) return true;
    for (const auto& [pid, name] : Children()) {
      kill(-pid, SIGKILL);
      kill(pid, SIGKILL);
    }
    return false;
  };
  PollUntil(none_is_left, kKillTimeout);
}

absl::Duration TimeOfChildren() {
  rusage used{};
  getrusage(RUSAGE_CHILDREN, &used);
  return absl::DurationFromTimeval(used.ru_utime) + absl::DurationFromTimeval(used.ru_stime);
}

absl::StatusOr<CommandExit> Keep(const KeeperRequest& request) {
  const Command& wanted = request.command;
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM}) sigaddset(&awaited, signal);
  pthread_sigmask(SIG_BLOCK, &awaited, nullptr);
  Descriptor signals(signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!signals.is_open() || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 ||
      chdir(wanted.folder.c_str()) != 0) {
    return absl::ErrnoToStatus(errno, "cannot watch over a command");
  }
  const Descriptor own_errors(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
  // The next command must find nothing of this one. An idle keeper holds no folder, and dies of a
  // stop.
  const absl::Cleanup restorer = [&] {
    dup2(own_errors.get(), STDERR_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) fcntl(stream, F_SETFL, 0);
    [[maybe_unused]] const int ignored = chdir("/");
    pthread_sigmask(SIG_UNBLOCK, &awaited, nullptr);
  };
  // Its own, since that is where the program is looked up.
  if (const auto path = wanted.environment.find("PATH");
      path != wanted.environment.end() && path->second) {
    setenv("PATH", path->second->c_str(), /*replace=*/1);
  } else {
    unsetenv("PATH");
  }
  if (request.merges_streams) dup2(STDOUT_FILENO, STDERR_FILENO);
  const absl::Duration used_before = TimeOfChildren();
  const Command command = {.arguments = wanted.arguments,
                           .environment = wanted.environment,
                           .in = request.reads_requests ? Stream::kInherit : Stream::kNull,
                           .out = Stream::kInherit,
                           .err = Stream::kInherit,
                           .dies_with_parent = true};
  absl::StatusOr<Process> process;
  WriteWatch writes(request.writable);
  // Both restrictions hold for a thread and what it starts.
  std::thread([&] {
    if (request.obeys_permissions) prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    writes.Install();
    process = Process::Start(command);
  }).join();
  if (!process.ok()) {
    return CommandExit{.start_error = ExplainStart(command.arguments.front(), process.status())};
  }
  CommandExit result = Watch(*std::move(process), std::move(signals), std::move(writes))
                           .UntilOver(/*lags_always=*/request.reads_requests);
  KillDescendants();
  result.cpu_seconds = absl::ToDoubleSeconds(TimeOfChildren() - used_before);
  return result;
}

}  // namespace

absl::Status RunKeeper() {
  prctl(PR_SET_NAME, "fairsweep-keep");
  for (std::string line; std::getline(std::cin, line);) {
    ASSIGN_OR_RETURN(const KeeperRequest request, KeeperRequest::FromLine(line));
    ASSIGN_OR_RETURN(const CommandExit exit, Keep(request));
    const std::string reply = exit.ToLine();
    if (send(STDIN_FILENO, reply.data(), reply.size(), MSG_NOSIGNAL) < 0 ||
        request.reads_requests) {
      break;
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
