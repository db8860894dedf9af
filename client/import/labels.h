#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/sheet.h"
#include "common/planning/setting_values.h"

namespace fairsweep::importer {

// The distinct values of a column. Every spelling of a number or of a word is one value.
struct Labels {
  static constexpr int kNone = -1;

  // Numbers in ascending order, then the others as the table first has them.
  std::vector<std::string> texts;
  // For each row of the table, a position in `texts`, or kNone.
  std::vector<int> of_row;
};

// Whether a field gives no label. Python writes NaN for a setting that a run lacks.
bool IsBlank(std::string_view text);

// Of the rows in play. A value that `setting` takes gets its canonical text; `setting` may be null.
// Errors come from ErrorAt.
absl::StatusOr<Labels> ReadLabels(Sheet& sheet, size_t column, const Setting* setting = nullptr);

}  // namespace fairsweep::importer
