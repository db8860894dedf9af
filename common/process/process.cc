#include "common/process/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"
#include "common/process/wait.h"

namespace fairsweep {
namespace {

constexpr int kFirstFreeDescriptor = STDERR_FILENO + 1;

// The two sides of one standard stream. Either may be empty.
struct Ends {
  Descriptor parent;
  Descriptor child;
};

// Files are opened here rather than in the child, so that an error can name them.
absl::StatusOr<Ends> OpenStream(const Redirect& redirect, bool is_input) {
  Ends ends;
  if (redirect == Redirect(Stream::kInherit)) return ends;
  if (redirect == Redirect(Stream::kPipe)) {
    std::array<int, 2> fds{};
    if (pipe2(fds.data(), O_CLOEXEC) != 0) return absl::ErrnoToStatus(errno, "cannot make a pipe");
    ends = {.parent = Descriptor(fds[0]), .child = Descriptor(fds[1])};
    if (is_input) std::swap(ends.parent, ends.child);
  } else if (redirect == Redirect(Stream::kSocket)) {
    std::array<int, 2> fds{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, fds.data()) != 0) {
      return absl::ErrnoToStatus(errno, "cannot make a socket");
    }
    ends = {.parent = Descriptor(fds[0]), .child = Descriptor(fds[1])};
  } else {
    const auto* file = std::get_if<std::filesystem::path>(&redirect);
    const std::string path = file ? file->string() : "/dev/null";
    const int flags = is_input ? O_RDONLY : O_WRONLY | O_CREAT | O_APPEND;
    ends.child = Descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666));
    if (const int error = errno; !ends.child.is_open()) {
      return absl::ErrnoToStatus(error, "cannot open " + path);
    }
  }
  // If one of our own standard streams is closed, the child's end may have taken its number, and
  // would be overwritten when the child sets up that stream.
  ends.child = Descriptor(fcntl(ends.child.get(), F_DUPFD_CLOEXEC, kFirstFreeDescriptor));
  if (!ends.child.is_open()) return absl::ErrnoToStatus(errno, "cannot redirect a stream");
  return ends;
}

std::vector<std::string> ChildEnvironment(const Command& command) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : Environment()) {
    if (!command.environment.contains(name)) entries.push_back(absl::StrCat(name, "=", value));
  }
  for (const auto& [name, value] : command.environment) {
    if (value) entries.push_back(absl::StrCat(name, "=", *value));
  }
  return entries;
}

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Whoever started us may have left SIGCHLD ignored, and then the kernel discards exit statuses.
void KeepExitStatuses() {
  struct sigaction action{};
  sigaction(SIGCHLD, nullptr, &action);
  if (action.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);
}

absl::StatusOr<pid_t> Spawn(const Command& command, const std::array<int, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const absl::Cleanup destroyer = [&] {
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
  };

  for (int target = 0; target < kFirstFreeDescriptor; ++target) {
    if (streams[target] >= 0) posix_spawn_file_actions_adddup2(&actions, streams[target], target);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, kFirstFreeDescriptor);
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }

  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = ChildEnvironment(command);
  pid_t pid = 0;
  const int error =
      posix_spawnp(&pid, arguments.front().c_str(), &actions, &attributes,
                   NullTerminated(arguments).data(), NullTerminated(environment).data());
  if (error == 0) return pid;
  const std::string place = command.folder.empty() ? "" : " in " + command.folder.string();
  return absl::ErrnoToStatus(error, absl::StrCat("cannot start ", arguments.front(), place));
}

// A pipe that only this process holds, each end of which is set to SIGKILL `group` when the other
// closes. Unlike PR_SET_PDEATHSIG, this needs no code in the child, covers its children, and is not
// set off when the spawning thread ends.
absl::StatusOr<std::array<Descriptor, 2>> MakeLifeline(pid_t group) {
  std::array<int, 2> fds{};
  if (pipe2(fds.data(), O_CLOEXEC) != 0) return absl::ErrnoToStatus(errno, "cannot make a pipe");
  std::array ends = {Descriptor(fds[0]), Descriptor(fds[1])};
  for (const int fd : fds) {
    if (fcntl(fd, F_SETOWN, -group) != 0 || fcntl(fd, F_SETSIG, SIGKILL) != 0 ||
        fcntl(fd, F_SETFL, O_ASYNC) != 0) {
      return absl::ErrnoToStatus(errno, "cannot tie a child to this process");
    }
  }
  return ends;
}

}  // namespace

