#include "tests/server/findings/study.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/planning/plan.h"
#include "common/planning/seeds.h"
#include "common/planning/values.h"
#include "server/report/report.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

v1::RunState StateOf(double value) {
  if (value == kFailed) return v1::RUN_STATE_FAILED;
  return value == kQueued ? v1::RUN_STATE_QUEUED : v1::RUN_STATE_SUCCEEDED;
}

// Each cell has seeds of its own, so that equal values do not make cells identical.
CellResults ResultsOf(const v1::Cell& cell, const Values& values) {
  CellResults results;
  for (int64_t seed = int64_t{100} * cell.index(); const double value : values) {
    results.Add(seed++, StateOf(value), value);
  }
  return results;
}

}  // namespace

Values Around(double mean, int seeds, double deviation) {
  if (seeds == 1) return {mean};
  const double step = mean * deviation / std::sqrt(seeds * (seeds + 1) / 12.0);
  Values values(seeds);
  for (int seed = 0; seed < seeds; ++seed) values[seed] = mean + step * (seed - (seeds - 1) / 2.0);
  return values;
}

Study::Study(const v1::SweepSpec& spec) {
  fairsweep::Plan plan = Must(PlanSweep(spec));
  evidence.spec = std::move(plan.spec);
  evidence.look_count = PlannedLookCount(evidence.spec);
  evidence.cells = std::move(plan.cells);
  comparisons = std::move(plan.comparisons);
  report.mutable_sweep()->set_id("7");
}

Study Study::Of(const std::vector<std::string>& architectures, std::string_view more) {
  v1::SweepSpec spec = Spec(absl::StrCat("{", more, "}"));
  if (std::ranges::count(spec.grid(), "budget", &v1::Axis::name) == 0) {
    (*spec.mutable_recipe()->mutable_fields())["budget"] = TextValue("16M");
  }
  for (const std::string& text : architectures) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(text, ':');
    v1::Architecture& architecture = *spec.add_architectures();
    architecture.set_name(parts.first);
    architecture.set_family(parts.second);
    auto& options = *architecture.mutable_options()->mutable_fields();
    options["layers"].set_number_value(spec.architectures_size());
    options["width"].set_number_value(16);
  }
  Study study(spec);
  study.minds_default_rate = false;
  for (v1::Cell& cell : study.evidence.cells) {
    cell.set_parameters(60'000);
    cell.set_full_precision_parameters(1'200);
  }
  return study;
}

std::string Study::NameOf(const v1::Cell& cell) const {
  std::vector<std::string> values;
  for (const std::string& axis : AxisNames(evidence.spec)) {
    if (const std::string* value = ValueOn(cell, axis)) values.push_back(*value);
  }
  return absl::StrJoin(values, " ");
}

v1::Cell& Study::operator[](std::string_view name) {
  for (v1::Cell& cell : evidence.cells) {
    if (NameOf(cell) == name) return cell;
  }
  throw std::invalid_argument(absl::StrCat("no cell is called ", name));
}

Findings Study::Minded(Findings findings) const {
  std::erase_if(findings, [&](const v1::Finding& finding) {
    return !minds_default_rate && finding.code() == "lr-untuned" &&
           absl::StrContains(finding.message(), "both at lr 3e-4");
  });
  return findings;
}

Findings Study::Plan() const {
  return Minded(DiagnosePlan(evidence.spec, evidence.cells, comparisons));
}

Findings Study::Diagnose(const std::function<Values(const v1::Cell&)>& values) {
  evidence.results.clear();
  report.clear_cells();
  for (const v1::Cell& cell : evidence.cells) {
    const CellResults& results = evidence.results.emplace_back(ResultsOf(cell, values(cell)));
    *report.add_cells() = results.Summarize(cell, evidence.spec.judging().alpha());
  }
  const std::vector<v1::Verdict> verdicts = Judge(evidence, comparisons);
  report.mutable_verdicts()->Assign(verdicts.begin(), verdicts.end());
  if (adjust) adjust(report);
  return Minded(DiagnoseResults(evidence, comparisons, report));
}

const Values& Study::Find(const std::map<std::string, Values>& values, const v1::Cell& cell) const {
  const auto found = values.find(NameOf(cell));
  return found != values.end() ? found->second : values.at(cell.axes().at(kArchitectureAxis));
}

Findings Study::Diagnose(const std::map<std::string, Values>& values) {
  return Diagnose([&](const v1::Cell& cell) { return Find(values, cell); });
}

void Study::SetMetric(const std::string& metric, const std::map<std::string, Values>& values) {
  std::vector<CellResults>& results = evidence.other_results[metric];
  results.clear();
  for (const v1::Cell& cell : evidence.cells) {
    results.push_back(ResultsOf(cell, Find(values, cell)));
  }
}

Findings Study::DiagnoseMeans(const std::map<std::string, double>& means) {
  std::map<std::string, Values> values;
  for (const auto& [name, mean] : means) values[name] = Around(mean);
  return Diagnose(values);
}

std::vector<std::string> Codes(const Findings& findings) {
  std::vector<std::string> codes;
  for (const v1::Finding& finding : findings) codes.push_back(finding.code());
  return codes;
}

v1::Finding Only(const Findings& findings, const std::string& code) {
  if (std::ranges::count(findings, code, &v1::Finding::code) != 1) {
    throw std::runtime_error(
        absl::StrCat("expected one ", code, " among: ", absl::StrJoin(Codes(findings), ", ")));
  }
  const v1::Finding& finding = *std::ranges::find(findings, code, &v1::Finding::code);
  EXPECT_FALSE(finding.cells().empty());
  EXPECT_FALSE(finding.remedy().empty());
  EXPECT_GT(finding.figures().size(), 1);
  return finding;
}

}  // namespace fairsweep
