#include "client/import/readings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/import/states.h"
#include "client/input/source_error.h"
#include "client/tables/columns.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

constexpr size_t kMaxReasons = 8;

// In lower case.
constexpr auto kNotFinite = std::to_array<std::string_view>(
    {"nan", "-nan", "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞"});
constexpr auto kMissing = std::to_array<std::string_view>(
    {"", "-", "--", "–", "—", "?", "na", "n/a", "n.a.", "<na>", "null", "none", "undefined"});

std::string Holding(const Sheet& sheet, size_t row, size_t column) {
  const std::string_view text = sheet.At(row, column);
  return absl::StrCat(sheet.NameOf(column), " is ", text.empty() ? "empty" : Quote(text));
}

absl::StatusOr<Reading> ReadRow(const Sheet& sheet, size_t row, const Roles& roles,
                                const tables::NumeralReader& numerals) {
  if (roles.state) {
    const v1::RunState state = StateOf(sheet.At(row, *roles.state));
    if (state != v1::RUN_STATE_SUCCEEDED) {
      return Reading{state, 0, Holding(sheet, row, *roles.state)};
    }
  }
  const std::string_view text = sheet.At(row, roles.value);
  const auto number = numerals.Read(text);
  if (!number.ok()) return sheet.NumeralError(row, roles.value, number.status());
  if (number->has_value()) return Reading{v1::RUN_STATE_SUCCEEDED, **number};
  const std::string word = absl::AsciiStrToLower(text);
  if (std::ranges::count(kNotFinite, word) > 0) {
    return Reading{v1::RUN_STATE_DIVERGED, 0, Holding(sheet, row, roles.value)};
  }
  // A spreadsheet's errors, such as #DIV/0!, start alike in every language.
  if (std::ranges::count(kMissing, word) > 0 || word.starts_with('#')) {
    return Reading{v1::RUN_STATE_FAILED, 0, Holding(sheet, row, roles.value)};
  }
  return sheet.FieldError(row, roles.value, absl::StrCat(Quote(text), " is not a number"));
}

// Beside "59.9%", a bare 0.6 is a share, but a bare 60 has probably lost its sign.
absl::Status CheckOneScale(const Sheet& sheet, size_t column,
                           const std::vector<Reading>& readings) {
  std::optional<size_t> percent;
  std::optional<size_t> bare;
  for (const size_t row : sheet.rows()) {
    if (readings[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    if (sheet.At(row, column).ends_with('%')) {
      percent = percent.value_or(row);
    } else if (std::abs(readings[row].value) > 1) {
      bare = bare.value_or(row);
    }
  }
  if (!percent || !bare) return absl::OkStatus();
  return sheet.FieldError(
      *bare, column,
      absl::StrCat(Quote(sheet.At(*bare, column)), " has no percent sign, but ",
                   Quote(sheet.At(*percent, column)), " on ", sheet.DescribeLines({&*percent, 1}),
                   " has; write them alike"));
}

absl::Status AccountForRows(Sheet& sheet, const Roles& roles,
                            const std::vector<Reading>& readings) {
  std::map<std::string_view, std::vector<size_t>> by_reason;
  for (const size_t row : sheet.rows()) {
    if (!readings[row].why.empty()) by_reason[readings[row].why].push_back(row);
  }
  std::vector<std::string> reasons;
  std::vector<size_t> others;
  for (const auto& [why, rows] : by_reason) {
    if (reasons.size() == kMaxReasons) {
      others.insert(others.end(), rows.begin(), rows.end());
      continue;
    }
    reasons.push_back(absl::StrCat(why, " in ", Plural(std::ssize(rows), "row")));
    sheet.NoteRows(rows, absl::StrCat("where ", why),
                   readings[rows[0]].is_result() ? "diverged, and not averaged" : "not averaged");
  }
  sheet.NoteRows(others, "with no value for other reasons", "not averaged");
  if (std::ranges::any_of(readings, &Reading::is_result)) return absl::OkStatus();
  const auto is_finished = [&](size_t row) {
    return !roles.state || StateOf(sheet.At(row, *roles.state)) == v1::RUN_STATE_SUCCEEDED;
  };
  return ErrorAt(sheet.table().header_line,
                 absl::StrCat("no row has a result: ", absl::StrJoin(reasons, ", "),
                              std::ranges::any_of(sheet.rows(), is_finished)
                                  ? ""
                                  : "; to count every row as finished, pass --state none"));
}

}  // namespace

absl::StatusOr<std::vector<Reading>> TakeReadings(Sheet& sheet, const Roles& roles) {
  const tables::NumeralReader numerals = sheet.NumeralsOf(roles.value);
  std::vector<Reading> readings(sheet.table().rows.size());
  for (const size_t row : sheet.rows()) {
    ASSIGN_OR_RETURN(readings[row], ReadRow(sheet, row, roles, numerals));
  }
  RETURN_IF_ERROR(CheckOneScale(sheet, roles.value, readings));
  RETURN_IF_ERROR(AccountForRows(sheet, roles, readings));
  return readings;
}

absl::Status ReadOtherMetric(Sheet& sheet, const std::string& metric,
                             std::vector<Reading>& readings) {
  ASSIGN_OR_RETURN(const size_t column, tables::FindColumn(sheet.table(), metric));
  const Roles roles{.value = column};
  const tables::NumeralReader numerals = sheet.NumeralsOf(column);
  std::vector<Reading> others(readings.size());
  std::vector<size_t> lacking;
  for (const size_t row : sheet.rows()) {
    if (readings[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    ASSIGN_OR_RETURN(others[row], ReadRow(sheet, row, roles, numerals));
    if (others[row].state == v1::RUN_STATE_SUCCEEDED) {
      readings[row].metrics[metric] = others[row].value;
    } else {
      lacking.push_back(row);
    }
  }
  sheet.NoteRows(lacking, absl::StrCat("with no finite ", sheet.NameOf(column)),
                 "not averaged in the claims on it");
  return CheckOneScale(sheet, column, others);
}

}  // namespace fairsweep::importer
