#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "client/data/sources.h"

namespace fairsweep::data {

// What only the test split must meet. Errors are InvalidArgument.

// Refuses a file of `test` that is also in `train` or `valid`, under any name.
absl::Status CheckTestIsApart(const Sources& sources);

// Refuses a test text with a character that `alphabet` lacks. To add it would change the models.
absl::Status CheckCharacters(std::string_view text, std::string_view alphabet);

}  // namespace fairsweep::data
