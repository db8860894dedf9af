#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

inline constexpr int64_t kMaxRunsPerSweep = 1'000'000;
inline constexpr int64_t kMaxCellsPerSweep = 100'000;

// A spec, checked and expanded.
struct Plan {
  // The spec with the judging's defaults filled in, its seeds as a list or a range, and the rates
  // that are tuned by default.
  v1::SweepSpec spec;
  // Those that every cell starts with. None if it is tuned.
  std::vector<int64_t> seeds;
  std::vector<v1::Cell> cells;
  // For each cell, all that decides a result except the seed.
  std::vector<nlohmann::json> configs;
  // One for each verdict.
  std::vector<Comparison> comparisons;
  // What was harmless but probably not meant.
  std::vector<std::string> notes;
};

// A pure function: the client calls it to refuse bad input early, and the server again. Every
// error is a SpecError.
absl::StatusOr<Plan> PlanSweep(const v1::SweepSpec& spec);

// The most seeds that a cell can come to, and the most runs that all of them can.
int64_t MostSeeds(const Plan& plan);
int64_t MaxRunCount(const Plan& plan);

// Checks a sweep's name, and that its lists of selectors are within their limits. Errors are
// SpecErrors.
absl::Status CheckNameAndSelectors(const v1::SweepSpec& spec);

// Fills in the cells and configs of a plan whose spec is resolved and whose seeds are set: each
// architecture at each point of the grid, less what is excluded. Errors are SpecErrors.
absl::Status ExpandCells(Plan& plan);

// Plans cells of a stored sweep at points that its grid lacks. The plan has the `wanted` cells and
// their configs, numbered from `first_index`, and the seeds that they start with. It fails if that
// would take the sweep over a limit.
absl::StatusOr<Plan> PlanMoreCells(v1::SweepSpec spec, std::span<const Axes> wanted,
                                   int first_index);

// Checks results from elsewhere, and gives the plan that they fill. Its configs are empty objects,
// and it has no seeds. Every error is InvalidArgument; one in the spec is a SpecError.
absl::StatusOr<Plan> PlanImport(const v1::ImportResultsRequest& request);

}  // namespace fairsweep
