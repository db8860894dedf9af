#include "server/store/steering.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/log/log.h"
#include "common/planning/cells.h"
#include "server/store/membership.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/store/transaction.h"
#include "server/verdicts/comparisons.h"
#include "server/verdicts/steering.h"

namespace fairsweep::store {
namespace {

constexpr Query kListSteeredSweeps{"list_steered_sweeps", R"sql(
  SELECT id, run_count, (SELECT count(*) FROM sweep_runs
                         WHERE state IN ('queued', 'running') AND sweep_id = sweeps.id)
  FROM sweeps WHERE steering AND NOT paused)sql"};
constexpr Query kLockSteeredSweep{"lock_steered_sweep", R"sql(
  SELECT FROM sweeps WHERE id = $1 AND steering FOR NO KEY UPDATE)sql"};
constexpr Query kSet{"set_steering", "UPDATE sweeps SET steering = $2 WHERE id = $1"};

bool HasOutstandingRuns(const Evidence& evidence) {
  return std::ranges::any_of(evidence.results, [](const CellResults& results) {
    const v1::RunCounts runs = results.Counts();
    return runs.queued() + runs.running() > 0;
  });
}

RunRequest AddRates(Transaction& tx, int64_t sweep_id, const Evidence& evidence,
                    std::span<const Axes> cells) {
  RunRequest none{.device = evidence.spec.scheduling().device()};
  if (cells.empty()) return none;
  const absl::StatusOr<Plan> plan =
      PlanMoreCells(evidence.spec, cells, static_cast<int>(evidence.cells.size()));
  if (plan.ok()) {
    AddCells(tx, sweep_id, *plan);
    return FirstRuns(*plan);
  }
  // The looks can then begin, and the report says which rates were left at an edge.
  LOG(WARNING) << "sweep " << sweep_id << " is bracketed no further: " << plan.status().message();
  v1::SweepSpec spec = evidence.spec;
  spec.set_bracket(false);
  SaveSpec(tx, sweep_id, spec);
  return none;
}

absl::StatusOr<Course> FindCourse(Transaction& tx, int64_t sweep_id, Evidence& evidence) {
  RETURN_IF_ERROR(CheckTrainable(tx, sweep_id));
  ASSIGN_OR_RETURN(const auto comparisons, PrepareComparisons(evidence));
  return Steer(evidence, comparisons);
}

// Returns whether it found anything to add.
bool TakeStep(Transaction& tx, int64_t sweep_id) {
  Evidence evidence = LoadEvidence(tx, sweep_id);
  const absl::StatusOr<Course> course = FindCourse(tx, sweep_id, evidence);
  LOG_IF(WARNING, !course.ok()) << "sweep " << sweep_id
                                << " grows no further: " << course.status().message();
  if (!course.ok() || course->empty()) {
    if (!course.ok() || !HasOutstandingRuns(evidence)) StopSteering(tx, sweep_id);
    return false;
  }
  const std::vector<nlohmann::json> configs = LoadConfigs(tx, sweep_id);
  RunRequest runs = AddRates(tx, sweep_id, evidence, course->new_cells);
  for (const auto& [cell, total] : course->seed_counts) {
    const int first = evidence.results[cell].size();
    std::vector<int64_t> seeds(total - first);
    std::iota(seeds.begin(), seeds.end(), first);
    runs.Add(cell, configs[cell], seeds, first);
  }
  JoinRuns(tx, sweep_id, runs);
  return true;
}

}  // namespace

std::map<int64_t, Headway> ListSteeredSweeps(Transaction& tx) {
  std::map<int64_t, Headway> sweeps;
  for (const auto row : tx.Run(kListSteeredSweeps)) {
    sweeps[row[0].as<int64_t>()] = {row[1].as<int>(), row[2].as<int>()};
  }
  return sweeps;
}

void SteerSweep(Transaction& tx, int64_t sweep_id) {
  if (tx.Run(kLockSteeredSweep, sweep_id).empty()) return;
  // Runs that another sweep has trained need no waiting for.
  while (TakeStep(tx, sweep_id)) {
  }
}

void StartSteering(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec) {
  if (IsSteered(spec)) tx.Run(kSet, sweep_id, true);
}

void StopSteering(Transaction& tx, int64_t sweep_id) { tx.Run(kSet, sweep_id, false); }

}  // namespace fairsweep::store
