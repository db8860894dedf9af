#pragma once

#include <map>
#include <string>
#include <string_view>

namespace fairsweep {

// The files of client/python/src/fairsweep/_runner, by their names.
const std::map<std::string, std::string_view>& RunnerFiles();

}  // namespace fairsweep
