#include "client/import/tasks.h"

#include <numeric>

#include "client/tables/table.h"
#include "common/base/text.h"
#include "common/planning/comparison.h"
#include "common/planning/goals.h"

namespace fairsweep::importer {
namespace {

constexpr std::string_view kTurnThem =
    "; tasks are averaged, so negate those that go the other way, or import them apart";

// "Avg.", "Mean (5 tasks)".
bool NamesAnAverage(const std::string& task) {
  const std::vector<std::string> words = tables::WordsOf(task);
  constexpr std::string_view kAverages =
      "avg ave average mean median overall total aggregate geomean";
  return AnyIsAmong(words, kAverages) && std::ranges::all_of(words, [&](const std::string& word) {
           return IsAmong(word, kAverages) ||
                  IsAmong(word, "all of over task tasks datasets score macro micro weighted") ||
                  std::ranges::all_of(word, absl::ascii_isdigit);
         });
}

// Whether each side's value on `task` is the mean of its others, as nearly as rounding and not
// chance would make it.
bool HoldsTheMeans(const v1::ImportResultsRequest& request, const std::string& axis,
                   const std::string& task) {
  std::vector<std::vector<double>> by_cell(request.cells_size());
  for (const v1::Run& run : request.runs()) {
    if (run.has_value()) by_cell[run.cell_index()].push_back(run.value());
  }
  std::map<Axes, std::pair<std::optional<double>, std::vector<double>>> sides;
  for (int index = 0; const v1::Cell& cell : request.cells()) {
    std::vector<double>& values = by_cell[index++];
    if (const auto given = cell.summaries().find(request.spec().judging().metric());
        given != cell.summaries().end()) {
      values = {given->second.mean()};
    }
    Axes rest(cell.axes().begin(), cell.axes().end());
    const auto its_task = rest.extract(axis);
    if (values.empty() || !its_task) continue;
    const double mean =
        std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    if (its_task.mapped() == task) {
      sides[rest].first = mean;
    } else {
      sides[rest].second.push_back(mean);
    }
  }
  return sides.size() > 1 && std::ranges::all_of(sides | std::views::values, [](const auto& side) {
           const auto& [own, others] = side;
           if (!own || others.size() < 3) return false;
           const auto [low, high] = std::ranges::minmax(others);
           return std::abs(*own - std::reduce(others.begin(), others.end()) /
                                      static_cast<double>(others.size())) < (high - low) / 150;
         });
}

}  // namespace

absl::Status CheckOneDirection(const Sheet& sheet) {
  const std::optional<size_t> column = sheet.ColumnCalled("metric");
  std::map<v1::Goal, std::string_view> names;
  for (const size_t row : sheet.rows()) {
    if (column) names.emplace(NaturalGoal(sheet.At(row, *column)), sheet.At(row, *column));
  }
  if (!column || !names.contains(v1::GOAL_MINIMIZE) || !names.contains(v1::GOAL_MAXIMIZE)) {
    return absl::OkStatus();
  }
  return sheet.ColumnError(*column, absl::StrCat("has ", Quote(names[v1::GOAL_MINIMIZE]),
                                                 ", where lower is better, and ",
                                                 Quote(names[v1::GOAL_MAXIMIZE]), kTurnThem));
}

absl::Status SettleTasks(const Options& options, Draft& draft) {
  if (options.across.empty()) return absl::OkStatus();
  const std::optional<std::string> axis = draft.AxisCalled(options.across);
  if (!axis || axis == kArchitectureAxis) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quote(options.across),
                     " is to hold the tasks, so it must be an axis, and not the first of --by"));
  }
  v1::Judging& judging = *draft.request.mutable_spec()->mutable_judging();
  judging.set_across(*axis);

  std::string last;
  for (std::set<std::string> seen; const v1::Cell& cell : draft.request.cells()) {
    if (!cell.axes().contains(*axis) || !seen.insert(cell.axes().at(*axis)).second) continue;
    last = cell.axes().at(*axis);
    if (NamesAnAverage(last)) {
      return absl::InvalidArgumentError(
          absl::StrCat(options.path, ": ", Quote(last),
                       " is no task, and would count the others twice; remove its rows"));
    }
    if (absl::StrContains(last, judging.goal() == v1::GOAL_MAXIMIZE ? "↓" : "↑")) {
      return absl::InvalidArgumentError(absl::StrCat(options.path, ": the arrow of ", Quote(last),
                                                     " points against the goal", kTurnThem));
    }
  }
  if (!HoldsTheMeans(draft.request, *axis, last)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(options.path, ": ", Quote(last),
                   " comes last and holds the mean of the other tasks; remove its rows, or if it "
                   "is a task of its own put another last"));
}

}  // namespace fairsweep::importer
