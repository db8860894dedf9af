#include "client/import/repeats.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/import/sheet.h"
#include "client/import/steps.h"
#include "client/input/document.h"
#include "common/base/text.h"

namespace fairsweep::importer {

std::string DifferingColumns(const Sheet& sheet, const Roles& roles, std::span<const size_t> rows) {
  constexpr size_t kMaxListed = 8;
  std::vector<std::tuple<ColumnKind, size_t, size_t>> ranked;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (roles.Uses(column) || sheet.CountDistinct(rows, column) == 1) continue;
    ranked.emplace_back(KindOf(sheet, column), sheet.CountDistinct(sheet.rows(), column), column);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [kind, count, column] : ranked) names.push_back(sheet.NameOf(column));
  return FirstFew(names, kMaxListed);
}

RepeatResolver::RepeatResolver(Sheet& sheet, const Roles& roles, std::span<const Reading> readings,
                               std::span<const CellRows> cells, Duplicates policy,
                               const v1::Judging& judging)
    : sheet_(sheet), roles_(roles), readings_(readings), policy_(policy), judging_(judging) {
  if (roles.step && !roles.is_own_export && policy != Duplicates::kMean) LookForCurves(cells);
}

void RepeatResolver::LookForCurves(std::span<const CellRows> cells) {
  std::vector<RowGroup> seeds;
  for (const CellRows& cell : cells) {
    for (RowGroup rows : cell.by_seed | std::views::values) {
      std::erase_if(rows, [&](size_t row) { return !readings_[row].step; });
      if (rows.size() > 1) seeds.push_back(std::move(rows));
    }
  }
  if (seeds.empty() || 2 * LoggedGroups(sheet_, seeds, *roles_.step).size() < seeds.size()) return;
  // Unasked, rows are joined only if nothing suggests that they are different runs.
  if (policy_ == Duplicates::kError) {
    if (sheet_.table().columns[*roles_.step].ends_with('s')) return;  // "epochs" may be a setting.
    for (size_t column = 0; column < sheet_.table().columns.size(); ++column) {
      const auto varies = [&](const RowGroup& rows) {
        return sheet_.CountDistinct(rows, column) > 1;
      };
      if (!roles_.IsAccountedFor(column) && std::ranges::any_of(seeds, varies) &&
          KindOf(sheet_, column) != ColumnKind::kIncidental) {
        return;
      }
    }
  }
  has_curves_ = true;
  for (const size_t row : sheet_.rows()) {
    const Reading& reading = readings_[row];
    if (reading.is_result() && reading.step) measured_steps_.insert(*reading.step);
  }
}

bool RepeatResolver::IsCurve(std::span<const size_t> results) const {
  if (!has_curves_) return false;
  std::set<double> steps;
  for (const size_t row : results) {
    if (!readings_[row].step) return false;
    steps.insert(*readings_[row].step);
  }
  return steps.size() == results.size() || policy_ == Duplicates::kLast;
}

absl::StatusOr<v1::Run> RepeatResolver::Resolve(std::span<const size_t> rows) {
  std::vector<size_t> results;
  std::vector<size_t> failures;
  for (const size_t row : rows) (readings_[row].is_result() ? results : failures).push_back(row);
  if (results.empty()) return RunOf(rows.back());
  if (IsCurve(results)) return EndOfCurve(results, failures);
  made_good_.insert(made_good_.end(), failures.begin(), failures.end());
  if (results.size() == 1) return RunOf(results[0]);
  if (policy_ == Duplicates::kError) return RepeatError(results);
  const bool keep_last = policy_ == Duplicates::kLast;
  repeated_.insert(repeated_.end(), results.begin(), results.end() - (keep_last ? 1 : 0));
  return keep_last ? RunOf(results.back()) : MeanOf(results);
}

void RepeatResolver::NoteOutcome() {
  if (has_curves_) {
    sheet_.Note(absl::StrCat(
        "a seed's rows are a curve along ", sheet_.NameOf(*roles_.step), "; its result is ",
        judging_.result() == v1::RESULT_POINT_BEST ? "its best value"
                                                   : "the value at its highest"));
  }
  sheet_.NoteRows(made_good_, "without a result, for a seed that has one in another row",
                  "left out");
  if (policy_ == Duplicates::kLast) {
    sheet_.NoteRows(repeated_, "whose seed a later row repeats", "left out");
  } else {
    sheet_.NoteRows(repeated_, "with a repeated seed", "each seed counts once, with their mean");
  }
}

