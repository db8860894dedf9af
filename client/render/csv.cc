#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/render/csv_columns.h"
#include "client/render/listings.h"
#include "client/render/words.h"
#include "common/base/numbers.h"
#include "common/rpc/convert.h"
#include "google/protobuf/util/json_util.h"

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
  for (const v1::Cell& cell : results.cells()) {
    for (const auto& [name, summary] : cell.summaries()) names.insert(name);
  }
  names.erase("tokens_per_second");  // Every export has it already.
  return names;
}

std::string Header(const std::vector<std::string>& axes, const std::set<std::string>& metrics,
                   bool is_tuned) {
  std::vector<std::string> titles = {
      "sweep",         "run",    "family", "parameters",        "seed",   "state",
      "attempt_count", "metric", "value",  "tokens_per_second", "worker", "error"};
  if (is_tuned) titles.insert(titles.end(), {"phase", "round", "trial"});
  titles.insert(titles.end(), csv_columns::kAll.begin(), csv_columns::kAll.end());
  for (int position = 2; std::string title : axes) {
    // Tiers are an axis called `parameters`, and a command's axes may have any names.
    while (std::ranges::count(titles, title) > 0) title.insert(0, "axis_");
    titles.insert(titles.begin() + position++, title);
  }
  for (std::string title : metrics) {
    // `lr` may be both an axis and a curve.
    while (std::ranges::count(titles, title) > 0) title.insert(0, "last_");
    titles.insert(titles.end() - csv_columns::kAll.size(), title);
  }
  std::ranges::transform(titles, titles.begin(), TextField);
  return Record(titles);
}

// What judging the runs again needs, beside them.
std::string DesignField(const v1::SweepSpec& spec) {
  v1::SweepSpec design;
  *design.mutable_seeds() = spec.seeds();
  *design.mutable_judging() = spec.judging();
  *design.mutable_best_of() = spec.best_of();
  for (const v1::Data& data : spec.datasets()) design.add_datasets()->set_name(data.name());
  if (spec.has_tuning()) *design.mutable_tuning() = spec.tuning();
  std::string json;
  // Fails only for a Struct that the planner refuses.
  CHECK_OK(google::protobuf::util::MessageToJsonString(design, &json,
                                                       {.preserve_proto_field_names = true}));
  return TextField(nlohmann::json::parse(json).dump());  // With its keys in a fixed order.
}

std::string SummaryField(const v1::Cell& cell, const std::string& metric) {
  const auto found = cell.summaries().find(metric);
  if (found == cell.summaries().end()) return "";
  const v1::SeedSummary& summary = found->second;
  return TextField(absl::StrCat(FormatReal(summary.mean()), " ± ", FormatReal(summary.sd()),
                                " (n=", summary.n(), ")"));
}

std::string StepField(int64_t step) { return step > 0 ? absl::StrCat(step) : ""; }

std::string ReplacedField(const v1::Run& run) {
  if (!run.has_replaced()) return "";
  return run.replaced().has_value() ? FormatReal(run.replaced().value())
                                    : EnumWords(run.replaced().state());
}

}  // namespace

std::string RenderCsv(const v1::SweepExport& results) {
  const bool is_tuned = results.spec().has_tuning();
  const std::vector<std::string> preferred = GridNames(results.spec());
  const std::vector<std::string> axes =
      is_tuned ? AxisNames(results.runs(), preferred) : AxisNames(results.cells(), preferred);
  const std::set<std::string> metrics = MetricNames(results);
  const v1::Sweep& sweep = results.sweep();
  std::string csv = Header(axes, metrics, is_tuned);
  std::string design = DesignField(results.spec());
  const auto add_row = [&](const v1::Cell& cell, const v1::Run& run) {
    const bool is_summary = !cell.summaries().empty();
    std::vector<std::string> fields = {TextField(sweep.name()), run.id()};
    for (const std::string& value : ValuesOn(run.axes(), axes, "")) {
      fields.push_back(TextField(value));
    }
    fields.insert(
        fields.end(),
        {TextField(cell.family()), absl::StrCat(is_tuned ? run.parameters() : cell.parameters()),
         is_summary ? "" : absl::StrCat(run.seed()), EnumWords(run.state()),
         absl::StrCat(run.attempt_count()), TextField(sweep.metric()),
         run.has_value() ? FormatReal(run.value()) : SummaryField(cell, sweep.metric()),
         run.has_tokens_per_second() ? FormatReal(run.tokens_per_second())
                                     : SummaryField(cell, "tokens_per_second"),
         TextField(run.worker()), TextField(run.error())});
    if (is_tuned) {
      fields.insert(fields.end(),
                    {run.phase(), absl::StrCat(run.round()), absl::StrCat(run.trial())});
    }
    for (const std::string& name : metrics) {
      const auto found = run.metrics().find(name);
      fields.push_back(found == run.metrics().end() ? SummaryField(cell, name)
                                                    : FormatReal(found->second));
    }
    fields.insert(
        fields.end(),
        {StepField(run.last_step()), run.has_best_value() ? FormatReal(run.best_value()) : "",
         StepField(run.best_step()), ReplacedField(run), TextField(run.unlike()),
         EnumWords(results.spec().judging().goal()), absl::StrCat(sweep.look_count()),
         std::exchange(design, "")});
    csv.append(Record(fields));
  };

  std::map<int, std::vector<const v1::Run*>> runs;
  for (const v1::Run& run : results.runs()) runs[run.cell_index()].push_back(&run);
  for (const v1::Cell& cell : results.cells()) {
    for (const v1::Run* run : runs[cell.index()]) add_row(cell, *run);
    if (cell.summaries().empty()) continue;
    v1::Run stand_in;
    *stand_in.mutable_axes() = cell.axes();
    stand_in.set_state(v1::RUN_STATE_SUCCEEDED);
    add_row(cell, stand_in);
  }
  return csv;
}

}  // namespace fairsweep
