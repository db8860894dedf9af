#include "client/render/csv.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/render/axes.h"
#include "client/render/words.h"
#include "common/base/numbers.h"

namespace fairsweep {
namespace {

std::string TextField(std::string_view text) {
  const bool formula = !text.empty() && absl::StrContains("=+-@\t\r\n", text.front());
  std::string field = absl::StrCat(formula ? "'" : "", text);
  // Where ';' or a tab separates fields, a formula could hide behind one.
  if (field.find_first_of(",;\t\"\r\n") == std::string::npos) return field;
  return absl::StrCat("\"", absl::StrReplaceAll(field, {{"\"", "\"\""}}), "\"");
}

std::string Record(const std::vector<std::string>& fields) {
  return absl::StrJoin(fields, ",") + "\r\n";
}

// The metrics that get a column of their own.
std::set<std::string> MetricNames(const v1::SweepExport& results) {
  std::set<std::string> names;
  for (const v1::Run& run : results.runs()) {
    for (const auto& [name, value] : run.metrics()) names.insert(name);
  }
  names.erase("tokens_per_second");  // Every export has it already.
  return names;
}

std::string Header(const std::vector<std::string>& axes, const std::set<std::string>& metrics) {
  std::vector<std::string> titles = {
      "sweep",         "run",    "family", "parameters",        "seed",   "state",
      "attempt_count", "metric", "value",  "tokens_per_second", "worker", "error"};
  for (int position = 2; std::string title : axes) {
    // Tiers are an axis called `parameters`, and a command's axes may have any names.
    while (std::ranges::count(titles, title) > 0) title.insert(0, "axis_");
    titles.insert(titles.begin() + position++, title);
  }
  for (std::string title : metrics) {
    // `lr` may be both an axis and a curve.
    while (std::ranges::count(titles, title) > 0) title.insert(0, "last_");
    titles.push_back(title);
  }
  std::ranges::transform(titles, titles.begin(), TextField);
  return Record(titles);
}

}  // namespace

std::string RenderCsv(const v1::SweepExport& results) {
  const std::vector<std::string> axes = AxisNames(results.cells(), GridNames(results.spec()));
  const std::set<std::string> metrics = MetricNames(results);
  std::map<int, v1::Cell> cells;
  for (const v1::Cell& cell : results.cells()) cells[cell.index()] = cell;

  std::string csv = Header(axes, metrics);
  for (const v1::Run& run : results.runs()) {
    const v1::Cell& cell = cells[run.cell_index()];
    std::vector<std::string> fields = {TextField(results.sweep().name()), run.id()};
    for (const std::string& value : AxisValues(run.axes(), axes, "")) {
      fields.push_back(TextField(value));
    }
    fields.insert(
        fields.end(),
        {TextField(cell.family()), absl::StrCat(cell.parameters()), absl::StrCat(run.seed()),
         EnumWords(run.state()), absl::StrCat(run.attempt_count()),
         TextField(results.sweep().metric()), run.has_value() ? FormatReal(run.value()) : "",
         run.has_tokens_per_second() ? FormatReal(run.tokens_per_second()) : "",
         TextField(run.worker()), TextField(run.error())});
    for (const std::string& name : metrics) {
      const auto found = run.metrics().find(name);
      fields.push_back(found == run.metrics().end() ? "" : FormatReal(found->second));
    }
    csv.append(Record(fields));
  }
  return csv;
}

}  // namespace fairsweep
