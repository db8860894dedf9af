#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/time/time.h"
#include "common/process/process.h"

namespace fairsweep {

// For a trainer or a keeper: no arguments yet, and an environment that lacks the worker's secrets.
inline Command ChildCommand(const std::filesystem::path& program) {
  return {.arguments = {program.string()},
          .environment = {{"FAIRSWEEP_TOKEN", std::nullopt}, {"FAIRSWEEP_DATABASE", std::nullopt}},
          .dies_with_parent = true};
}

// What to make of a child's exit.

// Slurm and systemd signal all of a job's processes, in no fixed order. So a process whose child
// has been told to stop waits this long for its own turn, before it calls that a failure.
inline constexpr absl::Duration kStopSignalLag = absl::Seconds(5);
// A command that has had its turn first may save its work and exit in any way, even as if it had
// finished. So no exit is believed for this long.
inline constexpr absl::Duration kSignalLagAfterAnyExit = absl::Milliseconds(100);

// Whether it ended by SIGTERM or SIGINT, or as a wrapper script does whose program has.
bool EndedByStopSignal(const ExitStatus& exit);

// Whether a child's end is part of `stop`, which is given kStopSignalLag to come if the child
// `met_stop_signal`.
bool IsPartOfStop(bool met_stop_signal, const std::stop_token& stop);

// As ExitStatus::Describe, with the likely cause where there is one.
std::string DescribeExit(const ExitStatus& exit);

// As dump(), but a path that is not UTF-8 does not throw. The program that reads it then says which
// file it lacks.
template <typename Json>
std::string JsonText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace fairsweep
