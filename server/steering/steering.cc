#include "server/steering/steering.h"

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
