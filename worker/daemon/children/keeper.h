#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/process/process.h"

namespace fairsweep {

// What the worker and a keeper tell each other: a line each, on the socket that is its standard
// input.

struct KeeperRequest {
  // Only its arguments, environment and folder count. A program without a slash is looked up in
  // that environment's PATH.
  Command command;
  // As WriteWatch takes them.
  std::multimap<std::string, std::string> writable;
  // It has inputs that only their permissions guard, so root must heed those too.
  bool obeys_permissions = false;
  // Its standard error goes to its standard output, so that their lines keep their order.
  bool merges_streams = false;
  // It gets what follows this line on the keeper's standard input.
  bool reads_requests = false;

  std::string ToLine() const;
  static absl::StatusOr<KeeperRequest> FromLine(std::string_view line);
};

// How the command ended. None of its processes is left.
struct CommandExit {
  // Why it could not be started. If this is set, the rest means nothing.
  std::string start_error;
  ExitStatus status;
  // The keeper had SIGTERM or SIGINT before the command was over, or just after it failed.
  bool was_stopped = false;
  // The names of the processes that it left running.
  std::vector<std::string> strays;
  // Of all its processes.
  double cpu_seconds = 0;

  std::string ToLine() const;
  static absl::StatusOr<CommandExit> FromLine(std::string_view line);
};

// A keeper is the process between the worker and one command at a time. It adopts every orphan
// among the command's descendants, so it can end them all, even those that have left the process
// group. It does so when the command is over, and when its own standard input closes: the worker's
// way to stop it, which also happens if the worker is killed.
//
// The command inherits the keeper's output. On its first SIGTERM or SIGINT the keeper sends SIGTERM
// to the command, and once that has exited to what it has left, so that a program behind a wrapper
// script can save its work too.

// The one argument that makes fairsweep-worker a keeper.
inline constexpr std::string_view kKeeperFlag = "--keep-command";

// How long helpers, such as Python's resource tracker, have to follow a command that has succeeded.
inline constexpr absl::Duration kLinger = absl::Seconds(5);

// Makes this process, which has no other thread, a keeper. It takes longer to start than many
// a command, so it serves request after request, until its input ends or a command has read that.
absl::Status RunKeeper();

}  // namespace fairsweep
