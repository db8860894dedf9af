#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/documents/markup.h"
#include "client/documents/sweep_view.h"
#include "client/render/table.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// A part of the HTML report. To add one, declare its function here and list it in html.cc.
struct Section {
  // Its anchor, which is never users' text.
  std::string id;
  std::string title;
  // For the list of sections, if not the title.
  std::string short_title;
  // How to read it.
  std::string lead;
  // A section with none is left out.
  Markup body;
};

// html.cc. The sections are those that have a body, in the page's order.
std::vector<Section> ReportSections(const SweepView& view, const v1::GetSweepResponse& sweep,
                                    std::span<const v1::Curve> curves,
                                    std::span<const v1::Run> runs);
Markup Draw(const Section& section);
Markup LinkTo(const Section& section);
// For a content security policy that allows this style sheet or script, and no other.
std::string PolicyHash(std::string_view content);

// verdict_sections.cc
Markup OutcomeBadge(const v1::Verdict& verdict);
Section VerdictSection(const SweepView& view);
Section FindingSection(const SweepView& view);

// cell_sections.cc
Section SeedSection(const SweepView& view);
Section TimeSection(const SweepView& view);
Section RoundSection(const SweepView& view);
Section FigureSection(const SweepView& view);
Section CellSection(const SweepView& view);
// With its links, and folded away if it is long.
Markup HtmlTable(const Table& whole);

// curve_section.cc
std::vector<v1::ListCurvesRequest> CurveRequests(const SweepView& view);
Section CurveSection(const SweepView& view, std::span<const v1::Curve> curves);

// tuning_sections.cc
std::vector<v1::ListRunsRequest> TrialRequests(const SweepView& view);
Section BudgetSection(const SweepView& view);
Section TrialSection(const SweepView& view, const v1::GetSweepResponse& sweep,
                     std::span<const v1::Run> runs);

// task_section.cc
Section TaskSection(const SweepView& view);
// cost_sections.cc
Section CostSection(const SweepView& view);
Section ScalingSection(const SweepView& view);
// corruption_section.cc
Section CorruptionSection(const SweepView& view, const v1::SweepSpec& spec);

// trend_sections.cc: the metric against each axis of numbers, and against size.
std::vector<Section> TrendSections(const SweepView& view);

// quantization_section.cc
Section QuantizationSection(const SweepView& view);

// pathway_section.cc
Section PathwaySection(const SweepView& view);

}  // namespace fairsweep
