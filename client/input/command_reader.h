#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/node.h"

namespace fairsweep {

// A program and its arguments, from a list or from one string that is split as a shell would split
// it. What only a running shell could do, such as a pipe, is refused. Errors come from ErrorAt.
absl::StatusOr<std::vector<std::string>> ReadCommand(const Node& node, std::string_view what);

// One argument, or a variable's value, as it is written. A placeholder needs no quotes.
absl::StatusOr<std::string> ReadArgument(const Node& node, std::string_view what);

}  // namespace fairsweep
