#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"

namespace fairsweep {

// What the server and the worker daemon do alike at their start and end.

// Sends the log to standard error, ignores SIGPIPE, and holds SIGINT and SIGTERM for
// WaitForStopSignal. Call it before any thread starts, since threads inherit the signal mask.
void InitService();

// Returns once SIGINT or SIGTERM has arrived. After that a SIGINT ends the process at once, and a
// SIGTERM does nothing: a scheduler and a job's script may each send their own.
void WaitForStopSignal();

// Tells whoever started this process that it is serving, and on which ports, as the JSON object
// {"address": ..., "metrics_url": ...}, with "socket" if it has one. Does nothing if `path` is
// empty.
absl::Status WriteReadyFile(const std::filesystem::path& path, std::string_view address,
                            std::string_view metrics_url, std::string_view socket = "");

// An earlier process may have left one, as on a volume that outlives a container.
void RemoveReadyFile(const std::filesystem::path& path);

// Prints an error, if there is one, and returns 0, 2 for InvalidArgument, or else 1.
int ExitCode(std::string_view program, const absl::Status& status);

}  // namespace fairsweep
