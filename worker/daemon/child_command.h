#pragma once

#include <filesystem>
#include <optional>

#include "common/process/process.h"

namespace fairsweep {

// For a trainer or a keeper: no arguments yet, and an environment that lacks the worker's secrets.
inline Command ChildCommand(const std::filesystem::path& program) {
  return {.arguments = {program.string()},
          .environment = {{"FAIRSWEEP_TOKEN", std::nullopt}, {"FAIRSWEEP_DATABASE", std::nullopt}},
          .dies_with_parent = true};
}

}  // namespace fairsweep
