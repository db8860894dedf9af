#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/tables/table.h"

namespace fairsweep::tables {

enum class DecimalMark : uint8_t { kPoint, kComma };

// A finite number as spreadsheets write it with that mark: "1,234.5", "1 234.5", "3E-04", "59.9 %".
std::optional<double> ParseNumeral(std::string_view text, DecimalMark mark);

// Reads the numbers of one column. Most fit only one decimal mark. For "1,234" and "1.234" the
// column's other numbers decide, or else the table's; docs/reference/import.md has the rules.
class NumeralReader {
 public:
  // `given` overrules what the table shows.
  NumeralReader(const Table& table, size_t column, std::optional<DecimalMark> given);

  // Unset if `text` is no number. The only error is InvalidArgument, for one that stays ambiguous.
  absl::StatusOr<std::optional<double>> Read(std::string_view text) const;

 private:
  // The decimal mark of an ambiguous number that is written with a point, and with a comma.
  std::optional<DecimalMark> with_point_;
  std::optional<DecimalMark> with_comma_;
};

}  // namespace fairsweep::tables
