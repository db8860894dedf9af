#include "server/api/submissions.h"

#include <vector>

#include "common/planning/plan.h"
#include "common/planning/seeds.h"
#include "server/api/reply.h"
#include "server/store/membership.h"
#include "server/store/requests.h"
#include "server/store/sweeps.h"

namespace fairsweep::api {
namespace {

using store::Transaction;

std::vector<int64_t> SeedsOf(const v1::SweepSpec& spec) {
  return {spec.seeds().list().values().begin(), spec.seeds().list().values().end()};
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
  const store::RunRequest runs(plan.configs, SeedsOf(plan.spec), 0,
                               plan.spec.scheduling().device());
  response.mutable_cells()->Assign(plan.cells.begin(), plan.cells.end());
  response.mutable_seeds()->Assign(runs.seeds.begin(), runs.seeds.end());
  response.mutable_notes()->Assign(plan.notes.begin(), plan.notes.end());
  response.set_run_count(static_cast<int>(runs.hashes.size()));
  response.set_verdict_count(plan.verdict_count);
  return database.Read([&](Transaction& tx) {
    response.set_reused_run_count(store::CountReusable(tx, runs));
    return absl::OkStatus();
  });
}

absl::Status CreateSweep(store::Database& database, const v1::CreateSweepRequest& request,
                         v1::CreateSweepResponse& response) {
  ASSIGN_OR_RETURN(const Plan plan, fairsweep::PlanSweep(request.spec()));
  const store::RunRequest runs(plan.configs, SeedsOf(plan.spec), 0,
                               plan.spec.scheduling().device());
  return Once(database, request, response, [&](Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::InsertSweep(tx, plan));
    response.set_run_count(static_cast<int>(runs.hashes.size()));
    response.set_reused_run_count(store::JoinRuns(tx, id, runs));
    response.mutable_notes()->Assign(plan.notes.begin(), plan.notes.end());
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    return absl::OkStatus();
  });
}

absl::Status ExtendSweep(store::Database& database, const v1::ExtendSweepRequest& request,
                         v1::ExtendSweepResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    RETURN_IF_ERROR(store::CheckNumerics(tx, id));
    v1::SweepSpec spec = store::LoadSpec(tx, id);
    const std::vector<int64_t> old_seeds = SeedsOf(spec);
    const auto configs = store::LoadConfigs(tx, id);
    ASSIGN_OR_RETURN(const auto added,
                     MoreSeeds(old_seeds, request.seed_count(), std::ssize(configs)));
    spec.mutable_seeds()->mutable_list()->mutable_values()->Add(added.begin(), added.end());
    store::SaveSpec(tx, id, spec);
    const store::RunRequest runs(configs, added, static_cast<int>(old_seeds.size()),
                                 spec.scheduling().device());
    response.set_added_run_count(static_cast<int>(runs.hashes.size()));
    response.set_reused_run_count(store::JoinRuns(tx, id, runs));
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

absl::Status DeleteSweep(store::Database& database, const v1::DeleteSweepRequest& request,
                         v1::DeleteSweepResponse& response) {
  return Once(database, request, response, [&](Transaction& tx) -> absl::Status {
    ASSIGN_OR_RETURN(const int64_t id, store::LockSweep(tx, request.sweep()));
    *response.mutable_sweep() = store::LoadSweep(tx, id);
    response.set_deleted_run_count(store::DeleteSweep(tx, id));
    return absl::OkStatus();
  });
}

absl::Status CancelSweep(store::Database& database, const v1::CancelSweepRequest& request,
                         v1::CancelSweepResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    response.set_cancelled_run_count(store::WithdrawRuns(tx, id));
    return absl::OkStatus();
  });
}

absl::Status RerunRuns(store::Database& database, const v1::RerunRunsRequest& request,
                       v1::RerunRunsResponse& response) {
  return ChangeSweep(database, request, response, [&](Transaction& tx, int64_t id) -> absl::Status {
    RETURN_IF_ERROR(store::CheckNumerics(tx, id));
    ASSIGN_OR_RETURN(const auto selection, store::SelectRuns(tx, id, request.filter()));
    if (!selection.states && !selection.cells && !selection.seeds) {
      return absl::InvalidArgumentError("say which runs to rerun, by state, cell or seed");
    }
    response.set_rerun_count(store::RerunRuns(tx, id, selection));
    return absl::OkStatus();
  });
}

}  // namespace fairsweep::api
