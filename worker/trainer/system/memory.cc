#include "worker/trainer/system/memory.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>

namespace fairsweep::trainer {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

// From a line such as "MemAvailable:   1024 kB".
std::optional<double> ReadBytes(const fs::path& path, std::string_view label) {
  std::ifstream file(path);
  double kibibytes = 0;
  for (std::string word; file >> word;) {
    if (word == label && file >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

// A group's use is not subtracted from its limit: much of it is cached files, which give way.
double TightestLimit(const fs::path& mount, fs::path group, const char* file_name) {
  double tightest = kUnlimited;
  for (;; group = group.parent_path()) {
    std::ifstream file(mount / group / file_name);
    if (double bytes = 0; file >> bytes) tightest = std::min(tightest, bytes);  // Or it is "max".
    if (group.empty()) return tightest;
  }
}

double ControlGroupLimit(const fs::path& root) {
  const fs::path mount = root / "sys/fs/cgroup";
  std::ifstream groups(root / "proc/self/cgroup");
  double limit = kUnlimited;
  std::string id;
  std::string controller;
  for (std::string path; std::getline(groups, id, ':') && std::getline(groups, controller, ':') &&
                         std::getline(groups, path);) {
    const fs::path group = fs::path(path).relative_path();
    if (controller.empty()) {  // Version 2 has one tree for all controllers.
      limit = std::min(limit, TightestLimit(mount, group, "memory.max"));
    } else if (controller == "memory") {
      limit = std::min(limit, TightestLimit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit;
}

double AddressSpaceLeft(const fs::path& root) {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return kUnlimited;
  const double used = ReadBytes(root / "proc/self/status", "VmSize:").value_or(0);
  return std::max(0.0, static_cast<double>(limit.rlim_cur) - used);
}

}  // namespace

MemoryLimit AvailableMemory(const fs::path& root) {
  const double free = ReadBytes(root / "proc/meminfo", "MemAvailable:").value_or(kUnlimited);
  return std::ranges::min({MemoryLimit{free, "the machine's available memory"},
                           MemoryLimit{ControlGroupLimit(root), "the control group's limit"},
                           MemoryLimit{AddressSpaceLeft(root), "the room left by ulimit -v"}},
                          {}, &MemoryLimit::bytes);
}

}  // namespace fairsweep::trainer
