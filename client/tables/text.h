#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep::tables {

// A table file's bytes as UTF-8 with LF line ends, no NUL and no Markdown fence around it. Lines
// keep their numbers. Errors come from ErrorAt.
absl::StatusOr<std::string> DecodeTable(std::string bytes, std::vector<std::string>& notes);

// Without white space, no-break spaces included, at either end.
std::string_view Trim(std::string_view text);

// With ASCII in place of its full-width forms, which East Asian keyboards type.
std::string Narrow(std::string_view text);

// The same for texts that differ only in letter case, width or how Unicode composes them.
std::string Fold(std::string_view text);

// Without the apostrophe that keeps a spreadsheet from running the text as a formula.
std::string_view Unguard(std::string_view text);

}  // namespace fairsweep::tables
