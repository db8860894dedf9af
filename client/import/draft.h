#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/tables/numerals.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep::importer {

// What becomes of several results for one seed of one cell.
enum class Duplicates : uint8_t { kError, kLast, kMean };

// What the number beside a mean is.
enum class Spread : uint8_t { kDeviation, kStandardError, kInterval95 };

// The arguments of `fairsweep import`; see docs/reference/import.md. Empty text is an option left
// out.
struct Options {
  std::string path;
  std::string name;
  // Names of columns.
  std::string metric;
  std::vector<std::string> by;
  // One, or with commas one for each seed.
  std::string seed;
  std::string state;
  std::string family;
  std::string across;
  std::vector<std::string> best_of;
  std::vector<std::string> pool;
  // A column, or a number.
  std::string count;
  // The path of a sweep file.
  std::string claims;
  bool maximize = false;
  bool minimize = false;
  std::optional<Spread> spread;
  Duplicates duplicates = Duplicates::kError;
  std::optional<tables::DecimalMark> decimal;
};

// An import, before it is sent.
struct Draft {
  // The axis that has this name, or whose column has.
  std::optional<std::string> AxisCalled(const std::string& name) const;

  v1::ImportResultsRequest request;
  // The table's column behind "architecture", then behind each axis of the grid.
  std::vector<std::string> axis_columns;
  // What was left out or assumed.
  std::vector<std::string> notes;
};

}  // namespace fairsweep::importer
