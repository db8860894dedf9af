#pragma once

#include <google/protobuf/struct.pb.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/node.h"

namespace fairsweep {

// Checks that a Node has the shape that its place calls for. Errors come from ErrorAt.

// The value of `key`, or null if it is left out or left empty.
const Node* FindGiven(const Node& mapping, std::string_view key);

// `what` names the node in the message, and `example` shows a good one.
absl::Status ExpectMapping(const Node& node, std::string_view what, std::string_view example);

// Refuses any key but the `known`. The `later` ones belong to features that this release lacks.
absl::Status ExpectKeys(const Node& mapping, const std::vector<std::string>& known,
                        const std::vector<std::string>& later = {});

absl::Status NotSupported(const Node& node, std::string_view what);

absl::StatusOr<std::string> ReadScalar(const Node& node, std::string_view what);

// The items of a list; any other node stands for a list of one.
std::span<const Node> ItemsOf(const Node& node);

// Scalars become strings as written, for the planner to parse. A mapping is an error.
absl::StatusOr<google::protobuf::Value> ReadValue(const Node& node, std::string_view what);

// ReadValue for each value of a mapping.
absl::StatusOr<google::protobuf::Struct> ReadStruct(const Node& node, std::string_view what,
                                                    std::string_view example);

}  // namespace fairsweep
