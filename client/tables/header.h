#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep::tables {

// The row of a delimited file that names its columns.
struct Header {
  char separator = ',';
  std::vector<std::string> names;
  int line = 1;
  // Whether anything stands above it, other than a `sep=` line.
  bool has_title = false;
  // The text below it, and the line that this starts on.
  std::string_view body;
  int body_line = 2;
};

// Finds the separator and the row that give most of the `wanted` names, or with none of them the
// first row that is about as wide as the table. Errors come from ErrorAt.
absl::StatusOr<Header> FindHeader(std::string_view text, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
