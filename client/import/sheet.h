#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/tables/numerals.h"
#include "client/tables/table.h"

namespace fairsweep::importer {

// A table on its way in: the rows that are still in play, and what the user is to be told.
class Sheet {
 public:
  Sheet(tables::Table table, std::optional<tables::DecimalMark> decimal);

  const tables::Table& table() const { return table_; }
  const std::vector<size_t>& rows() const { return rows_; }
  const std::vector<std::string>& notes() const { return table_.notes; }

  std::string_view At(size_t row, size_t column) const;

  // The field's number by either decimal mark, for guessing what a column is.
  std::optional<double> GuessNumber(size_t row, size_t column) const;

  // How many different texts those rows have in the column.
  size_t CountDistinct(std::span<const size_t> rows, size_t column) const;

  // The first column that `name` means.
  std::optional<size_t> ColumnCalled(std::string_view name) const;

  // The column's name, quoted.
  std::string NameOf(size_t column) const;

  // "line 4" or "lines 4, 9, 12", cut short if there are many.
  std::string DescribeLines(std::span<const size_t> rows) const;

  tables::NumeralReader NumeralsOf(size_t column) const { return {table_, column, decimal_}; }

  // Errors of ErrorAt, about one field and about a whole column.
  absl::Status FieldError(size_t row, size_t column, std::string_view cause) const;
  absl::Status ColumnError(size_t column, std::string_view cause) const;

  // The FieldError for an error of NumeralReader.
  absl::Status NumeralError(size_t row, size_t column, const absl::Status& error) const;

  void Note(std::string note) { table_.notes.push_back(std::move(note)); }

  // "2 rows WHICH (lines 4, 9): FATE". Says nothing of no rows.
  void NoteRows(std::span<const size_t> rows, std::string_view which, std::string_view fate);

  // Takes the rows that match out of play, with a note.
  void LeaveOut(absl::FunctionRef<bool(size_t)> matches, std::string_view which);

 private:
  tables::Table table_;
  std::optional<tables::DecimalMark> decimal_;
  std::vector<size_t> rows_;
};

// What a column that no option names is likely to hold, by its name and its values.

enum class ColumnKind : uint8_t {
  // By its name, a setting or a task: "lr", "dataset".
  kSetting,
  // By its values, which recur, or because a tracker has it among a run's parameters.
  kLikelySetting,
  // It tells runs apart: "seed", "trial_id".
  kRunLabel,
  // Anything else: a metric, a step, a time, a host.
  kIncidental,
};

// Judges by the rows in play.
ColumnKind KindOf(const Sheet& sheet, size_t column);

// "seed", "init_seed" and "fold", but not "n_seeds".
bool NamesSeeds(const std::string& column);

// Those, and such as "run" or "trial_id".
bool NamesRuns(const std::string& column);

// "n", "seeds", "num_runs".
bool NamesACount(const std::string& column);

// Such as "dataset" or "env".
bool NamesATask(const std::string& column);

}  // namespace fairsweep::importer
