#include "server/steering/steering.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "common/planning/across.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

std::vector<SteeringMethod> MethodsOf(const v1::SweepSpec& spec) {
#define FAIRSWEEP_LIST_METHOD(Name) Name(),
  std::vector<SteeringMethod> methods = {FAIRSWEEP_STEERING_METHODS(FAIRSWEEP_LIST_METHOD)};
#undef FAIRSWEEP_LIST_METHOD
  std::erase_if(methods, [&](const SteeringMethod& method) { return !method.is_asked_for(spec); });
  return methods;
}

}  // namespace

std::vector<LinkedGroups> LinkGroups(const Evidence& evidence,
                                     std::span<const Comparison> comparisons) {
  const std::vector<v1::Cell>& cells = evidence.cells;
  std::vector<int> parent(cells.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](int cell) {
    while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
    return cell;
  };
  const auto join = [&](int first, const std::vector<int>& others) {
    for (const int other : others) parent[root(other)] = root(first);
  };
  std::vector<std::vector<int>> groups = TuningGroups(evidence.spec, cells);
  for (const std::vector<int>& group : groups) join(group.front(), group);
  for (const Comparison& comparison : WithoutOverall(comparisons)) {
    join(comparison.candidate.cells.front(), comparison.candidate.cells);
    join(comparison.candidate.cells.front(), comparison.baseline.cells);
  }
  std::map<int, LinkedGroups> by_root;
  for (std::vector<int>& group : groups) {
    LinkedGroups& linked = by_root[root(group.front())];
    linked.push_back(std::move(group));
  }
  std::vector<LinkedGroups> all;
  std::ranges::move(by_root | std::views::values, std::back_inserter(all));
  return all;
}

bool IsSteered(const v1::SweepSpec& spec) { return !MethodsOf(spec).empty(); }

Actions Steer(const Evidence& evidence, std::span<const Comparison> comparisons) {
  Actions actions;
  for (const SteeringMethod& method : MethodsOf(evidence.spec)) {
    method.steer(evidence, comparisons, actions);
  }
  return actions;
}

std::vector<Ruling> Rule(const Evidence& evidence, std::span<const Comparison> comparisons) {
  Actions actions;
  for (const SteeringMethod& method : MethodsOf(evidence.spec)) {
    if (method.delays_verdicts) method.steer(evidence, comparisons, actions);
  }
  return Rule(evidence, comparisons, actions.pending_cells);
}

}  // namespace fairsweep
