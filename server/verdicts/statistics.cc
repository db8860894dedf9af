#include "server/verdicts/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <ranges>

namespace fairsweep {
namespace {

namespace policies = boost::math::policies;

// Boost would otherwise work in long double, which is several times slower, and would throw where
// a gap that overflows leads to NaN.
using StudentsT = boost::math::students_t_distribution<
    double, policies::policy<policies::promote_double<false>,
                             policies::domain_error<policies::ignore_error>>>;

double ErrorOfMean(const Sample& sample) { return sample.sd / std::sqrt(sample.n); }

double FreedomOf(const Sample& a, const Sample& b, double standard_error) {
  if (a.n != b.n) return std::min(a.n, b.n) - 1;
  const auto term = [&](const Sample& sample) {
    return std::pow(ErrorOfMean(sample) / standard_error, 4) / (sample.sources * (sample.n - 1));
  };
  return 1 / (term(a) + term(b));
}

}  // namespace

Sample Sample::Of(std::span<const double> values) {
  Sample sample{.n = static_cast<int>(values.size())};
  if (values.empty()) return sample;
  // Measuring from the first value keeps the digits of values that are large and close, and gives
  // equal values a deviation of exactly 0. hypot keeps the squares from overflowing.
  // A power of two as the unit does that for the differences, and changes no digit.
  constexpr double kUnit = 0x1p16;
  const double origin = values.front() / kUnit;
  double offset = 0;
  for (const double value : values) offset += (value / kUnit - origin) / sample.n;
  double spread = 0;
  for (const double value : values) spread = std::hypot(spread, value / kUnit - origin - offset);
  sample.mean = (origin + offset) * kUnit;
  if (sample.n > 1) {
    sample.sd =
        std::min(spread / std::sqrt(sample.n - 1) * kUnit, std::numeric_limits<double>::max());
  }
  return sample;
}

double Sample::HalfWidth(double alpha) const {
  return -quantile(StudentsT(n - 1), alpha / 2) * ErrorOfMean(*this);
}

bool WelchTest::IsPossible(const Sample& a, const Sample& b) {
  return a.n > 1 && b.n > 1 && std::isnormal(std::hypot(ErrorOfMean(a), ErrorOfMean(b)));
}

WelchTest::WelchTest(const Sample& a, const Sample& b)
    : delta_(a.mean - b.mean),
      standard_error_(std::hypot(ErrorOfMean(a), ErrorOfMean(b))),
      degrees_of_freedom_(FreedomOf(a, b, standard_error_)),
      noisy_samples_(a.sd > 0 && b.sd > 0 ? 2 : 1) {}

double WelchTest::PValueBelow(double degrees_of_freedom) const {
  return cdf(StudentsT(degrees_of_freedom), delta_ / standard_error_);
}

double WelchTest::Margin(double alpha) const {
  return -quantile(StudentsT(degrees_of_freedom_), alpha / 2) * standard_error_;
}

double WelchTest::GapThatPasses(double threshold) const {
  return threshold + quantile(StudentsT(degrees_of_freedom_), kPower) * standard_error_;
}

double WelchTest::ChanceOfPassingLater(double growth, double alpha) const {
  const double freedom = growth * (degrees_of_freedom_ + noisy_samples_) - noisy_samples_;
  const double critical = -quantile(StudentsT(freedom), alpha / 2);
  const double expected = std::abs(delta_) / standard_error_ * std::sqrt(growth);
  return std::erfc((critical - expected) / std::sqrt(2 * (growth - 1))) / 2;
}

double WelchTest::ChanceOfLyingWithin(double bound) const {
  const StudentsT distribution(degrees_of_freedom_);
  return std::max(0.0, cdf(distribution, (bound - delta_) / standard_error_) -
                           cdf(distribution, (-bound - delta_) / standard_error_));
}

SignedRankTest::SignedRankTest(std::span<const double> differences) {
  std::vector<double> sorted;
  std::ranges::copy_if(differences, std::back_inserter(sorted),
                       [](double value) { return value != 0; });
  if (sorted.empty()) return;
  std::ranges::sort(sorted, {}, [](double value) { return std::abs(value); });
  // Doubled, so that shared ones are whole. Rounding must not part 0.3 - 0.1 from 0.5 - 0.3.
  std::vector<size_t> ranks;
  size_t above = 0;
  for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && std::abs(sorted[end]) <= std::abs(sorted[first]) * (1 + 1e-9)) {
      ++end;
    }
    ranks.resize(end, first + end + 1);
    for (size_t i = first; i < end; ++i) above += sorted[i] > 0 ? ranks[i] : 0;
  }
  const size_t total = sorted.size() * (sorted.size() + 1);
  if (sorted.size() <= 200) {
    std::vector<double> chances(total + 1);
    chances[0] = 1;
    for (const size_t rank : ranks) {
      for (size_t sum = total + 1; sum-- > 0;) {
        chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
      }
    }
    const auto observed = chances.begin() + static_cast<std::ptrdiff_t>(above);
    p_value_below = std::accumulate(chances.begin(), observed + 1, 0.0);
    p_value_above = std::accumulate(observed, chances.end(), 0.0);
  } else {
    const double deviation =
        std::sqrt(std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0)) / 2;
    const double z = (static_cast<double>(above) - static_cast<double>(total) / 2) / deviation;
    p_value_below = std::erfc(-z / std::numbers::sqrt2) / 2;
    p_value_above = std::erfc(z / std::numbers::sqrt2) / 2;
  }
}

double HodgesLehmann(std::span<const double> values) {
  std::vector<double> means;
  for (size_t i = 0; i < values.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) means.push_back((values[i] + values[j]) / 2);
  }
  double median = 0;
  for (const auto middle : {(std::ssize(means) - 1) / 2, std::ssize(means) / 2}) {
    std::ranges::nth_element(means, means.begin() + middle);
    median += means[middle] / 2;
  }
  return median;
}

double TwoSigmaBand(const Sample& a, const Sample& b) { return 2 * std::hypot(a.sd, b.sd); }

std::vector<double> HolmAdjust(std::span<const double> p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double highest = 0;
  for (const size_t i : order) {
    highest = std::max(highest, std::min(1.0, remaining-- * p_values[i]));
    adjusted[i] = highest;
  }
  return adjusted;
}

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
