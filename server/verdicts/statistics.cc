#include "server/verdicts/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace fairsweep {
namespace {

constexpr double kPower = 0.8;

double ErrorOfMean(const Sample& sample) { return sample.sd / std::sqrt(sample.n); }

}  // namespace

Sample Sample::Of(std::span<const double> values) {
  Sample sample{.n = static_cast<int>(values.size())};
  if (values.empty()) return sample;
  // Measuring from the first value keeps the digits of values that are large and close, and gives
  // equal values a deviation of exactly 0. hypot keeps the squares from overflowing.
  const double origin = values.front();
  double offset = 0;
  for (const double value : values) offset += (value - origin) / sample.n;
  double spread = 0;
  for (const double value : values) spread = std::hypot(spread, value - origin - offset);
  sample.mean = origin + offset;
  if (sample.n > 1) sample.sd = spread / std::sqrt(sample.n - 1);
  return sample;
}

bool WelchTest::IsPossible(const Sample& a, const Sample& b) {
  return a.n > 1 && b.n > 1 && std::isnormal(std::hypot(ErrorOfMean(a), ErrorOfMean(b)));
}

WelchTest::WelchTest(const Sample& a, const Sample& b)
    : delta_(a.mean - b.mean),
      standard_error_(std::hypot(ErrorOfMean(a), ErrorOfMean(b))),
      degrees_of_freedom_(1 / (std::pow(ErrorOfMean(a) / standard_error_, 4) / (a.n - 1) +
                               std::pow(ErrorOfMean(b) / standard_error_, 4) / (b.n - 1))) {}

double WelchTest::PValueBelow() const {
  return cdf(boost::math::students_t(degrees_of_freedom_), delta_ / standard_error_);
}

double WelchTest::Margin(double alpha) const {
  return -quantile(boost::math::students_t(degrees_of_freedom_), alpha / 2) * standard_error_;
}

double WelchTest::GapThatPasses(double threshold) const {
  return threshold +
         quantile(boost::math::students_t(degrees_of_freedom_), kPower) * standard_error_;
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

}  // namespace fairsweep
