#include "common/planning/judging.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/architectures/conventions.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/goals.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

// What the trainer scores on the validation data, the usual metric first.
std::vector<std::string> ValidationMetrics(const v1::Data& data) {
  std::vector<std::string> metrics{"val_loss", "val_bits"};
  if (data.has_classification()) metrics = {kAccuracy, "val_loss"};
  for (const v1::CorruptedCopy& copy : data.classification().corrupted()) {
    metrics.push_back(CorruptedAccuracyName(copy.rate()));
  }
  if (data.classification().corrupted_size() > 0) metrics.emplace_back(kAccuracySlope);
  return metrics;
}

// All that it reports for every family. Any other name would fail each run at its very end.
std::vector<std::string> TrainerMetrics(const v1::Data& data) {
  std::vector<std::string> metrics = ValidationMetrics(data);
  if (data.has_test()) {
    std::ranges::transform(ValidationMetrics(data), std::back_inserter(metrics), TestName);
  }
  metrics.insert(metrics.end(),
                 {"train_loss", "tokens_per_second", "train_seconds", "cpu_seconds"});
  return metrics;
}

absl::StatusOr<std::string> ReadMetricName(const std::string& name) {
  if (name.empty() || name.size() > kMaxMetricNameBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a metric's name has from 1 to ", kMaxMetricNameBytes, " bytes"));
  }
  return ReadText(TextValue(name));
}

// The goal that was given, or else that of a metric in `known`, or else the natural one.
absl::StatusOr<v1::Goal> ResolveGoal(const Criterion& given, std::span<const Criterion> known,
                                     const SpecPath& path, const char* metric_key,
                                     const char* goal_key) {
  RETURN_IF_ERROR(Located(path / metric_key, ReadMetricName(given.metric)).status());
  if (!v1::Goal_IsValid(given.goal)) return SpecError(path / goal_key, "unknown goal");
  const auto same = std::ranges::find(known, given.metric, &Criterion::metric);
  if (same != known.end()) {
    if (given.goal == v1::GOAL_UNSPECIFIED || given.goal == same->goal) return same->goal;
    return SpecError(path / goal_key, "the sweep has the opposite goal for this metric");
  }
  const v1::Goal goal = given.goal == v1::GOAL_UNSPECIFIED ? NaturalGoal(given.metric) : given.goal;
  if (goal != v1::GOAL_UNSPECIFIED) return goal;
  return SpecError(path / metric_key,
                   absl::StrFormat("say which way of %s is better, with `%s: minimize` or "
                                   "`%s: maximize`",
                                   Quote(given.metric), goal_key, goal_key));
}

