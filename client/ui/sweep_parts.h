#pragma once

#include <memory>
#include <string>

#include "client/documents/sections.h"
#include "client/ui/pages.h"

namespace fairsweep::ui {

// What several pages show of a sweep.

struct LiveSweep {
  static absl::StatusOr<LiveSweep> Fetch(Source& source, const std::string& reference);

  const v1::Sweep& sweep() const { return standing.sweep(); }
  // Changes when a run starts or ends.
  std::string RunsVersion() const;
  // Also changes all the time while one is running.
  std::string ProgressVersion(Source& source) const;

  v1::Standing standing;
  bool may_change = false;
};

// The stored report, and the sections that need nothing else.
struct Judged {
  v1::GetReportResponse report;
  std::optional<SweepView> view;
  // Unlike that of any other that the Source has made.
  std::string version;
  Markup verdicts;
  std::vector<Markup> other_sections;
};
absl::StatusOr<const Judged*> FetchJudged(Source& source, const LiveSweep& live);

std::string PathOf(const v1::Sweep& sweep);
std::string PathOf(const v1::Run& run);

Markup StateBadge(std::string_view state);
Markup StateBadge(const v1::Sweep& sweep);

// Its bar and time left, while it has not ended.
Markup Progress(const v1::Standing& standing);
// Each count leads to those runs.
Markup CountLinks(const Place& place, const v1::Sweep& sweep);
// A page with the sweep's name, state, buttons and tabs.
absl::StatusOr<Page> StartSweepPage(Source& source, const Place& place, const LiveSweep& live);

// Links to the first and the next page of a list.
Markup Pager(const Place& place, const std::string& next_token, std::string_view next_label);
// A list to choose from, for the query's `name`. Its first entry is `otherwise`, and chooses none.
Markup Choice(const Place& place, std::string_view label, std::string_view name,
              std::string_view otherwise, std::vector<std::string> choices);
// One for each axis, and the values that are chosen with them.
Markup AxisChoices(const Place& place, const SweepView& view);
std::map<std::string, std::string> ChosenAxes(const Place& place);

}  // namespace fairsweep::ui
