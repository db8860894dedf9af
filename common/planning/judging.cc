#include "common/planning/judging.h"

#include <array>
#include <string>

#include "common/base/status_macros.h"
#include "common/planning/spec_error.h"
#include "common/planning/values.h"

namespace fairsweep {

absl::StatusOr<v1::Judging> ResolveJudging(v1::Judging judging) {
  // What the trainer reports for every family. Any other name would fail each run at its very end.
  const std::array<std::string, 5> metrics{"val_loss", "val_bits", "train_loss",
                                           "tokens_per_second", "train_seconds"};
  if (judging.metric().empty()) judging.set_metric(metrics[0]);
  ASSIGN_OR_RETURN(*judging.mutable_metric(),
                   Located({"metric"}, ReadChoice(TextValue(judging.metric()), "metric", metrics)));

  if (!v1::Goal_IsValid(judging.goal())) return SpecError({"goal"}, "unknown goal");
  if (!v1::Rule_IsValid(judging.rule())) return SpecError({"rule"}, "unknown rule");
  if (!v1::Correction_IsValid(judging.correction())) {
    return SpecError({"correction"}, "unknown correction");
  }
  if (judging.goal() == v1::GOAL_UNSPECIFIED) {
    judging.set_goal(judging.metric() == "tokens_per_second" ? v1::GOAL_MAXIMIZE
                                                             : v1::GOAL_MINIMIZE);
  }
  if (judging.rule() == v1::RULE_UNSPECIFIED) judging.set_rule(v1::RULE_WELCH);
  if (judging.correction() == v1::CORRECTION_UNSPECIFIED) {
    judging.set_correction(v1::CORRECTION_CLAIM);
  }
  if (!judging.has_alpha()) judging.set_alpha(0.05);
  const bool alpha_in_range = judging.alpha() >= 1e-9 && judging.alpha() <= 0.5;  // False for NaN.
  if (!alpha_in_range) return SpecError({"alpha"}, "out of range; it must be from 1e-9 to 0.5");
  return judging;
}

}  // namespace fairsweep
