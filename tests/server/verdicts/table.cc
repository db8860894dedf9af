#include "tests/server/verdicts/table.h"

#include <cmath>

#include "common/planning/plan.h"
#include "common/planning/seeds.h"
#include "server/report/report.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {

std::vector<v1::Verdict> JudgeTable(const v1::SweepSpec& spec,
                                    const std::function<Values(const v1::Cell&)>& values) {
  const Plan plan = Must(PlanSweep(spec));
  Evidence evidence{
      .spec = plan.spec, .look_count = PlannedLookCount(plan.spec), .cells = plan.cells};
  for (const v1::Cell& cell : plan.cells) {
    CellResults& results = evidence.results.emplace_back();
    for (int64_t seed = 0; const double value : values(cell)) {
      const v1::RunState unfinished = value > 0 ? v1::RUN_STATE_FAILED : v1::RUN_STATE_QUEUED;
      results.Add(seed++, std::isinf(value) ? unfinished : v1::RUN_STATE_SUCCEEDED, value);
    }
  }
  return Judge(evidence, plan.comparisons);
}

v1::Verdict JudgeSides(const std::vector<Values>& candidates, const std::vector<Values>& baselines,
                       const v1::Judging& judging) {
  v1::SweepSpec spec = Spec(R"({"recipe": {"budget": "1M"}})");
  *spec.mutable_judging() = judging;
  std::vector<Values> all = candidates;
  all.insert(all.end(), baselines.begin(), baselines.end());
  for (size_t i = 0; i < all.size(); ++i) {
    const bool is_candidate = i < candidates.size();
    v1::Architecture& architecture = *spec.add_architectures();
    architecture.set_name(is_candidate ? absl::StrCat("c", i)
                                       : absl::StrCat("b", i - candidates.size()));
    architecture.set_family(is_candidate ? "routed" : "transformer");
    auto& options = *architecture.mutable_options()->mutable_fields();
    options["layers"].set_number_value(static_cast<double>(i + 1));
    options["width"].set_number_value(8);
  }
  return JudgeTable(spec, [&](const v1::Cell& cell) { return all[cell.index()]; }).at(0);
}

}  // namespace fairsweep
