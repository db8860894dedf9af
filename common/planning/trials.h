#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/architecture.h"
#include "common/planning/grid.h"
#include "common/planning/ranges.h"
#include "nlohmann/json.hpp"

namespace fairsweep {

// A tuned cell at one point of its ranges.
struct Configuration {
  // With its counts, options and steps.
  v1::Cell cell;
  // For a fresh seed. It is that of a cell with these values written out.
  nlohmann::json config;
  // For a trial. It adds `rungs`, if it has any: their `steps`, the `metric` that ranks it there,
  // and the step that a report must come `before` in order to stop it.
  nlohmann::json trial_config;

  // Unset for kLastStep, or if it has no rungs.
  std::optional<int64_t> StepOf(int rung) const;
};

// Makes the configurations of a tuned sweep. Every error is a SpecError.
class TrialPlanner {
 public:
  // The spec is resolved, and outlives it.
  static absl::StatusOr<TrialPlanner> For(const v1::SweepSpec& spec);

  // `cell` needs its axes and ranges. It fails where the values do not go together, as a width that
  // the heads do not divide.
  absl::StatusOr<Configuration> Plan(const v1::Cell& cell, std::span<const double> point) const;

  // Completes a cell that has its axes, with its ranges and with what all its trials have alike.
  // Returns the config of some point.
  absl::StatusOr<nlohmann::json> Sketch(v1::Cell& cell) const;

 private:
  TrialPlanner(const v1::SweepSpec& spec, std::vector<ResolvedArchitecture> architectures,
               Grid grid);

  const ResolvedArchitecture& ArchitectureOf(const v1::Cell& cell) const;
  absl::StatusOr<Configuration> FindAny(const v1::Cell& cell) const;

  const v1::SweepSpec* spec_;
  std::vector<ResolvedArchitecture> architectures_;
  // Their positions, by name and tier.
  std::map<std::pair<std::string, std::string>, size_t> positions_;
  Grid grid_;
};

}  // namespace fairsweep
