#include <algorithm>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/log/log.h"
#include "common/planning/plan.h"
#include "common/process/wait.h"
#include "common/rpc/protocol.h"
#include "server/steering/steering.h"
#include "server/store/database.h"
#include "server/store/membership.h"
#include "server/store/steering.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/upkeep/chores.h"
#include "server/verdicts/evidence.h"

namespace fairsweep::chores {
namespace {

bool HasOutstandingRuns(const Evidence& evidence) {
  return std::ranges::any_of(evidence.results, [](const CellResults& results) {
    const v1::RunCounts runs = results.Counts();
    return Outstanding(runs) > 0;
  });
}

store::RunRequest PlanCells(store::Transaction& tx, int64_t sweep_id, const Evidence& evidence,
                            std::span<const Axes> cells) {
  store::RunRequest none{.device = evidence.spec.scheduling().device()};
  if (cells.empty()) return none;
  const absl::StatusOr<Plan> plan =
      PlanMoreCells(evidence.spec, cells, static_cast<int>(evidence.cells.size()));
  if (plan.ok()) {
    store::AddCells(tx, sweep_id, *plan);
    return store::FirstRuns(*plan);
  }
  // The looks can then begin, and the report says which rates were left at an edge.
  LOG(WARNING) << "sweep " << sweep_id << " is bracketed no further: " << plan.status().message();
  v1::SweepSpec spec = evidence.spec;
  spec.set_bracket(false);
  store::SaveSpec(tx, sweep_id, spec);
  return none;
}

absl::StatusOr<Actions> DecideActions(store::Transaction& tx, int64_t sweep_id,
                                      Evidence& evidence) {
  RETURN_IF_ERROR(store::CheckTrainable(tx, sweep_id));
  ASSIGN_OR_RETURN(const auto comparisons, PrepareComparisons(evidence));
  return Steer(evidence, comparisons);
}

// Returns whether it found anything to add.
bool TakeStep(store::Transaction& tx, int64_t sweep_id) {
  Evidence evidence = store::LoadEvidence(tx, sweep_id);
  const absl::StatusOr<Actions> actions = DecideActions(tx, sweep_id, evidence);
  LOG_IF(WARNING, !actions.ok()) << "sweep " << sweep_id
                                 << " grows no further: " << actions.status().message();
  if (!actions.ok() || actions->empty()) {
    if (!actions.ok() || !HasOutstandingRuns(evidence)) store::SetSteered(tx, sweep_id, false);
    return false;
  }
  const std::vector<nlohmann::json> configs = store::LoadConfigs(tx, sweep_id);
  store::RunRequest runs = PlanCells(tx, sweep_id, evidence, actions->new_cells);
  for (const auto& [cell, total] : actions->seed_counts) {
    const int first = evidence.results[cell].size();
    std::vector<int64_t> seeds(total - first);
    std::iota(seeds.begin(), seeds.end(), first);
    runs.Add(cell, configs[cell], seeds, first);
  }
  store::JoinRuns(tx, sweep_id, runs);
  // Cells that cannot be planned end bracketing. Any other method would ask for them for ever.
  const bool goes_on = runs.size() > 0 || evidence.spec.bracket();
  if (!goes_on) store::SetSteered(tx, sweep_id, false);
  return goes_on;
}

}  // namespace

void SteerSweep(store::Transaction& tx, int64_t sweep_id) {
  if (!store::LockSteeredSweep(tx, sweep_id)) return;
  // Runs that another sweep has trained need no waiting for.
  while (TakeStep(tx, sweep_id)) {
  }
}

void SteerSweeps(const std::stop_token& stop, store::Database& database) {
  constexpr absl::Duration kPeriod = absl::Milliseconds(200);
  using Tallies = std::map<int64_t, store::Tally>;
  Tallies steered_at;
  absl::Duration rest = kPeriod;
  while (SleepFor(rest, stop)) {
    const store::Stopwatch stopwatch;
    auto sweeps = database.Read([](store::Transaction& tx) -> absl::StatusOr<Tallies> {
      return store::ListSteeredSweeps(tx);
    });
    LogUnlessOutage(sweeps.status());
    if (!sweeps.ok()) continue;
    for (auto& [id, tally] : *sweeps) {
      if (tally.outstanding_runs > 0 && steered_at[id] == tally) continue;
      const absl::Status done = database.Write([&](store::Transaction& tx) {
        SteerSweep(tx, id);
        return absl::OkStatus();
      });
      if (!done.ok()) tally = {};  // So that it is tried again.
      LogUnlessOutage(done);
    }
    steered_at = *std::move(sweeps);
    rest = stopwatch.Rest(kPeriod, absl::Seconds(30));
  }
}

}  // namespace fairsweep::chores
