#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/input/node.h"

namespace fairsweep::tables {

// Whether DecodeTable's text is meant as JSON or JSON lines, valid or not.
bool LooksLikeJson(std::string_view text);

// Passes each of the JSON values that follow one another in `text` to `take`, which is also told
// whether it is the only one. Python's NaN and Infinity become scalars of that text. Errors come
// from ErrorAt, or from `take`.
absl::Status ParseJsonValues(std::string_view text,
                             absl::FunctionRef<absl::Status(const Node&, bool alone)> take);

}  // namespace fairsweep::tables
