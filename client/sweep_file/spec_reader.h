#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/document.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The FILE of an architecture's `embedding: {frozen: FILE}`, or null.
const Node* FindFrozenEmbedding(const Node& architecture);

// An architecture's `function`, or null. Beside a `command`, that key is one of its options.
const Node* FindFunction(const Node& architecture);

// Reads all of a sweep file that takes no other file to read. It checks the structure, and leaves
// the names and values of settings to the planner. Errors come from ErrorAt.
absl::StatusOr<v1::SweepSpec> ReadSpec(const Node& root, std::string_view default_name);

// Reads `metric`, `goal`, `compare` and the rule's keys from the top of a sweep file. Errors come
// from ErrorAt.
absl::StatusOr<v1::Judging> ReadJudging(const Node& root);

// A program and its arguments, from a list or from one string that is split as a shell would split
// it. What only a running shell could do, such as a pipe, is refused. Errors come from ErrorAt.
absl::StatusOr<std::vector<std::string>> ReadCommand(const Node& node, std::string_view what);

// One argument, or a variable's value, as it is written. A placeholder needs no quotes.
absl::StatusOr<std::string> ReadArgument(const Node& node, std::string_view what);

// `tune`, of the sweep or of an architecture, and `tuning`. The planner checks their values.
absl::Status ReadRanges(const Node& node, const std::string& what,
                        google::protobuf::RepeatedPtrField<v1::Range>& ranges);
absl::StatusOr<v1::Tuning> ReadTuning(const Node& node);

}  // namespace fairsweep
