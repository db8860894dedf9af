#pragma once

#include <optional>
#include <vector>

#include "server/verdicts/statistics.h"

namespace fairsweep {

// A straight line through logarithms, for each seed by itself. Their spread gives the intervals,
// which therefore hold whatever the noise at each size, and if a seed is lucky at all of them.
class SeedLines {
 public:
  // `xs` has two different numbers or more, and each of `seeds` a value for each. There is a seed.
  SeedLines(std::vector<double> xs, std::vector<std::vector<double>> seeds);

  Sample Slope() const;
  Sample At(double x) const;
  // The seeds' mean at one of the xs.
  double Observed(size_t position) const;
  // The most that the mean line misses one of those by, if some miss is beyond seed noise.
  std::optional<double> Misfit(double alpha) const;

 private:
  std::vector<double> xs_;
  std::vector<std::vector<double>> seeds_;
  double middle_;
  // Of each seed's line. Its height is that at `middle_`.
  std::vector<double> slopes_;
  std::vector<double> heights_;
};

// Where two mean lines cross, and the stretch around that in which the seeds cannot tell them
// apart.
struct Crossing {
  double x;
  double low;
  double high;
};

// Unset if that is not between `from` and `to`.
std::optional<Crossing> FindCrossing(const SeedLines& a, const SeedLines& b, double from, double to,
                                     double alpha);

}  // namespace fairsweep
