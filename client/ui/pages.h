#pragma once

#include <string>
#include <vector>

#include "client/documents/markup.h"
#include "client/ui/place.h"
#include "client/ui/source.h"

namespace fairsweep::ui {

// The live pages of docs/reference/reports.md. They are drawn here, whole, each time that the
// browser asks, and live.js changes in the browser what differs.
struct Page {
  std::string title;
  // Each is one element with an id.
  std::vector<Markup> parts;
};

absl::StatusOr<Page> FrontPage(Source& source, const Place& place);
// A sweep's three tabs.
absl::StatusOr<Page> OverviewPage(Source& source, const Place& place, const std::string& sweep);
absl::StatusOr<Page> RunsPage(Source& source, const Place& place, const std::string& sweep);
absl::StatusOr<Page> ReportPage(Source& source, const Place& place, const std::string& sweep);
absl::StatusOr<Page> RunPage(Source& source, const Place& place, const std::string& sweep,
                             const std::string& run_id);

// What a report's page needs beside the report.
struct Charted {
  v1::GetSweepResponse sweep;
  std::vector<v1::Curve> curves;
  std::vector<v1::Run> runs;
};
absl::StatusOr<Charted> FetchCharted(Session& session, const v1::GetReportResponse& report);

}  // namespace fairsweep::ui