v1::Run RepeatResolver::RunOf(size_t row) const {
  const Reading& reading = readings_[row];
  v1::Run run;
  run.set_state(reading.state);
  if (reading.state == v1::RUN_STATE_SUCCEEDED) {
    run.set_value(reading.value);
    run.mutable_metrics()->insert(reading.metrics.begin(), reading.metrics.end());
  } else {
    run.set_error(absl::StrCat(reading.why, " on ", sheet_.DescribeLines({&row, 1})));
  }
  const int64_t step = std::llround(reading.step.value_or(0));
  run.set_step(step);
  if (reading.state == v1::RUN_STATE_SUCCEEDED) run.set_last_step(step);
  return run;
}

v1::Run RepeatResolver::EndOfCurve(std::span<const size_t> results,
                                   std::span<const size_t> failures) const {
  // Of two rows at one step, the lower is that of a resumed run.
  const size_t last = std::ranges::max(
      results, {}, [&](size_t row) { return std::pair(readings_[row].step, row); });
  // Pandas writes NaN as nothing. So a gap where other curves have a value is no step without
  // validation, and no earlier point may stand in for it.
  for (const size_t row : failures) {
    const std::optional<double> step = readings_[row].step;
    if (step > readings_[last].step &&
        (readings_[row].is_marked_unfinished || measured_steps_.contains(*step))) {
      return RunOf(row);
    }
  }
  if (readings_[last].state != v1::RUN_STATE_SUCCEEDED) return RunOf(last);

  size_t best = last;
  const double sign = judging_.goal() == v1::GOAL_MAXIMIZE ? -1 : 1;
  for (const size_t row : results) {
    if (readings_[row].state != v1::RUN_STATE_SUCCEEDED) continue;
    if (sign * readings_[row].value < sign * readings_[best].value) best = row;
  }
  v1::Run run = RunOf(judging_.result() == v1::RESULT_POINT_BEST ? best : last);
  run.set_step(std::llround(*readings_[last].step));
  run.set_last_step(run.step());
  run.set_best_value(readings_[best].value);
  run.set_best_step(std::llround(*readings_[best].step));
  return run;
}

v1::Run RepeatResolver::MeanOf(std::span<const size_t> results) const {
  for (const size_t row : results) {
    if (readings_[row].state == v1::RUN_STATE_DIVERGED) return RunOf(row);
  }
  // Measured from the first value, so that equal values keep their digits.
  const auto mean_of = [&](const auto& value_at) {
    const double origin = value_at(results[0]);
    double offset = 0;
    for (const size_t row : results) {
      offset += (value_at(row) - origin) / static_cast<double>(results.size());
    }
    return origin + offset;
  };
  v1::Run run = RunOf(results[0]);
  run.set_value(mean_of([&](size_t row) { return readings_[row].value; }));
  for (const size_t row : results) run.set_step(std::max(run.step(), RunOf(row).step()));
  run.set_last_step(run.step());
  run.clear_metrics();
  for (const std::string& name : readings_[results[0]].metrics | std::views::keys) {
    const auto has_it = [&](size_t row) { return readings_[row].metrics.contains(name); };
    if (!std::ranges::all_of(results, has_it)) continue;
    (*run.mutable_metrics())[name] =
        mean_of([&](size_t row) { return readings_[row].metrics.at(name); });
  }
  return run;
}

absl::Status RepeatResolver::RepeatError(std::span<const size_t> results) const {
  const size_t row = results[1];
  const std::string differing = DifferingColumns(sheet_, roles_, results);
  return ErrorAt(
      sheet_.table().rows.LineOf(row),
      absl::StrCat("seed ", Quote(sheet_.At(row, *roles_.seed)), " of ",
                   Quote(sheet_.At(row, roles_.axes[0].column)), " is repeated (",
                   sheet_.DescribeLines(results), "). ",
                   differing.empty() ? "No other column tells the rows apart.\nPass"
                                     : absl::StrCat("The rows differ in ", differing,
                                                    ".\nAdd what sets them apart to --by, or pass"),
                   " --duplicates last or --duplicates mean."));
}

}  // namespace fairsweep::importer
