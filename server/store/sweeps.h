#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/plan.h"
#include "fairsweep/v1/sweep.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Stores a plan's sweep and cells, with no runs yet, and returns its id.
int64_t InsertSweep(Transaction& tx, const Plan& plan, int look_count);

// For a new sweep. `local_key` may be empty.
void SetReuse(Transaction& tx, int64_t sweep_id, v1::Reuse reuse, const std::string& local_key);

// Keeps the blobs that a spec names for as long as the sweep exists. FailedPrecondition: one is not
// stored. Shared files are not the server's to keep.
absl::Status HoldInputs(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec);

// The id of the sweep that an id or a name refers to.
absl::StatusOr<int64_t> FindSweep(Transaction& tx, const std::string& reference);

// InvalidArgument if `reference` is a name that several sweeps have.
absl::Status CheckUnambiguous(Transaction& tx, const std::string& reference);

// As FindSweep, and keeps other changes to the sweep waiting until this transaction ends. Its
// stored report is then made again.
absl::StatusOr<int64_t> LockSweep(Transaction& tx, const std::string& reference);

// The rest take the id of a sweep that this transaction has found.

v1::Sweep LoadSweep(Transaction& tx, int64_t sweep_id);
v1::SweepSpec LoadSpec(Transaction& tx, int64_t sweep_id);
std::string LoadLocalKey(Transaction& tx, int64_t sweep_id);
bool TakesAnyResult(Transaction& tx, int64_t sweep_id);
void SaveSpec(Transaction& tx, int64_t sweep_id, const v1::SweepSpec& spec);

// Adds cells, which must be numbered on from the sweep's last.
void AddCells(Transaction& tx, int64_t sweep_id, const Plan& plan);

// Makes every verdict of the sweep pay for one more look.
void AddLook(Transaction& tx, int64_t sweep_id);

void SetPaused(Transaction& tx, int64_t sweep_id, bool paused);

// Both in index order.
std::vector<v1::Cell> LoadCells(Transaction& tx, int64_t sweep_id);
std::vector<nlohmann::json> LoadConfigs(Transaction& tx, int64_t sweep_id);

// Up to `limit` sweeps' ids, descending from `highest`.
std::vector<int64_t> ListSweepIds(Transaction& tx, int64_t highest, int limit);

// Stores a checked request as a sweep, and returns its id. Each result becomes a run of its own
// with one attempt, so every query of history reads it like any other.
int64_t InsertImport(Transaction& tx, const Plan& plan, const v1::ImportResultsRequest& request);

}  // namespace fairsweep::store
