#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// The range of some values. Those that are not finite are passed over.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void Include(double value);
  void Include(const Extent& other);
  bool empty() const { return low > high; }
};

// How many of `extents`, which start with those that matter most, a scale should cover: at least
// `least`, and then all before the first that would squeeze the others into an eighth of it.
size_t CountInScale(std::span<const Extent> extents, size_t least);

// Maps values to places along an axis, from 0 to 100. Any values will do, equal or absent too.
class Scale {
 public:
  struct Tick {
    double place;
    std::string label;
  };

  // Covers `extent` with a little to spare, with ticks at round numbers that end in `unit`.
  static Scale Around(Extent extent, std::string_view unit = "");

  // The same with nothing to spare, for bars and steps that start at the edge.
  static Scale Exactly(Extent extent, std::string_view unit = "");

  // As Around, for an axis that runs upward and so has room for more labels.
  static Scale Upward(Extent extent);

  // For the values of a grid's axis: logarithmic if they are positive and far apart, with ticks at
  // as many of them as there is room to label.
  static Scale Through(std::vector<double> values);

  // Logarithmic, for positive values, with ticks at round numbers.
  static Scale OfPowers(Extent extent);

  // For the positions in a list, from 0.
  static Scale OfNames(const std::vector<std::string>& names);

  // Past 0 to 100 for a value that is off the scale, but always finite.
  double Place(double value) const;
  bool Covers(double value) const;

  const std::vector<Tick>& ticks() const { return ticks_; }
  // The values at 0 and at 100.
  Extent ends() const;
  bool is_logarithmic() const { return is_logarithmic_; }

 private:
  Scale(Extent extent, double spare, bool is_logarithmic);

  void AddRoundTicks(double least_gap, std::string_view unit);

  double low_;
  double high_;
  bool is_logarithmic_;
  std::vector<Tick> ticks_;
};

}  // namespace fairsweep
