#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/tables/numerals.h"

namespace fairsweep::importer {

// What becomes of several results for one seed of one cell.
enum class Duplicates : uint8_t { kError, kLast, kMean };

// What the number beside a mean is.
enum class Spread : uint8_t { kDeviation, kStandardError, kInterval95 };

// The arguments of `fairsweep import`; see docs/import.md. Empty text is an option left out.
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

}  // namespace fairsweep::importer
