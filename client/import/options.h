#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/tables/numerals.h"

namespace fairsweep::importer {

// What becomes of several results for one seed of one cell.
enum class Duplicates : uint8_t { kError, kLast, kMean };

// The arguments of `fairsweep import`; see docs/import.md. Empty text is an option left out.
struct Options {
  std::string path;
  std::string name;
  // Names of columns.
  std::string metric;
  std::vector<std::string> by;
  std::string seed;
  std::string state;
  std::string family;
  // The path of a sweep file.
  std::string claims;
  bool maximize = false;
  Duplicates duplicates = Duplicates::kError;
  std::optional<tables::DecimalMark> decimal;
};

}  // namespace fairsweep::importer
