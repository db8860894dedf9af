#include "common/planning/seeds.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/spec_error.h"

namespace fairsweep {
namespace {

// Adds the smallest unused seeds until there are `total`.
std::vector<int64_t> FillUp(std::vector<int64_t> seeds, int total) {
  const std::set<int64_t> used(seeds.begin(), seeds.end());
  for (int64_t seed = 0; std::ssize(seeds) < total; ++seed) {
    if (!used.contains(seed)) seeds.push_back(seed);
  }
  return seeds;
}

absl::StatusOr<std::vector<int64_t>> FirstSeeds(int count, int most) {
  RETURN_IF_ERROR(CheckRunCount(most));
  return FillUp({}, count);
}

}  // namespace

absl::StatusOr<std::vector<int64_t>> ResolveSeeds(const v1::Seeds& seeds,
                                                  std::vector<std::string>& notes) {
  const SpecPath path{"seeds"};
  if (seeds.has_range()) {
    const v1::SeedRange& range = seeds.range();
    if (range.min() < 2) return SpecError(path / "min", "a verdict needs at least two seeds");
    if (range.max() < range.min()) return SpecError(path / "max", "it must be at least min");
    return Located(path / "max", FirstSeeds(range.min(), range.max()));
  }
  if (!seeds.has_list()) {
    const int count = seeds.has_count() ? seeds.count() : 3;
    if (count < 1) return SpecError(path, "a sweep needs at least one seed");
    return Located(path, FirstSeeds(count, count));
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

absl::StatusOr<std::vector<int64_t>> ExtendSeeds(v1::Seeds& seeds, int total, int64_t cell_count) {
  const int count = seeds.has_range() ? seeds.range().min() : seeds.list().values_size();
  if (total < count) {
    return absl::InvalidArgumentError(absl::StrCat("the sweep already has ", Plural(count, "seed"),
                                                   "; give the new total, not the number to add"));
  }
  RETURN_IF_ERROR(CheckRunCount(static_cast<double>(cell_count) * total));
  std::vector<int64_t> all =
      FillUp({seeds.list().values().begin(), seeds.list().values().end()}, total);
  if (seeds.has_range()) {
    seeds.mutable_range()->set_min(total);
    seeds.mutable_range()->set_max(std::max(total, seeds.range().max()));
  } else {
    seeds.mutable_list()->mutable_values()->Assign(all.begin(), all.end());
  }
  return all;
}

absl::Status CheckRunCount(double run_count) {
  if (run_count <= kMaxRunsPerSweep) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%.0f runs are over the limit of %d in one sweep", run_count, kMaxRunsPerSweep));
}

}  // namespace fairsweep
