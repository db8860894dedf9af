#include "common/planning/looks.h"

#include <algorithm>
#include <optional>
#include <set>

#include "common/planning/judging.h"
#include "google/protobuf/util/message_differencer.h"

namespace fairsweep {
namespace {

using google::protobuf::util::MessageDifferencer;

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

std::vector<int> LooksOf(const v1::SeedRange& range) {
  // Every look is paid for in the adjusted p-value, so they are few.
  std::vector<int> looks{range.min()};
  for (const int count : {3, 5, 8, 12, 20, 32, 50}) {
    if (count > range.min() && count < range.max()) looks.push_back(count);
  }
  if (range.max() > range.min()) looks.push_back(range.max());
  return looks;
}

int PlannedLookCount(const v1::Seeds& seeds) {
  return seeds.has_range() ? static_cast<int>(LooksOf(seeds.range()).size()) : 1;
}

double PriceOfLook(const v1::SweepSpec& spec, int look_count, bool is_last) {
  const int planned = PlannedLookCount(spec.seeds());
  if (planned == 1 || spec.judging().look_rule() != v1::LOOK_RULE_LAST_HALF) return look_count;
  // The looks that are not in the range's plan, such as those before an extension, scale them all.
  return (is_last ? 2.0 : 2.0 * (planned - 1)) * look_count / planned;
}

int LookCountAfter(const v1::SweepSpec& spec, const v1::SweepSpec& earlier, int earlier_count) {
  const int own = PlannedLookCount(spec.seeds());
  if (!ShareAClaim(spec.judging(), earlier.judging())) return own;
  if (AddsSeeds(spec.seeds(), earlier.seeds())) return own + earlier_count;
  const bool is_same = StartingSeeds(spec.seeds()) == StartingSeeds(earlier.seeds()) &&
                       spec.seeds().range().max() == earlier.seeds().range().max();
  return is_same ? std::max(own, earlier_count) : own;
}

}  // namespace fairsweep
