#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What "would show" means: four times out of five.
inline constexpr double kPower = 0.8;

// A cell's finite seeds. `mean` needs one, and `sd` (the sample deviation) two.
struct Sample {
  static Sample Of(std::span<const double> values);

  // Half the width of Student's interval for the mean, at confidence 1 - alpha. Needs two seeds.
  double HalfWidth(double alpha) const;

  int n = 0;
  double mean = 0;
  double sd = 0;
  // How many cells' worth of seeds stand behind `sd`.
  double sources = 1;
};

// Welch's t-test of a.mean - b.mean. Between unequal counts his degrees of freedom are too many
// whenever the fewer seeds happen to lie close, so it then takes those of the smaller count.
class WelchTest {
 public:
  // Both samples have two seeds or more, and at least one has some spread.
  static bool IsPossible(const Sample& a, const Sample& b);

  // Requires IsPossible(a, b).
  WelchTest(const Sample& a, const Sample& b);

  double delta() const { return delta_; }
  double degrees_of_freedom() const { return degrees_of_freedom_; }

  // One-sided: the chance of a delta this low if the true means are equal.
  double PValueBelow() const { return PValueBelow(degrees_of_freedom_); }
  double PValueBelow(double degrees_of_freedom) const;

  // Half the width of the interval at confidence 1 - alpha, and so the smallest significant delta.
  double Margin(double alpha) const;

  // The true gap at which an observed delta passes `threshold` four times out of five. It shifts a
  // central t distribution, the usual stand-in for the non-central one.
  double GapThatPasses(double threshold) const;

  // The chance that `growth` times the seeds would show a difference at `alpha`, if the true one is
  // delta().
  double ChanceOfPassingLater(double growth, double alpha) const;

  // The chance of an observed delta between -bound and bound, if the true one is delta().
  double ChanceOfLyingWithin(double bound) const;

 private:
  double delta_;
  double standard_error_;
  double degrees_of_freedom_;
  int noisy_samples_;
};

// Wilcoxon's signed-rank test that differences lie around zero. Those that are zero are dropped,
// and ties share their ranks. It is exact for up to 200.
struct SignedRankTest {
  explicit SignedRankTest(std::span<const double> differences);

  // One-sided: the chance of ranks this far below zero, and this far above it.
  double p_value_below = 1;
  double p_value_above = 1;
};

// The median of the means of all pairs, each value with itself too. There is a value.
double HodgesLehmann(std::span<const double> values);

double TwoSigmaBand(const Sample& a, const Sample& b);

// Holm's step-down correction. The result is in the order of the input.
std::vector<double> HolmAdjust(std::span<const double> p_values);

// What two cells' seeds could show, taking their observed deviations as the true ones. Both need
// WelchTest::IsPossible(a, b). `level` is the alpha left to this pair after every correction; the
// two-sigma rule ignores it.

// The smallest true gap that the rule would call real four times out of five.
double DetectableGap(const Sample& a, const Sample& b, v1::Rule rule, double level);

// The seeds per cell at which the observed gap would be detectable, or be shown to lie within the
// margin; unset if that is over 1,000.
std::optional<int> SeedsToSettle(const Sample& a, const Sample& b, v1::Rule rule, double level,
                                 std::optional<double> margin = std::nullopt);

}  // namespace fairsweep
