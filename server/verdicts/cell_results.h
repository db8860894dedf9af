#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fairsweep/v1/report.pb.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep.pb.h"

namespace fairsweep {

// What became of one cell's seeds.
class CellResults {
 public:
  // Only a success with a finite value is averaged; a success without one counts as diverged.
  void Add(int64_t seed, v1::RunState state, std::optional<double> value);

  v1::CellSummary Summarize(const v1::Cell& cell) const;

 private:
  std::vector<v1::SeedValue> values_;
  v1::RunCounts runs_;
};

}  // namespace fairsweep
