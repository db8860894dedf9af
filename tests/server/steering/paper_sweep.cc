#include "tests/server/steering/paper_sweep.h"

#include <cmath>

#include "common/planning/comparison.h"
#include "common/planning/seeds.h"
#include "server/steering/steering.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {

PaperSweep::PaperSweep(const Plan& plan, const Outcomes& outcomes)
    : evidence{.spec = plan.spec, .look_count = PlannedLookCount(plan.spec), .cells = plan.cells},
      comparisons(plan.comparisons) {
  const auto train = [&](int cell, int seed_count) {
    CellResults& results = evidence.results[cell];
    for (int seed = results.size(); seed < seed_count; ++seed) {
      const double value = outcomes(evidence.cells[cell], seed);
      results.Add(seed, std::isinf(value) ? v1::RUN_STATE_FAILED : v1::RUN_STATE_SUCCEEDED, value);
    }
  };
  while (true) {
    evidence.results.resize(evidence.cells.size());
    for (const v1::Cell& cell : evidence.cells) {
      train(cell.index(), static_cast<int>(plan.seeds.size()));
    }
    if (!IsSteered(evidence.spec)) return;
    const Actions actions = Steer(evidence, comparisons);
    if (actions.empty()) return;
    for (const auto& [cell, seed_count] : actions.seed_counts) train(cell, seed_count);
    for (const Axes& axes : actions.new_cells) {
      v1::Cell cell;
      cell.set_index(static_cast<int>(evidence.cells.size()));
      cell.set_family(evidence.cells.front().family());
      cell.mutable_axes()->insert(axes.begin(), axes.end());
      evidence.cells.push_back(cell);
    }
    std::vector<std::string> notes;
    if (!actions.new_cells.empty()) {
      comparisons = Must(ResolveClaims(evidence.spec, evidence.cells, notes));
    }
  }
}

Plan PaperPlan(int architectures, std::string_view fields) {
  std::vector<int> widths(architectures);
  for (int i = 0; i < architectures; ++i) widths[i] = 8 + 4 * i;
  v1::SweepSpec spec = TinySpec(widths, 3);
  spec.MergeFrom(Spec(absl::StrCat("{", fields, "}")));
  for (const v1::Axis& axis : spec.grid()) {
    spec.mutable_recipe()->mutable_fields()->erase(axis.name());
  }
  return Must(PlanSweep(spec));
}

double AlphaAndError(int sweeps) { return 0.05 + 2 * std::sqrt(0.05 * 0.95 / sweeps); }

}  // namespace fairsweep
