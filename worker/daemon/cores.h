#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace fairsweep {

// How many cores this process can keep busy: those of its affinity mask, or fewer under a quota.
int UsableCores();

// The tightest CPU quota, in cores, on a process's cgroups (v1 or v2) and their ancestors.
// `membership` is the content of its /proc/PID/cgroup, and `root` is /sys/fs/cgroup.
std::optional<double> CpuQuota(std::string_view membership, const std::filesystem::path& root);

}  // namespace fairsweep
