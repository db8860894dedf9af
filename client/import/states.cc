#include "client/import/states.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/tables/columns.h"

namespace fairsweep::importer {

v1::RunState StateOf(std::string_view word) {
  constexpr auto kFinished =
      std::to_array<std::string_view>({"finished", "complete", "completed", "succeeded", "success",
                                       "successful", "done", "ok", "true", "yes"});
  const std::string key = tables::NameKey(word);
  // Python prints Optuna's states with their type, and fairsweep's JSON has a prefix too.
  const std::string_view bare =
      absl::StripPrefix(absl::StripPrefix(key, "trialstate_"), "run_state_");
  if (std::ranges::count(kFinished, bare) > 0) return v1::RUN_STATE_SUCCEEDED;
  return bare == "diverged" ? v1::RUN_STATE_DIVERGED : v1::RUN_STATE_FAILED;
}

absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken) {
  std::optional<size_t> found;
  for (const std::string_view name : {"state", "status"}) {
    for (const size_t column : tables::MatchColumns(sheet.table().columns, name)) {
      const auto is_empty = [&](size_t row) { return sheet.At(row, column).empty(); };
      if (std::ranges::count(taken, column) > 0 || std::ranges::all_of(sheet.rows(), is_empty)) {
        continue;
      }
      if (!found) found = column;
      const auto agrees = [&](size_t row) {
        return StateOf(sheet.At(row, column)) == StateOf(sheet.At(row, *found));
      };
      if (found == column || std::ranges::all_of(sheet.rows(), agrees)) continue;
      return sheet.ColumnError(
          *found, absl::StrCat("and column ", sheet.NameOf(column),
                               " disagree on which rows finished; choose with --state"));
    }
  }
  return found;
}

}  // namespace fairsweep::importer
