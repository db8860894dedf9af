#include "common/planning/selector.h"
#include "server/report/report.h"

namespace fairsweep {
namespace {

template <typename Cost, typename Mark>
void MarkUnbeaten(std::vector<v1::CellSummary*> cells, v1::Goal goal, Cost cost, Mark mark) {
  std::erase_if(cells, [&](const v1::CellSummary* cell) {
    return !cell->has_mean() || cell->run_counts().diverged() > 0 || (cell->*cost)() <= 0;
  });
  const auto score = [&](const v1::CellSummary* cell) { return Orientation(goal) * cell->mean(); };
  std::ranges::sort(cells, {}, [&](const v1::CellSummary* cell) {
    return std::pair(score(cell), (cell->*cost)());
  });
  // Cells that were sized or budgeted alike cost nearly the same, and the worse has no merit.
  constexpr double kAlike = 0.97;
  double cheapest = std::numeric_limits<double>::infinity();
  for (v1::CellSummary* cell : cells) {
    const auto its_cost = static_cast<double>((cell->*cost)());
    if (its_cost >= kAlike * cheapest) continue;
    (cell->*mark)(true);
    cheapest = its_cost;
  }
}

}  // namespace

void AddCosts(const Evidence& evidence, v1::GetReportResponse& report) {
  const std::string& across = report.judging().across();
  std::map<std::pair<std::string, std::string>, std::vector<v1::CellSummary*>> by_task;
  for (const v1::Cell& cell : evidence.cells) {
    v1::CellSummary& summary = *report.mutable_cells(cell.index());
    const auto known = [&](auto planned, const char* metric) {
      const auto printed = summary.metrics().find(metric);
      if (planned > 0 || printed == summary.metrics().end()) return planned;
      return static_cast<decltype(planned)>(std::clamp(
          printed->second.mean(), 0.0, std::is_integral_v<decltype(planned)> ? 1e18 : 1e30));
    };
    summary.set_packed_bytes(known(cell.packed_bytes(), "packed_bytes"));
    summary.set_flops_per_token(known(cell.flops_per_token(), "flops_per_token"));
    summary.set_state_bytes(known(cell.state_bytes(), "state_bytes"));
    summary.set_train_flops(known(cell.train_flops(), "train_flops"));
    const auto value = [&](const std::string& axis) {
      return cell.axes().contains(axis) ? cell.axes().at(axis) : "";
    };
    by_task[{value(across), value(kDatasetAxis)}].push_back(&summary);
  }
  for (const auto& [task, cells] : by_task) {
    MarkUnbeaten(cells, report.judging().goal(), &v1::CellSummary::packed_bytes,
                 &v1::CellSummary::set_unbeaten_on_bytes);
    MarkUnbeaten(cells, report.judging().goal(), &v1::CellSummary::train_flops,
                 &v1::CellSummary::set_unbeaten_on_flops);
  }
}

}  // namespace fairsweep
