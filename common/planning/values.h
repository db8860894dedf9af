#pragma once

#include <google/protobuf/struct.pb.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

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
