#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace fairsweep {

// A loss after a ninth of the steps, a third, and all. From a NaN on it has diverged.
using LossCurve = std::array<double, 3>;

// A method's results over the unit cube, in place of training.
struct Landscape {
  std::string name;
  int dimensions;
  std::function<LossCurve(std::span<const double> point)> curve;
  // The deviation between seeds.
  double noise;
  // The lowest final loss anywhere, and that of a middling point.
  double best;
  double middling;

  Landscape Shifted(double by) const;
};

// 100 times the squared distance from `centre`, with a noise of 1. Early in training the first
// coordinate's best lies further from the middle, as a high rate looks better than it ends.
Landscape BowlAround(const std::vector<double>& centre);

// Published curves, of which a point takes the nearest configuration's. None where the public data
// is absent.

// For each problem and optimizer, the test loss by the logarithm of the rate. The noise is that of
// the ten seeds at the rate that was chosen.
std::vector<Landscape> DeepObsLandscapes();

// For each model, the error on MNLI by five hyperparameters, with a noise of 0.001.
std::vector<Landscape> DebertaLandscapes();

}  // namespace fairsweep
