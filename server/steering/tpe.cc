// The tree-structured Parzen estimator of Bergstra, Bardenet, Bengio and Kégl (2011), with one
// kernel over all the ranges for each trial.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/planning/rounds.h"
#include "server/steering/samplers.h"

namespace fairsweep {
namespace {

// A density over places: a kernel at each of some points, and as much again spread evenly.
class Parzen {
 public:
  Parzen(const Ranges& ranges, double width) : ranges_(ranges), width_(width) {}

  void Add(Places point) { points_.push_back(std::move(point)); }

  Places Draw(Draws& draws) const {
    const auto centre = static_cast<size_t>(draws.Below(static_cast<int>(points_.size()) + 1));
    Places point;
    for (int i = 0; i < ranges_.size(); ++i) {
      if (centre == points_.size() || (IsChoice(ranges_[i]) && draws.Uniform() < kChanceOfChange)) {
        point.push_back(draws.Uniform());
      } else if (IsChoice(ranges_[i])) {
        point.push_back(points_[centre][i]);
      } else {
        point.push_back(Reflected(points_[centre][i] + width_ * draws.Normal()));
      }
    }
    return point;
  }

  double At(const Places& point) const {
    double sum = 1;
    for (const Places& centre : points_) {
      double product = 1;
      for (int i = 0; i < ranges_.size(); ++i) product *= Kernel(ranges_[i], centre[i], point[i]);
      sum += product;
    }
    return sum / static_cast<double>(points_.size() + 1);
  }

 private:
  // That a choice is drawn anew.
  static constexpr double kChanceOfChange = 0.3;

  double Kernel(const v1::Range& range, double centre, double place) const {
    if (IsChoice(range)) {
      const bool is_same = NumberAt(range, centre) == NumberAt(range, place);
      return kChanceOfChange + (is_same ? (1 - kChanceOfChange) * range.choices_size() : 0);
    }
    const auto bell = [&](double from) {
      return std::exp(-0.5 * std::pow((place - from) / width_, 2));
    };
    return (bell(centre) + bell(centre < 0.5 ? -centre : 2 - centre)) /
           (width_ * std::sqrt(2 * std::numbers::pi));
  }

  const Ranges& ranges_;
  double width_;
  std::vector<Places> points_;
};

// Lower is better. Scores at different rungs cannot be compared, so the further rung goes first.
std::pair<int, double> StandingOf(const Trial& trial, double sign) {
  if (trial.state == v1::RUN_STATE_SUCCEEDED) return {-kLastStep, sign * trial.value};
  if (trial.state == v1::RUN_STATE_PRUNED) return {-trial.rung, sign * trial.scores.back()};
  return {1, 0};
}

}  // namespace

std::vector<Places> SampleTpe(const Batch& batch) {
  constexpr int kCandidates = 24;
  std::vector<Trial> ranked(batch.earlier.begin(), batch.earlier.end());
  std::ranges::stable_sort(
      ranked, {}, [&](const Trial& trial) { return StandingOf(trial, Orientation(batch.goal)); });
  const auto count = static_cast<double>(ranked.size());
  const auto good_count = static_cast<size_t>(std::max(2.0, std::ceil(std::sqrt(count) / 2)));
  // It narrows as the trials come to lie closer.
  const double width = 0.5 * std::pow(count, -1.0 / (batch.ranges.size() + 2));
  Parzen good(batch.ranges, width);
  Parzen rest(batch.ranges, width);
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    Places point;
    for (int i = 0; i < batch.ranges.size(); ++i) {
      point.push_back(PlaceOf(batch.ranges[i], ranked[rank].point[i]));
    }
    (rank < good_count ? good : rest).Add(std::move(point));
  }
  Draws draws(batch.key);
  std::vector<Places> points;
  while (std::ssize(points) < batch.size) {
    std::pair<double, Places> best;
    for (int i = 0; i < kCandidates; ++i) {
      Places point = good.Draw(draws);
      const double odds = good.At(point) / rest.At(point);
      if (i == 0 || odds > best.first) best = {odds, std::move(point)};
    }
    // As if it had done badly, so that the batch's next trial goes elsewhere.
    rest.Add(best.second);
    points.push_back(std::move(best.second));
  }
  return points;
}

}  // namespace fairsweep
