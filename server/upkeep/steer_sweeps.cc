#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/log/log.h"
#include "common/planning/plan.h"
#include "common/planning/rounds.h"
#include "common/process/wait.h"
#include "common/rpc/protocol.h"
#include "server/steering/steering.h"
#include "server/store/database.h"
#include "server/store/membership.h"
#include "server/store/reuse.h"
#include "server/store/rounds.h"
#include "server/store/steering.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/upkeep/chores.h"
#include "server/verdicts/evidence.h"

namespace fairsweep::chores {
namespace {

// By the evidence that steering saw, since a run may have ended after that was read.
bool HasOutstandingRuns(const Evidence& evidence) {
  const auto is_busy = [](const CellResults& results) { return Outstanding(results.Counts()) > 0; };
  if (!IsTuned(evidence.spec)) return std::ranges::any_of(evidence.results, is_busy);
  return std::ranges::any_of(evidence.rounds | std::views::join, [&](const Round& round) {
    return Outstanding(round.CountTrials()) > 0 ||
           std::ranges::any_of(round.fresh | std::views::values, is_busy);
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

absl::Status MoveRounds(store::Transaction& tx, int64_t sweep_id, const Evidence& evidence,
                        const Actions& actions) {
  ASSIGN_OR_RETURN(store::RoundRuns planned, store::PlanRoundRuns(evidence, actions));
  store::StopTrials(tx, sweep_id, evidence.spec.tuning(), actions.stopped, planned.runs);
  if (planned.rows.empty()) return absl::OkStatus();
  if (store::TakesAnyResult(tx, sweep_id)) {
    planned.runs.reuse = v1::REUSE_ANY;
    store::FindReusable(tx, evidence.spec, {}, planned.runs);
  }
  store::SaveRoundRuns(tx, sweep_id, planned.rows);
  store::RejoinRuns(tx, sweep_id, planned.runs);
  return absl::OkStatus();
}

// Returns whether any of it could be done.
bool GrowGrid(store::Transaction& tx, int64_t sweep_id, const Evidence& evidence,
              const Actions& actions) {
  const std::vector<nlohmann::json> configs = store::LoadConfigs(tx, sweep_id);
  store::RunRequest runs = PlanCells(tx, sweep_id, evidence, actions.new_cells);
  for (const auto& [cell, total] : actions.seed_counts) {
    const int first = evidence.results[cell].size();
    std::vector<int64_t> seeds(total - first);
    std::iota(seeds.begin(), seeds.end(), first);
    runs.Add(cell, configs[cell], seeds, first);
  }
  store::JoinRuns(tx, sweep_id, runs);
  // Cells that cannot be planned end bracketing. Any other method would ask for them for ever.
  return runs.size() > 0 || evidence.spec.bracket();
}

// Returns whether it found anything to do. After an error the sweep can grow no further.
absl::StatusOr<bool> TakeStep(store::Transaction& tx, int64_t sweep_id) {
  RETURN_IF_ERROR(store::CheckTrainable(tx, sweep_id));
  Evidence evidence = store::LoadEvidence(tx, sweep_id);
  if (IsTuned(evidence.spec)) {
    store::AllowTimeToPlan(tx, std::ssize(evidence.cells) * MostRunsOfCell(evidence.spec.tuning()));
  }
  ASSIGN_OR_RETURN(const auto comparisons, PrepareComparisons(evidence));
  const Actions actions = Steer(evidence, comparisons);
  if (actions.empty()) {
    if (!HasOutstandingRuns(evidence)) store::SetSteered(tx, sweep_id, false);
    return false;
  }
  if (IsTuned(evidence.spec)) {
    RETURN_IF_ERROR(MoveRounds(tx, sweep_id, evidence, actions));
  } else if (!GrowGrid(tx, sweep_id, evidence, actions)) {
    return absl::InvalidArgumentError("the cells that it calls for cannot be planned");
  }
  return true;
}

}  // namespace

bool SteerSweep(store::Transaction& tx, int64_t sweep_id) {
  if (!store::LockSteeredSweep(tx, sweep_id)) return false;
  // Runs that another sweep has trained need no waiting for.
  for (bool has_acted = false;; has_acted = true) {
    const absl::StatusOr<bool> step = TakeStep(tx, sweep_id);
    if (!step.ok()) {
      LOG(WARNING) << "sweep " << sweep_id << " grows no further: " << step.status().message();
      store::SetSteered(tx, sweep_id, false);
    }
    if (!step.value_or(false)) return has_acted;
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
      const absl::StatusOr<bool> has_acted = database.Write(
          [&](store::Transaction& tx) -> absl::StatusOr<bool> { return SteerSweep(tx, id); });
      // A promotion can lead back to the same tally, and a failure is to be tried again.
      if (has_acted.value_or(true)) tally = {};
      LogUnlessOutage(has_acted.status());
    }
    steered_at = *std::move(sweeps);
    rest = stopwatch.Rest(kPeriod, absl::Seconds(30));
  }
}

}  // namespace fairsweep::chores
