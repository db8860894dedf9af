#pragma once

#include <google/protobuf/struct.pb.h>

#include <cstdint>
#include <map>
#include <span>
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

// Readers of the loosely typed values in a spec. A number and its text read alike.

using Value = google::protobuf::Value;

absl::StatusOr<std::string> ReadText(const Value& value);
absl::StatusOr<double> ReadReal(const Value& value);
absl::StatusOr<int64_t> ReadInteger(const Value& value);
absl::StatusOr<bool> ReadBoolean(const Value& value);

// One of `choices`, which are in lower case, written in any case. `what` names it in the error.
absl::StatusOr<std::string> ReadChoice(const Value& value, std::string_view what,
                                       std::span<const std::string> choices);

Value TextValue(std::string_view text);

// The items of a list; any other value is a list of one.
std::vector<Value> Items(const Value& value);

// A Struct's fields in a fixed order, so that the same input always gives the same first error.
std::map<std::string, Value> SortedFields(const google::protobuf::Struct& fields);

// Checks a sweep's or an architecture's name.
absl::StatusOr<std::string> ReadLabel(std::string_view label);

}  // namespace fairsweep
