#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fairsweep {

// A file of the checkout.
std::filesystem::path SourcePath(std::string_view relative);

// A file or folder of the public data sets, which lie beside the checkout if they are there at all.
// A test that needs them skips itself without.
std::filesystem::path PublicDataPath(std::string_view relative = ".");

// One of the programs that this build made.
std::string ProgramPath(std::string_view name);

// A program of the pinned environment.
std::string ToolPath(std::string_view name);

}  // namespace fairsweep
