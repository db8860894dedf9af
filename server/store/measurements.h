#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "server/store/database.h"

namespace fairsweep::store {

// Attempts' metric points and log lines.

// A report of a live attempt, whose run is locked, with what the attempt had sent before.
struct LiveReport {
  const v1::AttemptReport* report;
  int64_t run_id;
  int64_t points;
  int64_t log_bytes;
};

// Safe to repeat. Lines past the limits of a log are dropped. InvalidArgument: an attempt has gone
// past a limit on metrics.
absl::Status AppendMeasurements(Transaction& tx, std::span<const LiveReport> reports);

// For a new attempt that has been given a copy of earlier points.
void NoteInheritedPoints(Transaction& tx, int64_t attempt_id);

// Up to `limit` points, by name and step, from that name and step on. No names means all.
std::vector<v1::MetricPoint> ListMetricPoints(Transaction& tx, int64_t attempt_id,
                                              const std::vector<std::string>& names,
                                              const std::string& from_name, int64_t from_step,
                                              int limit);

// One for each window.
std::vector<v1::Sample> SamplePoints(Transaction& tx, std::span<const v1::MetricWindow> windows,
                                     int max_points);

// A `from_number` of -N stands for the last N lines.
std::vector<v1::LogLine> ListLogLines(Transaction& tx, int64_t attempt_id, int64_t from_number,
                                      int limit);

}  // namespace fairsweep::store
