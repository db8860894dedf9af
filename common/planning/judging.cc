#include "common/planning/judging.h"

#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/architectures/metrics.h"
#include "common/base/status_macros.h"
#include "common/planning/command.h"
#include "common/planning/spec_error.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// What the trainer reports for every family, the usual one first. Any other name would fail each
// run at its very end.
std::vector<std::string> TrainerMetrics(const v1::Data& data) {
  std::vector<std::string> metrics{"val_loss", "val_bits"};
  if (data.has_classification()) metrics = {kAccuracy, "val_loss"};
  for (const v1::CorruptedCopy& copy : data.classification().corrupted()) {
    metrics.push_back(CorruptedAccuracyName(copy.rate()));
  }
  if (data.classification().corrupted_size() > 0) metrics.emplace_back(kAccuracySlope);
  metrics.insert(metrics.end(), {"train_loss", "tokens_per_second", "train_seconds"});
  return metrics;
}

absl::StatusOr<std::string> ReadMetricName(const std::string& name) {
  if (name.empty() || name.size() > kMaxMetricNameBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a metric's name has from 1 to ", kMaxMetricNameBytes, " bytes"));
  }
  return ReadText(TextValue(name));
}

absl::Status ResolveClaim(v1::Claim& claim, const v1::Judging& judging, const SpecPath& path) {
  if (!v1::Goal_IsValid(claim.goal())) return SpecError(path / "goal", "unknown goal");
  if (claim.metric().empty() || claim.metric() == judging.metric()) {
    if (claim.goal() != v1::GOAL_UNSPECIFIED && claim.goal() != judging.goal()) {
      return SpecError(path / "goal", "the sweep has the opposite goal for this metric");
    }
    claim.clear_metric();
    claim.clear_goal();
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(Located(path / "metric", ReadMetricName(claim.metric())).status());
  if (claim.goal() == v1::GOAL_UNSPECIFIED) claim.set_goal(NaturalGoal(claim.metric()));
  if (claim.goal() != v1::GOAL_UNSPECIFIED) return absl::OkStatus();
  return SpecError(path / "metric",
                   "say which way is better, with `goal: minimize` or `goal: maximize`");
}

}  // namespace

v1::Goal NaturalGoal(const std::string& metric) {
  const std::string name = absl::AsciiStrToLower(metric);
  if (absl::StrContains(name, "loss") || name == "val_bits" || name == "train_seconds") {
    return v1::GOAL_MINIMIZE;
  }
  const bool is_accuracy =
      absl::StrContains(name, kAccuracy) || name == "acc" || name.ends_with("_acc");
  return is_accuracy || name == "tokens_per_second" ? v1::GOAL_MAXIMIZE : v1::GOAL_UNSPECIFIED;
}

absl::StatusOr<v1::Judging> ResolveJudging(const v1::SweepSpec& spec,
                                           std::vector<std::string>& notes) {
  v1::Judging judging = spec.judging();
  const std::vector<std::string> metrics = TrainerMetrics(spec.data());
  const auto read_known = [&](const std::string& name) {
    return ReadChoice(TextValue(name), "metric", metrics);
  };
  if (judging.metric().empty()) judging.set_metric(metrics.front());
  if (HasBuiltIn(spec)) {
    ASSIGN_OR_RETURN(*judging.mutable_metric(), Located({"metric"}, read_known(judging.metric())));
  }
  for (int index = 0; index < judging.compare_size(); ++index) {
    std::string& metric = *judging.mutable_compare(index)->mutable_metric();
    if (metric.empty() || HasCommand(spec)) continue;  // The claim may be about commands alone.
    ASSIGN_OR_RETURN(metric, Located(SpecPath{"compare"} / index / "metric", read_known(metric)));
  }
  if (judging.goal() == v1::GOAL_UNSPECIFIED) judging.set_goal(NaturalGoal(judging.metric()));
  if (judging.goal() == v1::GOAL_UNSPECIFIED) {
    notes.push_back(absl::StrCat("a lower ", judging.metric(),
                                 " counts as better; if not, write `goal: maximize`"));
  }
  return ResolveRule(std::move(judging));
}

absl::StatusOr<v1::Judging> ResolveRule(v1::Judging judging) {
  RETURN_IF_ERROR(Located({"metric"}, ReadMetricName(judging.metric())).status());
  if (!v1::Goal_IsValid(judging.goal())) return SpecError({"goal"}, "unknown goal");
  if (!v1::Rule_IsValid(judging.rule())) return SpecError({"rule"}, "unknown rule");
  if (!v1::Correction_IsValid(judging.correction())) {
    return SpecError({"correction"}, "unknown correction");
  }
  if (judging.goal() == v1::GOAL_UNSPECIFIED) judging.set_goal(v1::GOAL_MINIMIZE);
  if (judging.rule() == v1::RULE_UNSPECIFIED) judging.set_rule(v1::RULE_WELCH);
  if (judging.correction() == v1::CORRECTION_UNSPECIFIED) {
    judging.set_correction(v1::CORRECTION_CLAIM);
  }
  if (!judging.has_alpha()) judging.set_alpha(0.05);
  const bool alpha_in_range = judging.alpha() >= 1e-9 && judging.alpha() <= 0.5;  // False for NaN.
  if (!alpha_in_range) return SpecError({"alpha"}, "out of range; it must be from 1e-9 to 0.5");
  const double margin = judging.margin().share() + judging.margin().amount();  // One is 0.
  if (judging.has_margin() && (!std::isfinite(margin) || margin <= 0)) {
    return SpecError({"margin"},
                     "it must be above 0: a share such as 1%, or an amount of the metric");
  }
  for (int index = 0; index < judging.compare_size(); ++index) {
    RETURN_IF_ERROR(
        ResolveClaim(*judging.mutable_compare(index), judging, SpecPath{"compare"} / index));
  }
  return judging;
}

}  // namespace fairsweep
