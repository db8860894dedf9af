#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace fairsweep {

// The variables that decide which program a name means and which libraries it loads: PATH, and
// those that an activated Python environment sets. One process saves its own in a folder, under any
// `key`, so that another, which started earlier, can give them to a child. None holds a secret.

absl::Status SaveSearchPaths(const std::filesystem::path& folder, std::string_view key);

// As Command::environment takes them. Empty if none were saved.
std::map<std::string, std::optional<std::string>> LoadSearchPaths(
    const std::filesystem::path& folder, std::string_view key);

}  // namespace fairsweep
