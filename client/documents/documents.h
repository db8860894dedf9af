#pragma once

#include <span>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep_service.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The curves that RenderHtml would draw. There is a limit to them, however large the sweep.
std::vector<v1::ListCurvesRequest> CurvesToFetch(const v1::GetReportResponse& report);

// Likewise the runs of a tuned sweep, of which it takes the first page of each request.
std::vector<v1::ListRunsRequest> RunsToFetch(const v1::GetReportResponse& report);

// The report as one page that loads nothing and runs no script; see docs/reference/reports.md. The
// same replies always give the same bytes.
std::string RenderHtml(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep,
                       std::span<const v1::Curve> curves, std::span<const v1::Run> runs = {});

// The verdicts, findings and tables in GitHub's Markdown.
std::string RenderMarkdown(const v1::GetReportResponse& report);

// The tables and findings, to \input in a document. The first line is a comment
// with the packages that it needs. Text beyond ASCII stays UTF-8.
std::string RenderLatex(const v1::GetReportResponse& report);

// What was trained and how it was judged, as a paragraph of plain text for a paper. It says only
// what the sweep records, so nothing of how imported results or users' commands were trained.
std::string DescribeMethods(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep);

// The sentences of the methods paragraph on the data, the recipe and the user's own programs, each
// with a space after it.
std::string DescribeTraining(const v1::SweepSpec& spec);

// Likewise for the ranges and rounds of a tuned sweep.
std::string DescribeTuning(const v1::GetReportResponse& report, const v1::GetSweepResponse& sweep);

}  // namespace fairsweep
