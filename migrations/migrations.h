#pragma once

#include <span>
#include <string_view>

namespace fairsweep {

// The text of this folder's SQL files, in order. The first has version 1.
std::span<const std::string_view> Migrations();

}  // namespace fairsweep
