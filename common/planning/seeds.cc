#include "common/planning/seeds.h"

#include <algorithm>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/judging.h"
#include "common/planning/plan.h"
#include "common/planning/values.h"
#include "google/protobuf/util/message_differencer.h"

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

using google::protobuf::util::MessageDifferencer;

// A tuned sweep's rounds are looked at as a range of seeds is.
v1::Seeds ReplicatesOf(const v1::SweepSpec& spec) {
  v1::Seeds replicates = spec.seeds();
  if (spec.has_tuning()) *replicates.mutable_range() = spec.tuning().rounds();
  return replicates;
}

std::set<int64_t> StartingSeeds(const v1::Seeds& seeds) {
  std::set<int64_t> starting(seeds.list().values().begin(), seeds.list().values().end());
  for (int seed = 0; seed < seeds.range().min(); ++seed) starting.insert(seed);
  return starting;
}

bool AddsSeeds(const v1::Seeds& seeds, const v1::Seeds& earlier) {
  const std::set<int64_t> had = StartingSeeds(earlier);
  return !std::ranges::includes(had, StartingSeeds(seeds)) ||
         seeds.range().max() > std::max<int64_t>(earlier.range().max(), std::ssize(had));
}

// The automatic pairs may stand for any claim on their metric.
bool ShareAClaim(const v1::Judging& ours, const v1::Judging& theirs) {
  for (const std::optional<int> our : ClaimsOf(ours)) {
    for (const std::optional<int> their : ClaimsOf(theirs)) {
      if (CriteriaOf(ours, our).judged.metric != CriteriaOf(theirs, their).judged.metric) continue;
      if (!our || !their) return true;
      const v1::Claim& a = ours.compare(*our);
      const v1::Claim& b = theirs.compare(*their);
      const auto same = [](auto& x, auto& y) { return MessageDifferencer::Equals(x, y); };
      if ((same(a.candidate(), b.candidate()) && same(a.against(), b.against())) ||
          (same(a.candidate(), b.against()) && same(a.against(), b.candidate()))) {
        return true;
      }
    }
  }
  return false;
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

std::vector<int> LooksOf(const v1::SeedRange& range) {
  // Every look is paid for in the adjusted p-value, so they are few.
  std::vector<int> looks{range.min()};
  for (const int count : {3, 5, 8, 12, 20, 32, 50}) {
    if (count > range.min() && count < range.max()) looks.push_back(count);
  }
  if (range.max() > range.min()) looks.push_back(range.max());
  return looks;
}

std::vector<int> LooksOf(const v1::SweepSpec& spec) {
  const v1::Seeds replicates = ReplicatesOf(spec);
  return replicates.has_range() ? LooksOf(replicates.range()) : std::vector<int>();
}

int PlannedLookCount(const v1::SweepSpec& spec) {
  return std::max(1, static_cast<int>(LooksOf(spec).size()));
}

double PriceOfLook(const v1::SweepSpec& spec, int look_count, bool is_last) {
  const int planned = PlannedLookCount(spec);
  if (planned == 1 || spec.judging().look_rule() != v1::LOOK_RULE_LAST_HALF) return look_count;
  // The looks that are not in the range's plan, such as those before an extension, scale them all.
  return (is_last ? 2.0 : 2.0 * (planned - 1)) * look_count / planned;
}

int LookCountAfter(const v1::SweepSpec& spec, const v1::SweepSpec& earlier, int earlier_count) {
  const int own = PlannedLookCount(spec);
  if (!ShareAClaim(spec.judging(), earlier.judging())) return own;
  const v1::Seeds ours = ReplicatesOf(spec);
  const v1::Seeds theirs = ReplicatesOf(earlier);
  if (AddsSeeds(ours, theirs) || spec.tuning().seeds() > earlier.tuning().seeds()) {
    return own + earlier_count;
  }
  const bool is_same =
      StartingSeeds(ours) == StartingSeeds(theirs) && ours.range().max() == theirs.range().max();
  return is_same ? std::max(own, earlier_count) : own;
}

}  // namespace fairsweep
