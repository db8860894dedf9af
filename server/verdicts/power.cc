#include "server/verdicts/power.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fairsweep {

double DetectableGap(const Sample& a, const Sample& b, v1::Rule rule, double level) {
  const WelchTest test(a, b);
  return test.GapThatPasses(rule == v1::RULE_TWO_SIGMA ? TwoSigmaBand(a, b) : test.Margin(level));
}

std::optional<int> SeedsToSettle(const Sample& a, const Sample& b, v1::Rule rule, double level,
                                 std::optional<double> margin) {
  constexpr int kMostSeeds = 1000;
  const double gap = std::abs(a.mean - b.mean);
  const auto counts = std::views::iota(std::min({a.n, b.n, kMostSeeds}) + 1, kMostSeeds + 1);
  const auto enough = std::ranges::partition_point(counts, [&](int n) {
    const Sample more_a{n, a.mean, a.sd, a.sources};
    const Sample more_b{n, b.mean, b.sd, b.sources};
    if (!WelchTest::IsPossible(more_a, more_b)) return true;
    if (DetectableGap(more_a, more_b, rule, level) <= gap) return false;
    if (!margin) return true;
    // Each of the two tests is one-sided, and a true gap near zero can fail either.
    const WelchTest test(more_a, more_b);
    return test.ChanceOfLyingWithin(*margin - test.Margin(2 * level)) < kPower;
  });
  if (enough == counts.end()) return std::nullopt;
  return *enough;
}

}  // namespace fairsweep
