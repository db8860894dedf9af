#include "client/import/states.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/tables/columns.h"
#include "common/base/word_list.h"

namespace fairsweep::importer {

namespace {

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

}  // namespace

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

absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken) {
  const auto is_success = [](v1::RunState state) { return state == v1::RUN_STATE_SUCCEEDED; };
  std::optional<size_t> found;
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
      return sheet.ColumnError(
          *found, absl::StrCat("and column ", sheet.NameOf(column),
                               " disagree on which rows finished; choose with --state"));
    }
  }
  for (size_t column = 0; column < sheet.table().columns.size() && !found; ++column) {
    const std::string key = tables::BareKey(sheet.table().columns[column]);
    const bool may_tell = NamesTrouble(key) || key.ends_with("_status") || key.ends_with("_state");
    if (!may_tell || std::ranges::count(taken, column) > 0) continue;
    // Such a name proves little, as "random_state" and "reset_state" show. So some row must have
    // finished, and the column must be no switch.
    if (std::ranges::any_of(ReadStates(sheet, column), is_success) &&
        !IsAmong(tables::NameKey(sheet.At(sheet.rows().front(), column)), "true false yes no")) {
      found = column;
    }
  }
  return found;
}

}  // namespace fairsweep::importer
