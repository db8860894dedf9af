#include "client/import/readings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/import/steps.h"
#include "client/input/document.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/goals.h"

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

absl::StatusOr<Reading> ReadField(const Sheet& sheet, size_t row, size_t column,
                                  const tables::NumeralReader& numerals) {
  const std::string_view text = sheet.At(row, column);
  const auto number = numerals.Read(text);
  if (!number.ok()) return sheet.NumeralError(row, column, number.status());
  if (number->has_value() && IsOrdinary(**number)) {
    return Reading{v1::RUN_STATE_SUCCEEDED, **number};
  }
  const std::string word = absl::AsciiStrToLower(text);
  // MLflow stores an infinity as the largest number that there is.
  if (number->has_value() || std::ranges::count(kNotFinite, word) > 0) {
    return Reading{v1::RUN_STATE_DIVERGED, 0, Holding(sheet, row, column)};
  }
  // A spreadsheet's errors, such as #DIV/0!, start alike in every language.
  if (std::ranges::count(kMissing, word) > 0 || word.starts_with('#')) {
    return Reading{v1::RUN_STATE_FAILED, 0, Holding(sheet, row, column)};
  }
  return sheet.FieldError(row, column, absl::StrCat(Quote(text), " is not a number"));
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

std::string_view FateOf(v1::RunState state) {
  if (state == v1::RUN_STATE_DIVERGED) return "diverged, and not averaged";
  if (state == v1::RUN_STATE_FAILED) return "not averaged";
  return "not trained to the end, so kept as cancelled and not averaged";
}

absl::Status AccountForRows(Sheet& sheet, std::span<const v1::RunState> states,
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
    sheet.NoteRows(rows, absl::StrCat("where ", why), FateOf(readings[rows[0]].state));
  }
  sheet.NoteRows(others, "with no value for other reasons", "not averaged");
  if (std::ranges::any_of(readings, &Reading::is_result)) return absl::OkStatus();
  // Were some word known, counting every row would average failures in.
  const bool may_be_no_states = std::ranges::all_of(
      sheet.rows(), [&](size_t row) { return states[row] == v1::RUN_STATE_UNSPECIFIED; });
  return ErrorAt(
      sheet.table().header_line,
      absl::StrCat("no row has a result: ", absl::StrJoin(reasons, ", "),
                   may_be_no_states ? "; if these are not states of runs, pass --state none" : ""));
}

constexpr std::string_view kTerminated = "terminated";

// The words of Weights & Biases, MLflow, Ray Tune, Optuna and Slurm, and those that people write.
constexpr auto kStateWords = std::to_array<std::pair<v1::RunState, std::string_view>>({
    {v1::RUN_STATE_SUCCEEDED,
     "finished complete completed succeeded success successful done ok true yes"},
    {v1::RUN_STATE_DIVERGED, "diverged"},
    {v1::RUN_STATE_FAILED, "failed fail failure crashed error errored timeout false no"},
    {v1::RUN_STATE_CANCELLED, "pruned killed cancelled canceled stopped aborted preempted"},
    {v1::RUN_STATE_RUNNING, "running paused preempting"},
    {v1::RUN_STATE_QUEUED, "pending waiting scheduled queued"},
});

std::string StateKey(std::string_view word) {
  // Python prints Optuna's states with their type, and fairsweep's JSON has a prefix too.
  const std::string key = tables::NameKey(word);
  return std::string(absl::StripPrefix(absl::StripPrefix(key, "trialstate_"), "run_state_"));
}

v1::RunState ListedState(std::string_view key) {
  for (const auto& [state, words] : kStateWords) {
    if (IsAmong(key, words)) return state;
  }
  return v1::RUN_STATE_UNSPECIFIED;
}

// These say nothing, or 0, of a run that went well. They serve a table that has no states.
constexpr std::string_view kExitColumns = "exit_code exitcode exit_status returncode return_code";
constexpr std::string_view kErrorColumns = "error error_message error_msg exception traceback";

bool NamesTrouble(std::string_view key) {
  return IsAmong(key, kExitColumns) || IsAmong(key, kErrorColumns);
}

v1::RunState StateOfTrouble(const Sheet& sheet, size_t row, size_t column, std::string_view key) {
  const std::optional<double> number = sheet.GuessNumber(row, column);
  if (IsAmong(key, kExitColumns)) {
    return number == 0 || sheet.At(row, column) == "0:0" ? v1::RUN_STATE_SUCCEEDED
                                                         : v1::RUN_STATE_FAILED;
  }
  // A column "error" may be a metric too.
  const std::string word = tables::NameKey(sheet.At(row, column));
  const bool is_trouble = !number && std::ranges::any_of(word, absl::ascii_isalpha) &&
                          !IsAmong(word, "false no none null na n_a nan inf ok");
  return is_trouble ? v1::RUN_STATE_FAILED : v1::RUN_STATE_SUCCEEDED;
}

