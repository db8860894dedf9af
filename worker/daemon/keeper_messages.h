#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/process/process.h"

namespace fairsweep {

// What the worker and a keeper tell each other.

// A line on the keeper's standard input.
struct KeeperRequest {
  // Only its arguments, environment and folder count. A program without a slash is looked up in
  // that environment's PATH.
  Command command;
  std::filesystem::path exit_file;
  // As WriteWatch takes them.
  std::multimap<std::string, std::string> writable;
  // It has inputs that only their permissions guard, so root must heed those too.
  bool obeys_permissions = false;

  std::string ToLine() const;
  static absl::StatusOr<KeeperRequest> FromLine(std::string_view line);
};

// How the command ended, which the keeper leaves in `exit_file`.
struct CommandExit {
  // Why it could not be started. If this is set, the rest means nothing.
  std::string start_error;
  ExitStatus status;
  // The keeper had SIGTERM or SIGINT before the command was over, or just after.
  bool was_stopped = false;
  // The names of the processes that it left running.
  std::vector<std::string> strays;

  absl::Status Save(const std::filesystem::path& file) const;
  static absl::StatusOr<CommandExit> Load(const std::filesystem::path& file);
};

}  // namespace fairsweep
