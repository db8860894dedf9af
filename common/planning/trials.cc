#include "common/planning/trials.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/match.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/rounds.h"
#include "common/planning/run_config.h"
#include "common/planning/selector.h"
#include "common/settings/settings.h"

namespace fairsweep {
namespace {

// Null for a run that is too short to stop.
nlohmann::json RungsOf(int64_t steps, const std::string& metric) {
  // A report in the last tenth is a program's last word, and stopping it there would save nothing.
  const int64_t before = steps - std::max<int64_t>(1, steps / 10);
  const std::vector<int64_t> rungs{(steps + 8) / 9, (steps + 2) / 3};
  if (rungs.back() >= before) return nullptr;
  return {{"steps", rungs}, {"metric", metric}, {"before", before}};
}

// Takes from a cell that has one point's figures those that other points may not share.
void KeepWhatIsAlike(v1::Cell& cell, const ResolvedArchitecture& architecture, bool buys_flops) {
  bool has_one_shape = true;
  bool has_one_cost = true;
  for (const v1::Range& range : cell.ranges()) {
    if (IsAmong(range.name(), "budget batch context steps")) cell.clear_steps();
    if (range.name() == "budget") cell.clear_train_flops();
    if (architecture.is_command) continue;
    const bool is_option = FindSetting(range.name()) == nullptr;
    const bool changes_cost = is_option || IsAmong(range.name(), "context precision");
    has_one_cost &= !changes_cost;
    has_one_shape &= !is_option && !(changes_cost && architecture.bytes);
  }
  if (!has_one_cost) {
    cell.set_packed_bytes(architecture.bytes.value_or(0));
    cell.clear_flops_per_token();
    cell.clear_state_bytes();
    if (buys_flops) {
      cell.clear_steps();
    } else {
      cell.clear_train_flops();
    }
  }
  if (has_one_shape) return;
  // Defaults and solved sizes follow the options that are tuned.
  auto& options = *cell.mutable_options()->mutable_fields();
  for (const auto& [name, value] : SortedFields(cell.options())) {
    if (!architecture.source->options().fields().contains(name)) options.erase(name);
  }
  cell.clear_solved();
  cell.clear_embedding_parameters();
  cell.set_parameters(architecture.parameters.value_or(0));
  if (!architecture.parameters) cell.clear_full_precision_parameters();
}

}  // namespace

std::optional<int64_t> Configuration::StepOf(int rung) const {
  if (rung == kLastStep || !trial_config.contains("rungs")) return std::nullopt;
  return trial_config["rungs"]["steps"][rung].get<int64_t>();
}

absl::StatusOr<TrialPlanner> TrialPlanner::For(const v1::SweepSpec& spec) {
  std::vector<std::string> notes;
  ASSIGN_OR_RETURN(auto architectures, ResolveArchitectures(spec, notes));
  ASSIGN_OR_RETURN(Grid grid, Grid::Read(spec, notes));
  return TrialPlanner(spec, std::move(architectures), std::move(grid));
}

TrialPlanner::TrialPlanner(const v1::SweepSpec& spec,
                           std::vector<ResolvedArchitecture> architectures, Grid grid)
    : spec_(&spec), architectures_(std::move(architectures)), grid_(std::move(grid)) {
  for (size_t position = 0; const ResolvedArchitecture& one : architectures_) {
    positions_[{one.name, one.tiers.empty() ? "" : one.tiers.begin()->second}] = position++;
  }
}

const ResolvedArchitecture& TrialPlanner::ArchitectureOf(const v1::Cell& cell) const {
  const std::string& name = cell.axes().at(kArchitectureAxis);
  if (positions_.contains({name, ""})) return architectures_[positions_.at({name, ""})];
  const std::string* tier = ValueOn(cell, kParametersAxis);
  return architectures_[positions_.at(
      {name, tier == nullptr ? cell.axes().at(kBytesAxis) : *tier})];
}

absl::StatusOr<Configuration> TrialPlanner::Plan(const v1::Cell& cell,
                                                 std::span<const double> point) const {
  const ResolvedArchitecture& architecture = ArchitectureOf(cell);
  std::map<std::string, Value> settings;
  std::map<std::string, Value> options;
  for (size_t i = 0; const v1::Range& range : cell.ranges()) {
    const bool is_setting = architecture.is_command || FindSetting(range.name()) != nullptr;
    (is_setting ? settings : options)[range.name()] = ValueOf(range, point[i++]);
  }
  ASSIGN_OR_RETURN(const Point whole, grid_.PointAt({cell.axes().begin(), cell.axes().end()},
                                                    architecture.is_command, settings));
  ASSIGN_OR_RETURN(Blueprint blueprint, DrawAt(architecture, *spec_, whole, options));
  ASSIGN_OR_RETURN(blueprint, CompleteBlueprint(architecture, std::move(blueprint), *spec_, whole));
  Configuration made{.cell = std::move(blueprint.cell), .config = std::move(blueprint.config)};
  const v1::Tuning& tuning = spec_->tuning();
  if (tuning.has_steps()) made.config["recipe"].emplace("steps", tuning.steps());
  made.cell.set_steps(StepsOf(made.config));
  made.trial_config = made.config;
  // The trainer's scores at the rungs would miss the rate of a second stage, be on unlike parts of
  // the data under unlike budgets, and pass for a best point that no fresh seed can have.
  const bool would_mislead =
      !architecture.is_command && (settings.contains("stage2_lr") || settings.contains("budget") ||
                                   spec_->judging().result() == v1::RESULT_POINT_BEST);
  if (!tuning.halving() || would_mislead) return made;
  const nlohmann::json rungs = RungsOf(made.cell.steps(), spec_->judging().metric());
  if (!rungs.is_null()) made.trial_config["rungs"] = rungs;
  return made;
}

absl::StatusOr<Configuration> TrialPlanner::FindAny(const v1::Cell& cell) const {
  constexpr int kTries = 200;
  absl::Status first_error;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    TunedPoint point;
    for (const v1::Range& range : cell.ranges()) {
      // From the middle, in strides that never line up.
      const double stride = std::cbrt(2.0 + static_cast<double>(point.size()) * std::numbers::pi);
      point.push_back(NumberAt(range, std::fmod(0.5 + attempt * stride, 1)));
    }
    absl::StatusOr<Configuration> made = Plan(cell, point);
    if (made.ok() || point.empty()) return made;
    first_error.Update(made.status());
  }
  return first_error;
}

