#include "client/import/repeats.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/input/source_error.h"
#include "common/base/text.h"

namespace fairsweep::importer {
namespace {

// The columns with no role in which `rows` differ. A setting has few values in the whole table,
// unlike a time or a metric, so those with fewest come first.
std::vector<std::string> DifferingColumns(const Sheet& sheet, const Roles& roles,
                                          std::span<const size_t> rows) {
  constexpr size_t kMaxListed = 8;
  std::vector<std::pair<size_t, size_t>> ranked;
  for (size_t column = 0; column < sheet.table().columns.size(); ++column) {
    if (roles.Uses(column) || sheet.CountDistinct(rows, column) == 1) continue;
    ranked.emplace_back(sheet.CountDistinct(sheet.rows(), column), column);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> names;
  for (const auto& [count, column] : ranked) {
    if (names.size() == kMaxListed) {
      names.push_back(absl::StrCat("and ", ranked.size() - kMaxListed, " more"));
      break;
    }
    names.push_back(sheet.NameOf(column));
  }
  return names;
}

}  // namespace

absl::StatusOr<v1::Run> RepeatResolver::Resolve(std::span<const size_t> rows) {
  std::vector<size_t> results;
  std::vector<size_t> failures;
  for (const size_t row : rows) (readings_[row].is_result() ? results : failures).push_back(row);
  if (results.empty()) return RunOf(rows.back());
  made_good_.insert(made_good_.end(), failures.begin(), failures.end());
  if (results.size() == 1) return RunOf(results[0]);
  if (policy_ == Duplicates::kError) return RepeatError(results);
  const bool keep_last = policy_ == Duplicates::kLast;
  repeated_.insert(repeated_.end(), results.begin(), results.end() - (keep_last ? 1 : 0));
  return keep_last ? RunOf(results.back()) : MeanOf(results);
}

void RepeatResolver::NoteOutcome() {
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
  const std::vector<std::string> differing = DifferingColumns(sheet_, roles_, results);
  return ErrorAt(
      sheet_.table().rows.LineOf(row),
      absl::StrCat("seed ", Quote(sheet_.At(row, *roles_.seed)), " of ",
                   Quote(sheet_.At(row, roles_.axes[0].column)), " is repeated (",
                   sheet_.DescribeLines(results), "). ",
                   differing.empty()
                       ? "No other column tells the rows apart.\nPass"
                       : absl::StrCat("The rows differ in ", absl::StrJoin(differing, ", "),
                                      ".\nAdd what sets them apart to --by, or pass"),
                   " --duplicates last or --duplicates mean."));
}

}  // namespace fairsweep::importer
