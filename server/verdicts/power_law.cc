#include "server/verdicts/power_law.h"

#include <cmath>

namespace fairsweep {

SeedLines::SeedLines(std::vector<double> xs, std::vector<std::vector<double>> seeds)
    : xs_(std::move(xs)), seeds_(std::move(seeds)), middle_(Sample::Of(xs_).mean) {
  for (const std::vector<double>& values : seeds_) {
    const double height = Sample::Of(values).mean;
    double moment = 0;
    double squares = 0;
    for (size_t i = 0; i < xs_.size(); ++i) {
      moment += (xs_[i] - middle_) * (values[i] - height);
      squares += (xs_[i] - middle_) * (xs_[i] - middle_);
    }
    slopes_.push_back(moment / squares);
    heights_.push_back(height);
  }
}

Sample SeedLines::Slope() const { return Sample::Of(slopes_); }

Sample SeedLines::At(double x) const {
  std::vector<double> values = heights_;
  for (size_t seed = 0; seed < values.size(); ++seed) values[seed] += slopes_[seed] * (x - middle_);
  return Sample::Of(values);
}

double SeedLines::Observed(size_t position) const {
  double sum = 0;
  for (const std::vector<double>& values : seeds_) sum += values[position];
  return sum / static_cast<double>(seeds_.size());
}

std::optional<double> SeedLines::Misfit(double alpha) const {
  double most = 0;
  bool is_clear = false;
  for (size_t i = 0; i < xs_.size(); ++i) {
    std::vector<double> misses(seeds_.size());
    for (size_t seed = 0; seed < misses.size(); ++seed) {
      misses[seed] = seeds_[seed][i] - heights_[seed] - slopes_[seed] * (xs_[i] - middle_);
    }
    const Sample miss = Sample::Of(misses);
    most = std::max(most, std::abs(miss.mean));
    is_clear |= miss.n > 1 && std::abs(miss.mean) >
                                  1e-9 + miss.HalfWidth(alpha / static_cast<double>(xs_.size()));
  }
  return is_clear ? std::optional(most) : std::nullopt;
}

std::optional<Crossing> FindCrossing(const SeedLines& a, const SeedLines& b, double from, double to,
                                     double alpha) {
  const double x = from - (a.At(from).mean - b.At(from).mean) / (a.Slope().mean - b.Slope().mean);
  if (const bool is_within = x > from && x < to; !is_within) return std::nullopt;
  const auto edge = [&](double end) {
    constexpr int kSteps = 400;
    for (int step = 1; step < kSteps; ++step) {
      const double there = x + (end - x) * step / kSteps;
      const Sample ours = a.At(there);
      const Sample theirs = b.At(there);
      if (WelchTest::IsPossible(ours, theirs) &&
          std::abs(ours.mean - theirs.mean) > WelchTest(ours, theirs).Margin(alpha)) {
        return there;
      }
    }
    return end;
  };
  return Crossing{x, edge(from), edge(to)};
}

}  // namespace fairsweep
