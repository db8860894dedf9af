#include "worker/daemon/cores.h"

#include <sched.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// v2 has "QUOTA PERIOD" in one file, and v1 has a file for each. "max" and -1 mean no quota.
std::optional<double> QuotaOf(const fs::path& cgroup) {
  std::stringstream text;
  for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
    text << ReadFile(cgroup / file).value_or("") << " ";
  }
  double quota = 0;
  double period = 0;
  if (text >> quota >> period && quota > 0 && period > 0) return quota / period;
  return std::nullopt;
}

}  // namespace

std::optional<double> CpuQuota(std::string_view membership, const fs::path& root) {
  std::optional<double> tightest;
  for (const std::string_view line : absl::StrSplit(membership, '\n')) {
    // ID:CONTROLLERS:PATH, with no controllers in v2.
    const std::vector<std::string_view> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool is_v2 = fields[1].empty();
    if (!is_v2 && !absl::StrContains(absl::StrCat(",", fields[1], ","), ",cpu,")) continue;
    // The walk ends at the mount itself, which in a container is the container's own cgroup.
    const fs::path mount = is_v2 ? root : root / "cpu";
    for (fs::path cgroup = fs::path(fields[2]).relative_path();; cgroup = cgroup.parent_path()) {
      const std::optional<double> quota = QuotaOf(mount / cgroup);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (cgroup.empty()) break;
    }
  }
  return tightest;
}

int UsableCores() {
  cpu_set_t mask;
  double cores = std::thread::hardware_concurrency();
  if (sched_getaffinity(0, sizeof(mask), &mask) == 0) cores = CPU_COUNT(&mask);
  const auto quota = CpuQuota(ReadFile("/proc/self/cgroup").value_or(""), "/sys/fs/cgroup");
  return std::max(1, static_cast<int>(std::min(cores, quota.value_or(cores))));
}

}  // namespace fairsweep