// What the column's word means, for each row of the table that is in play. Unspecified for a word
// that is no known state.
std::vector<v1::RunState> ReadStates(const Sheet& sheet, size_t column) {
  std::vector<v1::RunState> states(sheet.table().rows.size());
  if (const std::string key = tables::BareKey(sheet.table().columns[column]); NamesTrouble(key)) {
    for (const size_t row : sheet.rows()) states[row] = StateOfTrouble(sheet, row, column, key);
    return states;
  }
  std::map<std::string_view, v1::RunState> meanings;
  bool has_word_for_success = false;
  for (const size_t row : sheet.rows()) {
    const auto [entry, is_new] = meanings.try_emplace(sheet.At(row, column));
    if (is_new) entry->second = ListedState(StateKey(entry->first));
    has_word_for_success |= entry->second == v1::RUN_STATE_SUCCEEDED;
  }
  // It is Ray Tune's word for success. A table that has another means that the run was stopped.
  for (auto& [word, state] : meanings) {
    if (StateKey(word) != kTerminated) continue;
    state = has_word_for_success ? v1::RUN_STATE_CANCELLED : v1::RUN_STATE_SUCCEEDED;
  }
  for (const size_t row : sheet.rows()) states[row] = meanings[sheet.At(row, column)];
  return states;
}

}  // namespace

absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken) {
  const auto is_success = [](v1::RunState state) { return state == v1::RUN_STATE_SUCCEEDED; };
  std::optional<size_t> found;
  const auto disagreement = [&](size_t column) {
    return sheet.ColumnError(*found,
                             absl::StrCat("and column ", sheet.NameOf(column),
                                          " disagree on which rows finished; choose with --state"));
  };
  for (const std::string_view name : {"state", "status"}) {
    for (const size_t column : tables::MatchColumns(sheet.table().columns, name)) {
      const auto is_empty = [&](size_t row) { return sheet.At(row, column).empty(); };
      if (std::ranges::count(taken, column) > 0 || std::ranges::all_of(sheet.rows(), is_empty)) {
        continue;
      }
      if (!found) found = column;
      if (found == column ||
          std::ranges::equal(ReadStates(sheet, column), ReadStates(sheet, *found), {}, is_success,
                             is_success)) {
        continue;
      }
      return disagreement(column);
    }
  }
  if (found) return found;

  // Of other columns that may tell, the one that knows of every row that did not finish.
  const auto knows_as_much = [&](size_t column, size_t other) {
    return std::ranges::equal(ReadStates(sheet, column), ReadStates(sheet, other),
                              [&](v1::RunState ours, v1::RunState theirs) {
                                return !is_success(ours) || is_success(theirs);
                              });
  };
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    const std::string key = tables::BareKey(sheet.table().columns[column]);
    const bool may_tell = NamesTrouble(key) || key.ends_with("_status") || key.ends_with("_state");
    if (!may_tell || std::ranges::count(taken, column) > 0) continue;
    // Such a name proves little, as "random_state" and "reset_state" show. So some row must have
    // finished, and the column must be no switch.
    if (std::ranges::none_of(ReadStates(sheet, column), is_success) ||
        IsAmong(tables::NameKey(sheet.At(sheet.rows().front(), column)), "true false yes no") ||
        (found && knows_as_much(*found, column))) {
      continue;
    }
    if (found && !knows_as_much(column, *found)) return disagreement(column);
    found = column;
  }
  return found;
}

absl::StatusOr<std::vector<Reading>> TakeReadings(Sheet& sheet, const Roles& roles) {
  const tables::NumeralReader numerals = sheet.NumeralsOf(roles.value);
  std::vector<Reading> readings(sheet.table().rows.size());
  const std::vector<v1::RunState> states =
      roles.state ? ReadStates(sheet, *roles.state)
                  : std::vector(readings.size(), v1::RUN_STATE_SUCCEEDED);
  for (const size_t row : sheet.rows()) {
    Reading& reading = readings[row];
    if (states[row] == v1::RUN_STATE_SUCCEEDED) {
      ASSIGN_OR_RETURN(reading, ReadField(sheet, row, roles.value, numerals));
    } else {
      if (states[row] != v1::RUN_STATE_UNSPECIFIED) reading.state = states[row];
      reading.why = Holding(sheet, row, *roles.state);
      reading.is_marked_unfinished = true;
    }
    if (roles.step) reading.step = StepAt(sheet, row, *roles.step);
  }
  RETURN_IF_ERROR(CheckOneScale(sheet, roles.value, readings));
  RETURN_IF_ERROR(AccountForRows(sheet, states, readings));
  return readings;
}

absl::Status ReadOtherMetric(Sheet& sheet, const MetricColumn& other,
                             std::vector<Reading>& readings) {
  const auto& [metric, column] = other;
  const tables::NumeralReader numerals = sheet.NumeralsOf(column);
  std::vector<Reading> others(readings.size());
  std::vector<size_t> lacking;
  for (const size_t row : sheet.rows()) {
    if (readings[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    ASSIGN_OR_RETURN(others[row], ReadField(sheet, row, column, numerals));
    if (others[row].state == v1::RUN_STATE_SUCCEEDED) {
      readings[row].metrics[metric] = others[row].value;
      continue;
    }
    // Only a number can be stored, and one as large as this counts as diverged.
    if (others[row].is_result()) readings[row].metrics[metric] = std::numeric_limits<double>::max();
    lacking.push_back(row);
  }
  sheet.NoteRows(lacking, absl::StrCat("with no finite ", sheet.NameOf(column)),
                 "not averaged in the claims on it");
  return CheckOneScale(sheet, column, others);
}

}  // namespace fairsweep::importer
