#include "worker/daemon/stage_one.h"

#include <nlohmann/json.hpp>

namespace fairsweep {

std::optional<int64_t> StageOneStep(const v1::Assignment& assignment) {
  const auto run =
      nlohmann::json::parse(assignment.run_json(), nullptr, /*allow_exceptions=*/false);
  const auto recipe = run.find("recipe");
  if (recipe == run.end() || run.contains("command")) return std::nullopt;
  const auto steps = recipe->find("stage1_steps");
  if (steps == recipe->end() || !steps->is_number_integer()) return std::nullopt;
  return steps->get<int64_t>();
}

}  // namespace fairsweep
