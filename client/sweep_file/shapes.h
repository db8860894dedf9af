#pragma once

#include <google/protobuf/struct.pb.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/input/document.h"
#include "common/base/status_macros.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Checks that a Node has the shape that its place calls for. Errors come from ErrorAt.

inline constexpr std::string_view kSelectorExample = "{architecture: deep}";

// The value of `key`, or null if it is left out or left empty.
const Node* FindGiven(const Node& mapping, std::string_view key);

// `what` names the node in the message, and `example` shows a good one.
absl::Status ExpectMapping(const Node& node, std::string_view what, std::string_view example);

// Refuses any key but the `known`.
absl::Status ExpectKeys(const Node& mapping, const std::vector<std::string>& known);

absl::StatusOr<std::string> ReadScalar(const Node& node, std::string_view what);

// One of `words`, which may be written in any letter case.
absl::StatusOr<std::string> ReadWord(const Node& node, std::string_view what,
                                     const std::vector<std::string>& words);

// Passes a value through, and adds the place to an error.
template <typename T>
absl::StatusOr<T> At(const Node& node, std::string_view what, absl::StatusOr<T> value) {
  if (!value.ok()) return ErrorAt(node.line, absl::StrCat(what, ": ", value.status().message()));
  return value;
}

// Parses a scalar, and adds the place to the parser's error.
template <typename T>
absl::StatusOr<T> ReadWith(absl::StatusOr<T> (*parse)(std::string_view), const Node& node,
                           std::string_view what) {
  ASSIGN_OR_RETURN(const std::string text, ReadScalar(node, what));
  return At(node, what, parse(text));
}

absl::StatusOr<bool> ParseBoolean(std::string_view text);

// The planner checks the range, so a number too large for the field need only stay too large.
absl::StatusOr<int32_t> ReadInt32(const Node& node, std::string_view what);

// A mapping of `min` and `max`.
absl::StatusOr<v1::SeedRange> ReadCountRange(const Node& node, std::string_view what);

// The items of a list; any other node stands for a list of one.
std::span<const Node> ItemsOf(const Node& node);

// Scalars become strings as written, for the planner to parse. A mapping is an error.
absl::StatusOr<google::protobuf::Value> ReadValue(const Node& node, std::string_view what);

// ReadValue for each value of a mapping.
absl::StatusOr<google::protobuf::Struct> ReadStruct(const Node& node, std::string_view what,
                                                    std::string_view example);

// Reads a length of time as people write it: "90s", "1h30m", "2d", "1.5 Hours". A bare number is
// refused, as Slurm would take it for minutes and most programs for seconds.
absl::StatusOr<absl::Duration> ParseTimeSpan(std::string_view text);

}  // namespace fairsweep
