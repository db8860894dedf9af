// What a column that no option names is likely to hold, by its name and its values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "client/import/sheet.h"

namespace fairsweep::importer {

enum class ColumnKind : uint8_t {
  // By its name, a setting or a task: "lr", "dataset".
  kSetting,
  // By its values, which recur, or because a tracker has it among a run's parameters.
  kLikelySetting,
  // It tells runs apart: "seed", "trial_id".
  kRunLabel,
  // Anything else: a metric, a step, a time, a host.
  kIncidental,
};

// Judges by the rows in play.
ColumnKind KindOf(const Sheet& sheet, size_t column);

// "seed", "init_seed" and "fold", but not "n_seeds".
bool NamesSeeds(const std::string& column);

// Those, and such as "run" or "trial_id".
bool NamesRuns(const std::string& column);

// "n", "seeds", "num_runs".
bool NamesACount(const std::string& column);

// Such as "dataset" or "env".
bool NamesATask(const std::string& column);

}  // namespace fairsweep::importer
