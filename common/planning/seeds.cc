#include "common/planning/seeds.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/spec_error.h"

namespace fairsweep {

absl::StatusOr<std::vector<int64_t>> ResolveSeeds(const v1::Seeds& seeds,
                                                  std::vector<std::string>& notes) {
  const SpecPath path{"seeds"};
  if (!seeds.has_list()) {
    const int count = seeds.has_count() ? seeds.count() : 3;
    if (count < 1) return SpecError(path, "a sweep needs at least one seed");
    return Located(path, MoreSeeds({}, count, 1));
  }
  if (seeds.list().values().empty()) return SpecError(path, "a sweep needs at least one seed");
  std::vector<int64_t> distinct;
  std::set<int64_t> seen;
  for (int position = 0; const int64_t seed : seeds.list().values()) {
    if (seed < 0) return SpecError(path / position, "a seed cannot be negative");
    if (seen.insert(seed).second) distinct.push_back(seed);
    ++position;
  }
  if (std::ssize(distinct) < seeds.list().values_size()) {
    notes.emplace_back("seeds repeats a value; each seed counts once");
  }
  return distinct;
}

absl::StatusOr<std::vector<int64_t>> MoreSeeds(std::span<const int64_t> seeds, int total,
                                               int64_t cell_count) {
  if (total < std::ssize(seeds)) {
    return absl::InvalidArgumentError(absl::StrCat("the sweep already has ",
                                                   Plural(std::ssize(seeds), "seed"),
                                                   "; give the new total, not the number to add"));
  }
  RETURN_IF_ERROR(CheckRunCount(static_cast<double>(cell_count) * total));
  const std::set<int64_t> used(seeds.begin(), seeds.end());
  std::vector<int64_t> added;
  for (int64_t seed = 0; std::ssize(seeds) + std::ssize(added) < total; ++seed) {
    if (!used.contains(seed)) added.push_back(seed);
  }
  return added;
}

absl::Status CheckRunCount(double run_count) {
  if (run_count <= kMaxRunsPerSweep) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%.0f runs are over the limit of %d in one sweep", run_count, kMaxRunsPerSweep));
}

}  // namespace fairsweep
