#pragma once

#include <filesystem>
#include <string>

namespace fairsweep {

// The name of a sweep that is called after `file`: its stem, made acceptable if it is not.
std::string SweepNameFor(const std::filesystem::path& file);

}  // namespace fairsweep
