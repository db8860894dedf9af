#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace fairsweep::tables {

// Rows of text. Only fields that hold something take memory, since a tracker's export is sparse.
class Rows {
 public:
  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }

  // Valid until the next call of Set.
  std::string_view At(size_t row, size_t column) const;

  // Where the row starts in its file, from 1.
  int LineOf(size_t row) const { return rows_[row].line; }

  // Visits every field that is not empty.
  void ForEachField(absl::FunctionRef<void(std::string_view)> visit) const;

  void Add(int line) { rows_.push_back({fields_.size(), line}); }

  // Fills in the last row, in ascending order of columns.
  void Set(size_t column, std::string_view text);

 private:
  struct Row {
    size_t first_field;
    int line;
  };
  struct Field {
    size_t offset;
    uint32_t size;
    uint32_t column;
  };

  std::string_view TextOf(const Field& field) const;

  std::vector<Row> rows_;
  std::vector<Field> fields_;
  std::string text_;
};

// The name given to pandas' index, which has none in its files.
inline constexpr std::string_view kIndexColumn = "index";

// After a metric's name, for the column of the steps at which MLflow has its values.
inline constexpr std::string_view kStepSuffix = "@step";

// All its text is UTF-8 with no padding.
struct Table {
  // A name may be empty or repeated.
  std::vector<std::string> columns;
  Rows rows;
  int header_line = 1;
  // NUL for JSON.
  char separator = '\0';
  // What was skipped or assumed.
  std::vector<std::string> notes;
};

// A name's words in lower case, joined by '_': "Val Loss" and "val/loss" are "val_loss".
std::string NameKey(std::string_view name);

// NameKey without a tracker's prefix: "params.LR", "params_lr" and "config/lr" are "lr".
std::string BareKey(std::string_view name);

// Those of its BareKey: "val", "loss" and "se" for "metrics.Val Loss (SE)".
std::vector<std::string> WordsOf(std::string_view name);

// The columns that `name` means: those spelled just so, else those with its NameKey, else those
// that have it behind a tracker's prefix, else those that have it before a unit in brackets.
std::vector<size_t> MatchColumns(std::span<const std::string> columns, std::string_view name);

// The one column that `name` means. Errors come from ErrorAt.
absl::StatusOr<size_t> FindColumn(const Table& table, std::string_view name);

// How many of `wanted` mean one of `columns`.
int CountMatches(std::span<const std::string> columns, std::span<const std::string> wanted);

}  // namespace fairsweep::tables