absl::StatusOr<nlohmann::json> TrialPlanner::Sketch(v1::Cell& cell) const {
  const ResolvedArchitecture& architecture = ArchitectureOf(cell);
  const Axes axes(cell.axes().begin(), cell.axes().end());
  const Ranges ranges = RangesOf(*spec_, *architecture.source);
  for (const v1::Range& range : ranges) {
    bool applies = !architecture.is_command && FindSetting(range.name()) == nullptr;
    for (const double number : applies ? std::vector<double>() : ExtremesOf(range)) {
      const std::map<std::string, Value> one{{range.name(), ValueOf(range, number)}};
      ASSIGN_OR_RETURN(const Point point,
                       Located(PathOfRange(*architecture.source, range.name()),
                               grid_.PointAt(axes, architecture.is_command, one)));
      // It may apply at some of the values that are tuned beside it.
      const Setting* setting = FindSetting(range.name());
      applies =
          point.contains(range.name()) || HasRange(ranges, std::string(setting->only_if->setting));
    }
    if (applies) *cell.add_ranges() = range;
  }
  ASSIGN_OR_RETURN(Configuration any, FindAny(cell));
  cell.MergeFrom(any.cell);
  cell.set_halved(any.trial_config.contains("rungs"));
  const auto shared = spec_->recipe().fields().find("budget");
  const std::string budget = axes.contains("budget") ? axes.at("budget") : "";
  KeepWhatIsAlike(
      cell, architecture,
      absl::StrContainsIgnoreCase(
          shared == spec_->recipe().fields().end() ? budget : shared->second.string_value(),
          "flop"));
  return std::move(any.config);
}

}  // namespace fairsweep
