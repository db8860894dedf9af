#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/across.h"
#include "common/planning/comparison.h"
#include "common/planning/goals.h"
#include "common/planning/judging.h"
#include "common/planning/plan.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxLabelBytes = 1024;
constexpr int kMaxLookCount = 1'000'000;

absl::Status CheckText(std::string_view what, std::string_view text, size_t max_bytes) {
  if (!text.empty() && text.size() <= max_bytes && IsPrintable(text)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      what, " ", Quote(text), " must be one line of text, of 1 to ", max_bytes, " bytes"));
}

// Parts that are only kept must still be fit to store as JSON.
absl::Status CheckStorable(std::string_view what, const google::protobuf::Message& message) {
  std::string json;
  if (google::protobuf::util::MessageToJsonString(message, &json).ok() &&
      !absl::StrContains(absl::StrReplaceAll(json, {{"\\\\", ""}}), "\\u0000")) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(what, " holds a NUL character, an empty value or a number that is not finite"));
}

absl::Status CheckSummaries(const v1::Cell& cell) {
  for (const auto& [metric, summary] : cell.summaries()) {
    RETURN_IF_ERROR(CheckText("the metric", metric, kMaxMetricNameBytes));
    if (summary.n() < 1 || summary.n() > kMaxRunsPerSweep || !IsOrdinary(summary.mean()) ||
        !IsOrdinary(summary.sd()) || summary.sd() < 0) {
      return absl::InvalidArgumentError(
          "a summary needs a count from 1 to a million, a finite mean, and a deviation of 0 or "
          "more");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckCell(const v1::Cell& cell, const std::set<std::string>& axis_names) {
  if (!cell.axes().contains(kArchitectureAxis)) {
    return absl::InvalidArgumentError("a cell has no architecture");
  }
  for (const auto& [axis, value] : cell.axes()) {
    if (!axis_names.contains(axis)) {
      return absl::InvalidArgumentError(absl::StrCat("the grid has no axis ", Quote(axis)));
    }
    RETURN_IF_ERROR(CheckText(absl::StrCat("the ", axis), value, kMaxLabelBytes));
  }
  if (std::min({cell.parameters(), cell.full_precision_parameters(), cell.embedding_parameters(),
                cell.frozen_parameters(), cell.steps(), cell.packed_bytes(), cell.state_bytes()}) <
          0 ||
      !IsOrdinary(cell.flops_per_token()) || !IsOrdinary(cell.train_flops())) {
    return absl::InvalidArgumentError("a cell's counts cannot be negative");
  }
  for (const v1::Range& range : cell.ranges()) {
    RETURN_IF_ERROR(CheckText("the key", range.name(), kMaxLabelBytes));
    RETURN_IF_ERROR(CheckRange(range, {"tune", range.name()}));
  }
  RETURN_IF_ERROR(CheckSummaries(cell));
  RETURN_IF_ERROR(CheckStorable("a cell", cell));
  if (cell.family().empty()) return absl::OkStatus();
  return CheckText("the family", cell.family(), kMaxLabelBytes);
}

absl::StatusOr<std::vector<v1::Cell>> ReadCells(const v1::ImportResultsRequest& request) {
  if (request.cells().empty() || request.cells_size() > kMaxCellsPerSweep) {
    return absl::InvalidArgumentError(absl::StrCat("a sweep has from 1 to ", kMaxCellsPerSweep,
                                                   " cells, not ", request.cells_size()));
  }
  std::set<std::string> axis_names;
  for (const std::string& name : AxisNames(request.spec())) {
    RETURN_IF_ERROR(CheckText("the axis", name, kMaxLabelBytes));
    if (name == kFamilyAxis || !axis_names.insert(name).second) {
      return absl::InvalidArgumentError(absl::StrCat("the name ", Quote(name), " is taken"));
    }
  }
  std::vector<v1::Cell> cells(request.cells().begin(), request.cells().end());
  std::set<Axes> seen;
  for (int index = 0; v1::Cell& cell : cells) {
    RETURN_IF_ERROR(CheckCell(cell, axis_names));
    if (!seen.emplace(cell.axes().begin(), cell.axes().end()).second) {
      return absl::InvalidArgumentError(absl::StrCat("cell ", index, " repeats an earlier one"));
    }
    cell.set_index(index++);
  }
  return cells;
}

absl::Status CheckRun(const v1::Run& run) {
  if (run.state() == v1::RUN_STATE_UNSPECIFIED || !v1::RunState_IsValid(run.state())) {
    return absl::InvalidArgumentError("a run has no known state");
  }
  if (run.state() == v1::RUN_STATE_SUCCEEDED && !(run.has_value() && std::isfinite(run.value()))) {
    return absl::InvalidArgumentError("a run that succeeded needs a finite value");
  }
  if (run.last_step() < 0 || run.best_step() < 0) {
    return absl::InvalidArgumentError("a run's steps cannot be negative");
  }
  RETURN_IF_ERROR(CheckStorable("a replaced result", run.replaced()));
  for (const auto& [name, value] : run.metrics()) {
    RETURN_IF_ERROR(CheckText("the metric", name, kMaxMetricNameBytes));
  }
  if (run.hardware().device_kind().empty()) return absl::OkStatus();
  return CheckText("the device", run.hardware().device_kind(), kMaxLabelBytes);
}

// Follows one cell's runs through its rounds.
struct RoundOrder {
  absl::Status Check(const v1::Run& run, const v1::Cell& cell, const v1::Tuning& tuning) {
    const bool is_fresh = run.phase() == kConfirmingPhase;
    if (run.round() == round + 1 && !is_fresh) *this = {.round = run.round()};
    const bool is_next = is_fresh
                             ? trials.contains(run.trial()) && (pick == 0 || pick == run.trial()) &&
                                   seeds.insert(run.seed()).second
                             : run.phase() == kTuningPhase && pick == 0 &&
                                   run.trial() > (trials.empty() ? 0 : *trials.rbegin());
    if (run.round() != round || round < 1 || round > tuning.rounds().max() || !is_next) {
      return absl::InvalidArgumentError(
          "a tuned cell's runs must come round by round, each with its trials in order and then "
          "the fresh seeds of one of them");
    }
    trials.insert(run.trial());
    if (is_fresh) pick = run.trial();
    const auto& values = run.rung_values();
    if (values.size() > kLastStep ||
        ((values.empty() || is_fresh) && run.state() == v1::RUN_STATE_PRUNED) ||
        !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
      return absl::InvalidArgumentError(
          "a run has up to two finite rung_values, and only a trial with one can be pruned");
    }
    return PointOf(cell.ranges(), {run.axes().begin(), run.axes().end()}).status();
  }

  int round = 0;
  std::set<int> trials;
  int pick = 0;
  std::set<int64_t> seeds;
};

absl::Status CheckRuns(const v1::ImportResultsRequest& request, const v1::SweepSpec& spec) {
  RETURN_IF_ERROR(CheckRunCount(request.runs_size()));
  std::vector<std::set<int64_t>> seeds(request.cells_size());
  std::vector<RoundOrder> orders(request.cells_size());
  for (const v1::Run& run : request.runs()) {
    if (run.cell_index() < 0 || run.cell_index() >= request.cells_size()) {
      return absl::InvalidArgumentError(absl::StrCat("there is no cell ", run.cell_index()));
    }
    const bool is_new = seeds[run.cell_index()].insert(run.seed()).second;
    if (IsTuned(spec)) {
      RETURN_IF_ERROR(
          orders[run.cell_index()].Check(run, request.cells(run.cell_index()), spec.tuning()));
    } else if (!run.phase().empty() || run.state() == v1::RUN_STATE_PRUNED) {
      return absl::InvalidArgumentError("a run is of a round, but the spec has no `tuning`");
    } else if (!is_new) {
      return absl::InvalidArgumentError(
          absl::StrCat("cell ", run.cell_index(), " has seed ", run.seed(), " twice"));
    }
    RETURN_IF_ERROR(CheckRun(run));
  }
  for (int index = 0; const v1::Cell& cell : request.cells()) {
    const bool is_summary = !cell.summaries().empty();
    if (seeds[index].empty() != is_summary) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cell ", index, is_summary ? " has both runs and a summary" : " has no run"));
    }
    if (is_summary && !LooksOf(spec).empty()) {
      return absl::InvalidArgumentError("the looks at a range of seeds need each seed's result");
    }
    ++index;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> PlanImport(const v1::ImportResultsRequest& request) {
  const v1::SweepSpec& spec = request.spec();
  RETURN_IF_ERROR(CheckNameAndSelectors(spec));
  RETURN_IF_ERROR(CheckStorable("the spec", spec));
  Plan plan{.spec = spec};
  ASSIGN_OR_RETURN(*plan.spec.mutable_judging(), ResolveRule(spec.judging()));
  plan.spec.mutable_scheduling()->Clear();
  plan.spec.mutable_scheduling()->set_device("any");
  if (spec.seeds().has_range()) RETURN_IF_ERROR(ResolveSeeds(spec.seeds(), plan.notes).status());
  if (IsTuned(spec)) {
    RETURN_IF_ERROR(CheckKeysBesideTune(plan.spec));
    ASSIGN_OR_RETURN(*plan.spec.mutable_tuning(), ResolveRounds(spec.tuning()));
  }
  if (request.look_count() != 0 && (request.look_count() < PlannedLookCount(plan.spec) ||
                                    request.look_count() > kMaxLookCount)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "look_count must be from ", PlannedLookCount(plan.spec), " to ", kMaxLookCount));
  }
  ASSIGN_OR_RETURN(plan.cells, ReadCells(request));
  RETURN_IF_ERROR(CheckRuns(request, plan.spec));
  plan.configs.assign(plan.cells.size(), nlohmann::json::object());
  ASSIGN_OR_RETURN(plan.comparisons, ResolveClaims(plan.spec, plan.cells, plan.notes));
  // The signed-rank test of single results can do without a scale.
  std::set<int> cells_with_runs;
  for (const v1::Run& run : request.runs()) cells_with_runs.insert(run.cell_index());
  if (std::ssize(cells_with_runs) < request.runs_size() || plan.spec.judging().has_scale()) {
    RETURN_IF_ERROR(CheckScales(plan.spec.judging(), plan.comparisons));
  }
  return plan;
}

}  // namespace fairsweep
