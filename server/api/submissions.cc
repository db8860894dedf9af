#include <algorithm>
#include <span>
#include <vector>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/rounds.h"
#include "common/planning/seeds.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/private_copy.h"
#include "server/api/checks.h"
#include "server/api/sweep_calls.h"
#include "server/findings/findings.h"
#include "server/steering/steering.h"
#include "server/store/membership.h"
#include "server/store/requests.h"
#include "server/store/reuse.h"
#include "server/store/rounds.h"
#include "server/store/steering.h"
#include "server/store/summaries.h"
#include "server/store/sweeps.h"
#include "server/store/tokens.h"
#include "server/upkeep/chores.h"
#include "server/verdicts/paired_rounds.h"

namespace fairsweep::api {
namespace {

using store::Transaction;

// Puts what both say of a plan into the reply of PlanSweep or CreateSweep.
template <typename Response>
void Describe(const Plan& plan, const store::RunRequest& runs, Response& response) {
  response.set_run_count(runs.size());
  response.mutable_notes()->Assign(plan.notes.begin(), plan.notes.end());
  const std::vector<v1::Finding> findings = DiagnosePlan(plan.spec, plan.cells, plan.comparisons);
  response.mutable_findings()->Assign(findings.begin(), findings.end());
}

// Returns the looks that the plan must pay for, with a note if they are more than its own.
template <typename Response>
int NoteLooks(Transaction& tx, const Plan& plan, const store::RunRequest& runs,
              Response& response) {
  const int looks = store::CountLooks(tx, plan.spec, runs);
  if (looks > PlannedLookCount(plan.spec)) {
    response.add_notes(absl::StrCat("an earlier sweep of this name was judged on fewer of these ",
                                    ReplicateOf(plan.spec), "s, so the verdicts pay for ", looks,
                                    " looks"));
  }
  return looks;
}

absl::Status CheckLocal(const v1::LocalSurroundings& local) {
  if (local.key().empty() ? local.has_surroundings() : !PrivateCopy::IsKey(local.key())) {
    return absl::InvalidArgumentError("local surroundings need a key of 32 hexadecimal digits");
  }
  return CheckSurroundings(local.surroundings());
}

// The first runs of the sweep that PlanSweep or CreateSweep asks for.
template <typename Request>
absl::StatusOr<store::RoundRuns> RequestedRuns(const Plan& plan, const Request& request) {
  if (!v1::Reuse_IsValid(request.reuse())) return absl::InvalidArgumentError("unknown reuse");
  RETURN_IF_ERROR(CheckLocal(request.local()));
  store::RoundRuns first{.runs = store::FirstRuns(plan)};
  if (IsTuned(plan.spec)) {
    Evidence none{.spec = plan.spec,
                  .cells = plan.cells,
                  .rounds = std::vector<std::vector<Round>>(plan.cells.size())};
    ScoreRounds(none);
    ASSIGN_OR_RETURN(first, store::PlanRoundRuns(none, Steer(none, plan.comparisons)));
  }
  first.runs.reuse = request.reuse();
  return first;
}

template <typename Response>
void NoteReusable(const store::Reusable& reusable, Response& response) {
  response.set_reused_run_count(reusable.count);
  response.mutable_notes()->Add(reusable.notes.begin(), reusable.notes.end());
}

// Runs `body` in a transaction, once per request_id.
template <typename Request, typename Response, typename Body>
absl::Status Once(store::Database& database, const Request& request, Response& response,
                  const Body& body) {
  RETURN_IF_ERROR(CheckId("request_id", request.request_id()));
  return database.Write([&](Transaction& tx) {
    return store::MutateOnce(tx, request.request_id(), request, response, [&] { return body(tx); });
  });
}

// Locks the request's sweep, calls `change` with its id, and puts the changed sweep in the reply.
template <typename Request, typename Response, typename Change>
absl::Status ChangeSweep(store::Database& database, const Request& request, Response& response,
                         const Change& change) {
  return Once(database, request, response, [&](Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::LockSweep(tx, request.sweep()));
    RETURN_IF_ERROR(change(tx, id));
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    return absl::OkStatus();
  });
}

// Stores the spec of a sweep that is being extended, at the price of a look.
absl::Status Reopen(Transaction& tx, int64_t id, const v1::SweepSpec& spec,
                    const v1::LocalSurroundings& local) {
  RETURN_IF_ERROR(CheckLocal(local));
  RETURN_IF_ERROR(store::Repin(tx, id, local));
  store::Restart(tx, id);
  store::SaveSpec(tx, id, spec);
  store::AddLook(tx, id);
  store::SetSteered(tx, id, IsSteered(spec));
  return absl::OkStatus();
}

absl::Status AddRounds(Transaction& tx, int64_t id, v1::SweepSpec spec,
                       const v1::ExtendSweepRequest& request, v1::ExtendSweepResponse& response) {
  if (request.seed_count() != 0) {
    return absl::InvalidArgumentError(
        "a tuned sweep is judged on rounds, not seeds; give --rounds");
  }
  const Evidence evidence = store::LoadEvidence(tx, id);
  const int total = request.round_count();
  RETURN_IF_ERROR(ExtendRounds(*spec.mutable_tuning(), total, std::ssize(evidence.cells)));
  const auto has_enough = [&](const auto& rounds) { return std::ssize(rounds) >= total; };
  if (std::ranges::all_of(evidence.rounds, has_enough)) return absl::OkStatus();
  const v1::RunCounts before = store::LoadSweep(tx, id).run_counts();
  RETURN_IF_ERROR(Reopen(tx, id, spec, request.local()));
  chores::SteerSweep(tx, id);
  const v1::RunCounts after = store::LoadSweep(tx, id).run_counts();
  const int added = after.total() - before.total();
  response.set_added_run_count(added);
  response.set_reused_run_count(
      std::clamp(added - Outstanding(after) + Outstanding(before), 0, added));
  return absl::OkStatus();
}

auto SettingPaused(bool paused) {
  return [paused](Transaction& tx, int64_t id) {
    store::SetPaused(tx, id, paused);
    return absl::OkStatus();
  };
}

}  // namespace

