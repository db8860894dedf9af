#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace fairsweep {

// A place in a sweep file: the keys from the top, with list positions as digits. For example
// {"architectures", "wide", "heads"}, {"grid", "lr", "1"}, {"compare", "0", "against"}, {"alpha"}.
// It may go deeper than the file does, as for a missing key or a single value that stands for a
// list; the deepest part that exists is then the place to show.
using SpecPath = std::vector<std::string>;

SpecPath operator/(SpecPath path, std::string_view key);
SpecPath operator/(SpecPath path, int position);

// An InvalidArgument error such as "grid.lr.1: 'fast' is not a number", which remembers its path
// so that a reader of files can add the line.
absl::Status SpecError(const SpecPath& path, std::string_view cause);

// The path of a SpecError; empty for any other status.
SpecPath PathOf(const absl::Status& status);

// Passes a value through, and turns an error into a SpecError at `path`.
template <typename T>
absl::StatusOr<T> Located(const SpecPath& path, absl::StatusOr<T> result) {
  if (!result.ok()) return SpecError(path, result.status().message());
  return result;
}

}  // namespace fairsweep