absl::Status ResolveClaim(v1::Claim& claim, const Criteria& usual, const SpecPath& path) {
  Criterion judged{claim.metric().empty() ? usual.judged.metric : claim.metric(), claim.goal()};
  Criterion picking{claim.select_by().empty() ? usual.picking.metric : claim.select_by(),
                    claim.select_goal()};
  ASSIGN_OR_RETURN(judged.goal,
                   ResolveGoal(judged, {{usual.judged, usual.picking}}, path, "metric", "goal"));
  ASSIGN_OR_RETURN(picking.goal, ResolveGoal(picking, {{usual.judged, usual.picking, judged}}, path,
                                             "select_by", "select_goal"));
  if (judged == usual.judged) judged = {};
  if (picking == usual.picking) picking = {};
  claim.set_metric(judged.metric);
  claim.set_goal(judged.goal);
  claim.set_select_by(picking.metric);
  claim.set_select_goal(picking.goal);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Judging> ResolveJudging(const v1::SweepSpec& spec,
                                           std::vector<std::string>& notes) {
  v1::Judging judging = spec.judging();
  const std::vector<std::string> metrics = TrainerMetrics(spec.data());
  const auto read_known = [&](const std::string& name) {
    return ReadChoice(TextValue(name), "metric", metrics);
  };
  if (judging.metric().empty()) judging.set_metric(metrics.front());
  judging.clear_test_metric();
  if (HasBuiltIn(spec)) {
    ASSIGN_OR_RETURN(*judging.mutable_metric(), Located({"metric"}, read_known(judging.metric())));
    if (IsOnTestSet(judging.metric())) {
      return SpecError({"metric"},
                       absl::StrCat("this metric picks each side's cell, which the test "
                                    "set must not do; write ",
                                    metrics.front(), ", and verdicts will be on the test set"));
    }
    if (spec.data().has_test() && judging.result() == v1::RESULT_POINT_BEST) {
      return SpecError({"result"},
                       "a built-in family scores the test set at its last step, not its best; "
                       "leave out `result` and put `budget` under `best_of`, or leave out "
                       "`data.test`");
    }
    if (const std::string twin = TestName(judging.metric());
        std::ranges::count(metrics, twin) > 0) {
      judging.set_test_metric(twin);
    }
  } else if (spec.data().has_test() && judging.compare().empty()) {
    notes.push_back(absl::StrCat("verdicts are on ", judging.metric(),
                                 "; for the test set, give a claim the `metric` that the command "
                                 "reports on it"));
  }
  // With a command, a claim may be about commands alone.
  for (int index = 0; index < judging.compare_size() && !HasCommands(spec); ++index) {
    v1::Claim& claim = *judging.mutable_compare(index);
    for (const auto& [key, name] : {std::pair{"metric", claim.mutable_metric()},
                                    std::pair{"select_by", claim.mutable_select_by()}}) {
      if (name->empty()) continue;
      ASSIGN_OR_RETURN(*name, Located(SpecPath{"compare"} / index / key, read_known(*name)));
    }
  }
  return ResolveRule(std::move(judging));
}

absl::StatusOr<v1::Judging> ResolveRule(v1::Judging judging) {
  ASSIGN_OR_RETURN(const v1::Goal goal,
                   ResolveGoal({judging.metric(), judging.goal()}, {}, {}, "metric", "goal"));
  judging.set_goal(goal);
  if (!judging.test_metric().empty()) {
    RETURN_IF_ERROR(Located({"test_metric"}, ReadMetricName(judging.test_metric())).status());
  }
  if (!v1::ResultPoint_IsValid(judging.result())) return SpecError({"result"}, "unknown point");
  if (!v1::LookRule_IsValid(judging.look_rule())) return SpecError({"look_rule"}, "unknown rule");
  if (!v1::Rule_IsValid(judging.rule())) return SpecError({"rule"}, "unknown rule");
  if (!v1::Correction_IsValid(judging.correction())) {
    return SpecError({"correction"}, "unknown correction");
  }
  if (judging.result() == v1::RESULT_POINT_UNSPECIFIED) judging.set_result(v1::RESULT_POINT_LAST);
  if (judging.look_rule() == v1::LOOK_RULE_UNSPECIFIED) {
    judging.set_look_rule(v1::LOOK_RULE_LAST_HALF);
  }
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
    RETURN_IF_ERROR(ResolveClaim(*judging.mutable_compare(index), CriteriaOf(judging, std::nullopt),
                                 SpecPath{"compare"} / index));
  }
  return judging;
}

std::vector<std::optional<int>> ClaimsOf(const v1::Judging& judging) {
  if (judging.compare().empty()) return {std::nullopt};
  std::vector<std::optional<int>> claims(judging.compare_size());
  std::iota(claims.begin(), claims.end(), 0);
  return claims;
}

Criteria CriteriaOf(const v1::Judging& judging, std::optional<int> claim) {
  const Criterion sweeps{judging.metric(), judging.goal()};
  Criteria criteria{sweeps, sweeps};
  if (!judging.test_metric().empty()) criteria.judged.metric = judging.test_metric();
  if (!claim) return criteria;
  const v1::Claim& own = judging.compare(*claim);
  if (!own.metric().empty()) criteria.judged = {own.metric(), own.goal()};
  if (!own.select_by().empty()) criteria.picking = {own.select_by(), own.select_goal()};
  return criteria;
}

std::vector<Criterion> OtherCriteria(const v1::Judging& judging) {
  std::vector<Criterion> others;
  for (const std::optional<int> claim : ClaimsOf(judging)) {
    const Criteria criteria = CriteriaOf(judging, claim);
    for (const Criterion& one : {criteria.judged, criteria.picking}) {
      if (one.metric != judging.metric() && std::ranges::count(others, one) == 0) {
        others.push_back(one);
      }
    }
  }
  return others;
}

std::vector<std::string> OtherMetrics(const v1::Judging& judging) {
  std::vector<std::string> metrics;
  for (const Criterion& other : OtherCriteria(judging)) {
    if (std::ranges::count(metrics, other.metric) == 0) metrics.push_back(other.metric);
  }
  return metrics;
}

}  // namespace fairsweep
