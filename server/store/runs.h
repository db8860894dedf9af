#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Reading runs and their attempts.

// A RunFilter in the terms of one sweep's rows. A part that is unset selects everything.
struct RunSelection {
  std::optional<std::vector<std::string>> states;
  std::optional<std::vector<int>> cells;
  std::optional<std::vector<int64_t>> seeds;
};

// InvalidArgument: the filter names a state, axis or value that the sweep cannot have.
absl::StatusOr<RunSelection> SelectRuns(Transaction& tx, int64_t sweep_id,
                                        const v1::RunFilter& filter);

// A run's place in a sweep.
struct RunKey {
  int cell_index = 0;
  int seed_index = 0;
};

// Up to `limit` selected places, in order, from `from` on. `newest_only` leaves out a run that is
// also in a newer sweep, or earlier in this one.
std::vector<RunKey> ListRunKeys(Transaction& tx, int64_t sweep_id, const RunSelection& selection,
                                bool newest_only, RunKey from, int limit);

// All selected places. InvalidArgument: the order has an unknown key.
absl::StatusOr<std::vector<RunKey>> SortRunKeys(Transaction& tx, int64_t sweep_id,
                                                const RunSelection& selection,
                                                const v1::RunOrder& order);

// The places of up to `limit` runs in progress, and of those that ended last.
std::vector<RunKey> RunningKeys(Transaction& tx, int64_t sweep_id, int limit);
std::vector<RunKey> LastEndedKeys(Transaction& tx, int64_t sweep_id, int limit);

// In the order of `keys`.
std::vector<v1::Run> LoadRuns(Transaction& tx, int64_t sweep_id, const std::vector<RunKey>& keys);

// The row of the run with this hash, or unique prefix of one.
absl::StatusOr<int64_t> FindRun(Transaction& tx, const std::string& reference);

// As the given sweep sees the run, or else the newest that has it.
absl::StatusOr<v1::GetRunResponse> DescribeRun(Transaction& tx, int64_t run_id,
                                               std::optional<int64_t> sweep_id);

struct AttemptKey {
  int64_t id = 0;
  int number = 0;
};

// Number 0 means the latest, and gives zeros if the run has had no attempt.
absl::StatusOr<AttemptKey> FindAttempt(Transaction& tx, int64_t run_id, int number);

}  // namespace fairsweep::store