absl::Status PlanSweep(store::Database& database, const v1::PlanSweepRequest& request,
                       v1::PlanSweepResponse& response) {
  ASSIGN_OR_RETURN(const Plan plan, fairsweep::PlanSweep(request.spec()));
  ASSIGN_OR_RETURN(const store::RoundRuns first, RequestedRuns(plan, request));
  const store::RunRequest& runs = first.runs;
  Describe(plan, runs, response);
  response.mutable_cells()->Assign(plan.cells.begin(), plan.cells.end());
  response.mutable_seeds()->Assign(plan.seeds.begin(), plan.seeds.end());
  response.set_max_run_count(static_cast<int>(MaxRunCount(plan)));
  if (IsTuned(plan.spec)) {
    *response.mutable_tuning() = plan.spec.tuning();
    *response.mutable_cost() = CostOfSweep(plan.spec.tuning(), plan.cells, plan.configs);
  }
  response.set_verdict_count(static_cast<int>(plan.comparisons.size()));
  return database.Read([&](Transaction& tx) {
    store::RunRequest taken = runs;
    NoteReusable(store::FindReusable(tx, plan.spec, request.local().surroundings(), taken),
                 response);
    NoteLooks(tx, plan, taken, response);
    return absl::OkStatus();
  });
}

absl::Status CreateSweep(store::Database& database, const v1::CreateSweepRequest& request,
                         v1::CreateSweepResponse& response) {
  ASSIGN_OR_RETURN(const Plan plan, fairsweep::PlanSweep(request.spec()));
  ASSIGN_OR_RETURN(const store::RoundRuns first, RequestedRuns(plan, request));
  const store::RunRequest& runs = first.runs;
  // With no connection held, and once however often the transaction is tried.
  v1::CreateSweepResponse described;
  Describe(plan, runs, described);
  return Once(database, request, response, [&](Transaction& tx) -> absl::Status {
    response = described;
    store::RunRequest taken = runs;
    const store::Reusable reusable =
        store::FindReusable(tx, plan.spec, request.local().surroundings(), taken);
    NoteReusable(reusable, response);
    const int64_t id = store::InsertSweep(tx, plan, NoteLooks(tx, plan, taken, response));
    RETURN_IF_ERROR(store::HoldInputs(tx, id, plan.spec));
    store::SetReuse(tx, id, request.reuse(), request.local().key());
    store::SaveItems(tx, plan.spec.name(), request.local().surroundings());
    reusable.pins.Save(tx, id);
    store::SaveRoundRuns(tx, id, first.rows);
    store::JoinRuns(tx, id, taken);
    store::SetSteered(tx, id, IsSteered(plan.spec));
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    return absl::OkStatus();
  });
}

absl::Status ImportResults(store::Database& database, const v1::ImportResultsRequest& request,
                           v1::ImportResultsResponse& response) {
  ASSIGN_OR_RETURN(const Plan plan, PlanImport(request));
  return Once(database, request, response, [&](Transaction& tx) {
    *response.mutable_sweep() = store::LoadSweep(tx, store::InsertImport(tx, plan, request));
    response.mutable_notes()->Assign(plan.notes.begin(), plan.notes.end());
    return absl::OkStatus();
  });
}

