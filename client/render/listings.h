#pragma once

#include <string>

#include "absl/time/time.h"
#include "client/render/table.h"
#include "common/architectures/family.h"
#include "fairsweep/v1/cli.pb.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/token_service.pb.h"

namespace fairsweep {

// What the commands that list or describe things print. An empty list gives an empty string.

// Shows priorities and devices only if some sweep has set one.
std::string RenderSweeps(const v1::ListSweepsResponse& list, absl::TimeZone zone);

// Says which sweep each run belongs to only if they differ.
std::string RenderRuns(const v1::ListRunsResponse& list);
Table RunTable(const v1::ListRunsResponse& list);

// A row for each step and a column for each metric.
std::string RenderMetrics(const v1::ListMetricsResponse& list);

std::string RenderLogs(const v1::ListLogsResponse& list);

std::string RenderWorkers(const v1::ListWorkersResponse& list, absl::Time now);
Table WorkerTable(const v1::ListWorkersResponse& list, absl::Time now);

std::string RenderTokens(const v1::ListTokensResponse& list, absl::TimeZone zone);

// Two lines for each failed run: which it is, and why it failed.
std::string RenderFailures(const v1::ListRunsResponse& failed);

// One row for each run, or for a cell that has only summaries, as RFC 4180 has it. Numbers read
// back exactly. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string RenderCsv(const v1::SweepExport& results);

v1::FamilyDescription DescribeFamily(const Family& family);

// A heading and a table of keys for each family.
std::string RenderFamilies(const v1::FamilyList& list);

// Whether the local stack or a named server is there, and where its parts are.
std::string RenderStackStatus(const v1::StackStatus& status);

}  // namespace fairsweep
