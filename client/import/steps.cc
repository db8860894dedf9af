#include "client/import/steps.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/tables/table.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

// The most telling first. The "_step" of Weights & Biases counts calls of its logger, so it yields
// to a trainer's own count.
constexpr std::string_view kStepColumns =
    "global_step trainer_global_step train_global_step timesteps_total total_timesteps "
    "training_step train_step last_step step timestep training_iteration iteration iter "
    "tokens_seen epoch train_epoch current_epoch last_epoch steps timesteps iterations iters "
    "epochs num_updates num_steps total_steps env_steps env_step update updates samples_seen";

std::vector<double> SortedDistinct(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

// Empty unless every row has a step.
std::vector<double> StepsIn(const Sheet& sheet, const RowGroup& rows, size_t column) {
  std::vector<double> steps;
  for (const size_t row : rows) {
    const std::optional<double> step = StepAt(sheet, row, column);
    if (!step) return {};
    steps.push_back(*step);
  }
  return steps;
}

// As 0, 1, 2 and 100, 200, 300 do.
bool CountsFromTheStart(const std::vector<double>& steps) {
  if (steps.size() < 3) return false;
  const double stride = steps[1] - steps[0];
  const auto is_off = [&](double a, double b) { return b - a != stride; };
  return steps[0] <= stride && std::ranges::adjacent_find(steps, is_off) == steps.end();
}

}  // namespace

bool NamesProgress(const std::string& column) {
  const std::vector<std::string> words = tables::WordsOf(column);
  return NamesAStage(column) ||
         (!words.empty() && IsAmong(words.back(), "epochs steps iters iterations timesteps"));
}

bool NamesAStage(const std::string& column) {
  const std::vector<std::string> words = tables::WordsOf(column);
  return IsAmong(tables::BareKey(column), kStepColumns) ||
         (!words.empty() && IsAmong(words.back(), "epoch step iter iteration timestep checkpoint"));
}

std::optional<size_t> FindStepColumn(const Sheet& sheet, const Roles& roles) {
  const std::vector<std::string>& names = sheet.table().columns;
  std::vector<std::string> keys(names.size());
  std::ranges::transform(names, keys.begin(), tables::BareKey);
  std::vector<std::string> wanted = absl::StrSplit(kStepColumns, ' ');
  wanted.insert(wanted.begin(), absl::StrCat(keys[roles.value], tables::kStepSuffix));
  for (const std::string& key : wanted) {
    for (size_t column = 0; column < keys.size(); ++column) {
      // MLflow gives step 0 to a metric that was logged with none.
      const auto has_step = [&](size_t row) { return StepAt(sheet, row, column) > 0; };
      if (keys[column] == key && !roles.Uses(column) &&
          std::ranges::any_of(sheet.rows(), has_step)) {
        return column;
      }
    }
  }
  return std::nullopt;
}

std::optional<double> StepAt(const Sheet& sheet, size_t row, size_t column) {
  constexpr double kMostSteps = 1e18;
  constexpr std::string_view kFolder = "checkpoint-";  // As Hugging Face's Trainer names them.
  std::string_view text = sheet.At(row, column);
  if (const size_t at = text.rfind(kFolder); at != std::string_view::npos) {
    text.remove_prefix(at + kFolder.size());
  }
  // No count of steps has three decimals, so "1.000" and "1,000" are both a thousand.
  const std::optional<double> by_point = tables::ParseNumeral(text, tables::DecimalMark::kPoint);
  const std::optional<double> by_comma = tables::ParseNumeral(text, tables::DecimalMark::kComma);
  const bool may_be_fraction = absl::StrContainsIgnoreCase(sheet.table().columns[column], "epoch");
  const std::optional<double> step = may_be_fraction && by_point && by_comma
                                         ? std::min(by_point, by_comma)
                                         : std::max(by_point, by_comma);
  return step >= 0 && step < kMostSteps ? step : std::nullopt;
}

std::vector<RowGroup> LoggedGroups(const Sheet& sheet, std::span<const RowGroup> groups,
                                   size_t column) {
  constexpr size_t kTooLongForChance = 5;
  // Curves start alike, wherever they end.
  std::map<std::pair<double, double>, int> groups_with;
  for (const RowGroup& rows : groups) {
    const std::vector<double> distinct = SortedDistinct(StepsIn(sheet, rows, column));
    if (distinct.size() > 1) ++groups_with[{distinct[0], distinct[1]}];
  }
  std::vector<RowGroup> logged;
  for (const RowGroup& rows : groups) {
    const std::vector<double> steps = StepsIn(sheet, rows, column);
    const std::vector<double> distinct = SortedDistinct(steps);
    if (distinct.size() < 2) continue;
    const bool is_sorted =
        std::ranges::is_sorted(steps) || std::ranges::is_sorted(steps, std::greater());
    const bool is_alike =
        groups_with[{distinct[0], distinct[1]}] > 1 && steps.size() % distinct.size() == 0;
    if (CountsFromTheStart(distinct) || is_alike ||
        (is_sorted && distinct.size() >= kTooLongForChance)) {
      logged.push_back(rows);
    }
  }
  return logged;
}

}  // namespace fairsweep::importer
