#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/roles.h"
#include "client/import/sheet.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/run.pb.h"

namespace fairsweep::importer {

// The column called "state" or "status" that is none of `taken`, if the table has one with
// anything in it. Otherwise one such as "run_status" or "exit_code". An error comes from ErrorAt.
absl::StatusOr<std::optional<size_t>> FindStateColumn(const Sheet& sheet,
                                                      std::span<const size_t> taken);

// How one row's run came out.
struct Reading {
  // Divergence is a result too.
  bool is_result() const { return IsResult(state); }

  v1::RunState state = v1::RUN_STATE_FAILED;
  // Of a success.
  double value = 0;
  // Otherwise, such as "'State' is 'crashed'".
  std::string why;
  // By its state, and not for want of a value.
  bool is_marked_unfinished = false;
  // Those that claims name, of a success.
  std::map<std::string, double> metrics;
  // How far the run had come.
  std::optional<double> step;
};

// A reading for each row of the table, filled in for those in play. Notes the rows that are no
// success, and refuses a table with no result at all. Errors come from ErrorAt.
absl::StatusOr<std::vector<Reading>> TakeReadings(Sheet& sheet, const Roles& roles);

// Adds a further metric to the readings that are successes. Notes those that have no finite value
// of it. Errors come from ErrorAt.
absl::Status ReadOtherMetric(Sheet& sheet, const MetricColumn& other,
                             std::vector<Reading>& readings);

}  // namespace fairsweep::importer
