#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep {

// This process's environment variables.
std::map<std::string, std::string> Environment();

// Nothing if the variable is unset or empty.
std::optional<std::string> GetVariable(const char* name);

// fairsweep's folder in an XDG base folder, as in XdgFolder("XDG_CACHE_HOME", ".cache"). It is not
// created.
absl::StatusOr<std::filesystem::path> XdgFolder(const char* variable, std::string_view in_home);

}  // namespace fairsweep
