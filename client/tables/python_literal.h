#pragma once

#include <optional>
#include <string_view>

#include "client/input/node.h"

namespace fairsweep::tables {

// Reads a value as Python prints it, or as JSON has it: {'lr': 0.1, 'sizes': (16, 32), 'x': None}.
// Any other object, such as <class 'Adam'>, is a scalar of its text. Unset if it is cut short or
// nested too deep. Every node has the given line.
std::optional<Node> ParsePythonLiteral(std::string_view text, int line);

}  // namespace fairsweep::tables
