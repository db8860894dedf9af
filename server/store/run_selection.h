#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/run.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// A RunFilter in the terms of one sweep's rows. A part that is unset selects everything.
struct RunSelection {
  std::optional<std::vector<std::string>> states;
  std::optional<std::vector<int>> cells;
  std::optional<std::vector<int64_t>> seeds;
};

// InvalidArgument: the filter names a state, axis or value that the sweep cannot have.
absl::StatusOr<RunSelection> SelectRuns(Transaction& tx, int64_t sweep_id,
                                        const v1::RunFilter& filter);

}  // namespace fairsweep::store