absl::Status ExtendSweep(store::Database& database, const v1::ExtendSweepRequest& request,
                         v1::ExtendSweepResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    RETURN_IF_ERROR(store::CheckTrainable(tx, id));
    v1::SweepSpec spec = store::LoadSpec(tx, id);
    if (IsTuned(spec)) return AddRounds(tx, id, std::move(spec), request, response);
    if (request.round_count() != 0) {
      return absl::InvalidArgumentError("this sweep has no `tune`, and so no rounds; give --seeds");
    }
    const std::vector<int> seed_counts = store::CountSeeds(tx, id);
    ASSIGN_OR_RETURN(
        const std::vector<int64_t> seeds,
        ExtendSeeds(*spec.mutable_seeds(), request.seed_count(), std::ssize(seed_counts)));
    const auto configs = store::LoadConfigs(tx, id);
    store::RunRequest runs{.device = spec.scheduling().device()};
    for (int cell = 0; cell < std::ssize(seed_counts); ++cell) {
      const int had = std::min(seed_counts[cell], request.seed_count());
      runs.Add(cell, configs[cell], std::span(seeds).subspan(had), had);
    }
    if (runs.size() == 0) return absl::OkStatus();
    RETURN_IF_ERROR(Reopen(tx, id, spec, request.local()));
    response.set_added_run_count(runs.size());
    response.set_reused_run_count(
        store::FindReusable(tx, spec, request.local().surroundings(), runs).count);
    store::JoinRuns(tx, id, runs);
    return absl::OkStatus();
  });
}

absl::Status PauseSweep(store::Database& database, const v1::PauseSweepRequest& request,
                        v1::PauseSweepResponse& response) {
  return ChangeSweep(database, request, response, SettingPaused(true));
}

absl::Status ResumeSweep(store::Database& database, const v1::ResumeSweepRequest& request,
                         v1::ResumeSweepResponse& response) {
  return ChangeSweep(database, request, response, SettingPaused(false));
}

absl::Status DeleteSweep(store::Database& database, const LocalHome& home, const Caller& caller,
                         const v1::DeleteSweepRequest& request, v1::DeleteSweepResponse& response) {
  std::string holder;
  std::string local_key;
  RETURN_IF_ERROR(Once(database, request, response, [&](Transaction& tx) -> absl::Status {
    RETURN_IF_ERROR(store::CheckUnambiguous(tx, request.sweep()));
    ASSIGN_OR_RETURN(const int64_t id, store::LockSweep(tx, request.sweep()));
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    holder = store::DescribeHolder(tx, caller.token_hash);
    local_key = store::LoadLocalKey(tx, id);
    response.set_deleted_run_count(store::DeleteSweep(tx, id));
    return absl::OkStatus();
  }));
  PrivateCopy(home.copies(), local_key).Remove();
  LOG_IF(INFO, !holder.empty()) << "sweep " << response.sweep().id() << " "
                                << Quote(response.sweep().name()) << " was deleted, with "
                                << Plural(response.deleted_run_count(), "run") << ", by " << holder
                                << " from " << Quote(caller.address);
  return absl::OkStatus();
}

absl::Status CancelSweep(store::Database& database, const v1::CancelSweepRequest& request,
                         v1::CancelSweepResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    const int withdrawn = store::WithdrawRuns(tx, id);
    // Runs that were due are made and cancelled too. Otherwise the sweep would pass for finished.
    chores::SteerSweep(tx, id);
    response.set_cancelled_run_count(withdrawn + store::WithdrawRuns(tx, id));
    store::SetSteered(tx, id, false);
    return absl::OkStatus();
  });
}

absl::Status RerunRuns(store::Database& database, const v1::RerunRunsRequest& request,
                       v1::RerunRunsResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    RETURN_IF_ERROR(store::CheckTrainable(tx, id));
    RETURN_IF_ERROR(CheckLocal(request.local()));
    ASSIGN_OR_RETURN(auto selection, store::SelectRuns(tx, id, request.filter()));
    if (!selection.states && !selection.cells && !selection.seeds) {
      return absl::InvalidArgumentError("say which runs to rerun, by state, cell or seed");
    }
    // The runs that a stop has cancelled would have failed too.
    if (!store::LoadSweep(tx, id).stop_reason().empty() && selection.states &&
        std::ranges::count(*selection.states, "failed") > 0) {
      selection.states->emplace_back("cancelled");
    }
    const store::Requeued requeued = store::RerunRuns(tx, id, selection, request);
    response.set_rerun_count(requeued.runs);
    response.set_kept_count(request.replace() ? 0 : requeued.with_results);
    if (requeued.runs == 0) return absl::OkStatus();
    if (requeued.runs > response.kept_count()) {
      RETURN_IF_ERROR(store::Repin(tx, id, request.local()));
    }
    store::Restart(tx, id);
    store::SetSteered(tx, id, IsSteered(store::LoadSpec(tx, id)));
    return absl::OkStatus();
  });
}

}  // namespace fairsweep::api
