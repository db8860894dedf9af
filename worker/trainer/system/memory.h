#pragma once

#include <filesystem>
#include <limits>
#include <string_view>

namespace fairsweep::trainer {

struct MemoryLimit {
  double bytes = std::numeric_limits<double>::infinity();
  std::string_view source;  // What sets it, such as "the control group's limit".
};

// The tightest of the machine's available memory, the limits of this process's control group and
// of those above it, and what is left of RLIMIT_AS. Whatever cannot be read sets no limit.
// `root` is where proc/ and sys/ are.
MemoryLimit AvailableMemory(const std::filesystem::path& root = "/");

}  // namespace fairsweep::trainer
