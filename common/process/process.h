#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/process/descriptor.h"

namespace fairsweep {

// Where a child's standard stream leads: one of these, or a file. Output is appended to a file, so
// both output streams may name the same one. A socket is a pipe that goes both ways.
enum class Stream : uint8_t { kNull, kInherit, kPipe, kSocket };
using Redirect = std::variant<Stream, std::filesystem::path>;

// A program to start. No shell is involved.
struct Command {
  // The program, then its arguments. A program without a slash is looked up in this process's PATH.
  std::vector<std::string> arguments;
  // Changes to this process's environment; std::nullopt removes a variable.
  std::map<std::string, std::optional<std::string>> environment;
  // The working folder; this process's if empty.
  std::filesystem::path folder;
  Redirect in = Stream::kNull;
  Redirect out = Stream::kNull;
  Redirect err = Stream::kNull;
  // Has the kernel kill the child's process group when this process ends, however it ends and even
  // if the child is stopped. Not for a child that will be detached.
  bool dies_with_parent = false;
};

// How a process ended.
struct ExitStatus {
  // As a shell shows it: 128 plus the signal's number if a signal ended the process.
  int code = 0;
  // The signal that ended it, or 0.
  int signal = 0;

  bool ok() const { return code == 0; }
  // "exited with status 3", "was killed by SIGKILL".
  std::string Describe() const;
};

// A child process. It starts with default signal handling, no blocked signal and only its three
// standard descriptors, and leads a session and a process group of its own, so a terminal's Ctrl-C
// does not reach it. Not thread-safe; Start may be called from any thread.
class Process {
 public:
  static absl::StatusOr<Process> Start(const Command& command);

  Process(Process&& other) noexcept;
  Process& operator=(Process&& other) noexcept;
  // Kills the child's whole process group and waits for the child, unless it was detached.
  ~Process();

  pid_t pid() const { return pid_; }

  // This end of each stream that is a Stream::kPipe.
  Descriptor& in() { return in_; }
  Descriptor& out() { return out_; }
  Descriptor& err() { return err_; }

  // Signals the child alone. Harmless once it has ended: its pid stays reserved until this object
  // is destroyed.
  void Signal(int signal) const;

  // How the child ended, or nothing if it still runs after `timeout`, which may be zero or
  // infinite. May be called again.
  std::optional<ExitStatus> Wait(absl::Duration timeout) const;

  // Lets the child outlive this object and this process.
  void Detach() &&;

 private:
  Process() = default;

  void Kill();

  pid_t pid_ = 0;  // 0 once moved from or detached.
  Descriptor in_;
  Descriptor out_;
  Descriptor err_;
  std::array<Descriptor, 2> lifeline_;
};

// What a finished program left.
struct ProcessResult {
  ExitStatus status;
  std::string out;
  std::string err;
};

// Runs a program to its end and captures its output, whatever `command` says of `out` and `err`.
// A program that fails is a result, not an error. DeadlineExceeded, with what it had printed, if it
// had to be killed after `timeout`.
absl::StatusOr<ProcessResult> RunToCompletion(Command command,
                                              absl::Duration timeout = absl::Minutes(2));

struct ProcessEntry {
  pid_t pid = 0;
  pid_t parent = 0;
  // The first 15 bytes of its program's name.
  std::string name;
  bool is_zombie = false;
};

// Every process that this one can see.
std::vector<ProcessEntry> ListProcesses();

// The name of each child of this process, by its pid. Zombies are among them.
std::map<pid_t, std::string> Children();

}  // namespace fairsweep
