#pragma once

#include <string_view>

namespace fairsweep {

// Completes "the file is ...", if `start` is that of a format that people take for text or for a
// table: "compressed with gzip". Otherwise empty.
std::string_view BinaryFormat(std::string_view start);

}  // namespace fairsweep
