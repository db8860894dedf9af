#pragma once

#include <span>
#include <string_view>

#include "common/architectures/family.h"

namespace fairsweep {

// Every built-in family. They live as long as the program, and are safe to share between threads.
std::span<const Family> AllFamilies();

// Null if there is no family of that name.
const Family* FindFamily(std::string_view name);

}  // namespace fairsweep
