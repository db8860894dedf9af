#include "server/verdicts/power.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fairsweep {

double DetectableGap(const Sample& a, const Sample& b, v1::Rule rule, double level) {
  const WelchTest test(a, b);
  return test.GapThatPasses(rule == v1::RULE_TWO_SIGMA ? TwoSigmaBand(a, b) : test.Margin(level));
}

std::optional<int> SeedsToSettle(const Sample& a, const Sample& b, v1::Rule rule, double level) {
  constexpr int kMostSeeds = 1000;
  const auto counts = std::views::iota(std::min({a.n, b.n, kMostSeeds}) + 1, kMostSeeds + 1);
  const auto enough = std::ranges::partition_point(counts, [&](int n) {
    const Sample more_a{n, a.mean, a.sd};
    const Sample more_b{n, b.mean, b.sd};
    return !WelchTest::IsPossible(more_a, more_b) ||
           DetectableGap(more_a, more_b, rule, level) > std::abs(a.mean - b.mean);
  });
  if (enough == counts.end()) return std::nullopt;
  return *enough;
}

}  // namespace fairsweep
