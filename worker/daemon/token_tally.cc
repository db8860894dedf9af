#include "worker/daemon/token_tally.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace fairsweep {

TokenTally::TokenTally(const v1::Assignment& assignment)
    : counted_step_(assignment.resume_from().step()) {
  const auto run =
      nlohmann::json::parse(assignment.run_json(), nullptr, /*allow_exceptions=*/false);
  const auto recipe = run.find("recipe");
  if (recipe == run.end()) return;
  const auto count = [&](const char* name) -> int64_t {
    const auto value = recipe->find(name);
    if (value == recipe->end() || !value->is_number_integer()) return 0;
    return std::max<int64_t>(0, value->get<int64_t>());
  };
  last_step_ = count("steps");
  tokens_per_step_ = static_cast<double>(count("batch")) * static_cast<double>(count("context"));
}

double TokenTally::Reach(int64_t step) {
  step = std::min(step, last_step_);
  if (step <= counted_step_) return 0;
  return static_cast<double>(step - std::exchange(counted_step_, step)) * tokens_per_step_;
}

}  // namespace fairsweep
