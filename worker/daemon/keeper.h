#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace fairsweep {

// A keeper is the process between the worker and one command. It adopts every orphan among the
// command's descendants, so it can end them all, even those that have left the process group. It
// does so when the command is over, and when its own standard input closes: the worker's way to
// stop it, which also happens if the worker is killed.
//
// The command inherits the keeper's output. On its first SIGTERM or SIGINT the keeper sends SIGTERM
// to the command, and once that has exited to what it has left, so that a program behind a wrapper
// script can save its work too.

// The one argument that makes fairsweep-worker a keeper.
inline constexpr std::string_view kKeeperFlag = "--keep-command";

// How long helpers, such as Python's resource tracker, have to follow a command that has succeeded.
inline constexpr absl::Duration kLinger = absl::Seconds(5);

// Makes this process, which has no other thread, a keeper, and returns when nothing is left.
absl::Status RunKeeper();

}  // namespace fairsweep
