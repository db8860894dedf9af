#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::importer {

// How one row's run came out.
struct Reading {
  // Divergence is a result too.
  bool is_result() const {
    return state == v1::RUN_STATE_SUCCEEDED || state == v1::RUN_STATE_DIVERGED;
  }

  v1::RunState state = v1::RUN_STATE_FAILED;
  // Of a success.
  double value = 0;
  // Otherwise, such as "'State' is 'crashed'".
  std::string why;
  // Those that claims name, of a success.
  std::map<std::string, double> metrics;
  // How far the run had come.
  std::optional<double> step;
};

// A reading for each row of the table, filled in for those in play. Notes the rows that are no
// success, and refuses a table with no result at all. Errors come from ErrorAt.
absl::StatusOr<std::vector<Reading>> TakeReadings(Sheet& sheet, const Roles& roles);

// Adds a further metric to the readings that are successes. Notes
// those that have no finite value of it. Errors come from ErrorAt.
absl::Status ReadOtherMetric(Sheet& sheet, const MetricColumn& other,
                             std::vector<Reading>& readings);

}  // namespace fairsweep::importer