std::string ExitStatus::Describe() const {
  if (signal == 0) return absl::StrCat("exited with status ", code);
  const char* name = sigabbrev_np(signal);
  return name ? absl::StrCat("was killed by SIG", name)
              : absl::StrCat("was killed by signal ", signal);
}

absl::StatusOr<Process> Process::Start(const Command& command) {
  if (command.arguments.empty()) return absl::InvalidArgumentError("a command needs a program");
  KeepExitStatuses();
  ASSIGN_OR_RETURN(Ends in, OpenStream(command.in, /*is_input=*/true));
  ASSIGN_OR_RETURN(Ends out, OpenStream(command.out, /*is_input=*/false));
  ASSIGN_OR_RETURN(Ends err, OpenStream(command.err, /*is_input=*/false));
  Process process;
  ASSIGN_OR_RETURN(process.pid_,
                   Spawn(command, {in.child.get(), out.child.get(), err.child.get()}));
  if (command.dies_with_parent) {
    ASSIGN_OR_RETURN(process.lifeline_, MakeLifeline(process.pid_));
  }
  process.in_ = std::move(in.parent);
  process.out_ = std::move(out.parent);
  process.err_ = std::move(err.parent);
  return process;
}

Process::Process(Process&& other) noexcept { *this = std::move(other); }

Process& Process::operator=(Process&& other) noexcept {
  Kill();
  pid_ = std::exchange(other.pid_, 0);
  in_ = std::move(other.in_);
  out_ = std::move(other.out_);
  err_ = std::move(other.err_);
  lifeline_ = std::move(other.lifeline_);
  return *this;
}

Process::~Process() { Kill(); }

void Process::Kill() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  pid_ = 0;
}

void Process::Signal(int signal) const {
  if (pid_ != 0) kill(pid_, signal);
}

std::optional<ExitStatus> Process::Wait(absl::Duration timeout) const {
  siginfo_t info{};
  // WNOWAIT leaves a zombie, which keeps the pid and the group's id from being given to a stranger.
  const auto ended = [&] {
    return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  };
  if (!PollUntil(ended, timeout)) return std::nullopt;
  if (info.si_code == CLD_EXITED) return ExitStatus{.code = info.si_status};
  return ExitStatus{.code = 128 + info.si_status, .signal = info.si_status};
}

void Process::Detach() && { pid_ = 0; }

absl::StatusOr<ProcessResult> RunToCompletion(Command command, absl::Duration timeout) {
  constexpr absl::Duration kTick = absl::Milliseconds(50);
  command.out = command.err = Stream::kPipe;
  ASSIGN_OR_RETURN(Process process, Process::Start(command));
  process.in().Close();
  const auto start = std::chrono::steady_clock::now();
  ProcessResult result;
  do {
    // The end is the child's exit, not the end of its output: a grandchild may hold the pipes.
    const bool has_output = process.out().is_open() || process.err().is_open();
    if (has_output) AwaitReadable(process.out(), process.err(), kTick);
    const std::optional<ExitStatus> status =
        process.Wait(has_output ? absl::ZeroDuration() : kTick);
    result.out += ReadAvailable(process.out());
    result.err += ReadAvailable(process.err());
    if (status) {
      result.status = *status;
      return result;
    }
  } while (absl::FromChrono(std::chrono::steady_clock::now() - start) < timeout);
  return absl::DeadlineExceededError(absl::StrCat(command.arguments.front(), " did not end within ",
                                                  absl::FormatDuration(timeout), "\n", result.out,
                                                  result.err));
}

std::vector<ProcessEntry> ListProcesses() {
  std::vector<ProcessEntry> processes;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error); entry != end(entry);
       entry.increment(error)) {
    ProcessEntry process;
    if (!absl::SimpleAtoi(entry->path().filename().native(), &process.pid)) continue;
    // "PID (NAME) STATE PARENT ...", as in proc_pid_stat(5). The name may hold any character.
    const std::string stat = ReadFile(entry->path() / "stat").value_or("");
    const size_t name_start = stat.find('(') + 1;
    const size_t name_end = stat.rfind(')');
    char state = 0;
    if (!(std::istringstream(stat.substr(name_end + 1)) >> state >> process.parent)) continue;
    process.name = stat.substr(name_start, name_end - name_start);
    process.is_zombie = state == 'Z' || state == 'X';
    processes.push_back(std::move(process));
  }
  return processes;
}

// Not every kernel has /proc/PID/task/TID/children.
std::map<pid_t, std::string> Children() {
  std::map<pid_t, std::string> children;
  if (siginfo_t info{}; waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return children;
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.parent == getpid()) children[process.pid] = process.name;
  }
  return children;
}

}  // namespace fairsweep
