#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// The server's replies about a finished sweep, with no verdicts yet.
struct MadeUpSweep {
  using Grid = std::vector<std::pair<std::string, std::vector<std::string>>>;

  // A cell for each combination, the last axis fastest. Cell i has seeds around 2 + i / 100, and
  // 1,000 parameters, of which 250 stay in full precision.
  explicit MadeUpSweep(const Grid& grid, int seeds = 3);

  v1::CellSummary& cell(int index) { return *report.mutable_cells(index); }
  void SetSeeds(int index, const std::vector<double>& values);
  void Diverge(int index);
  // In every cell.
  void SetMetric(const std::string& name, double mean);

  // With the curves that the page asks for.
  std::string Page() const;

  v1::GetReportResponse report;
  v1::GetSweepResponse sweep;
};

// Two classifiers of solved sizes at two budgets in epochs, scored at 10% and 20% corruption, with
// one verdict on accuracy and one on its slope.
MadeUpSweep MadeUpClassifiers();

// `prefix` with 1, 2 and so on.
std::vector<std::string> Numbered(const std::string& prefix, int count);

}  // namespace fairsweep
