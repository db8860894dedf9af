#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Checks the metrics against what the spec's architectures report, and the rule's keys, and fills
// in their defaults. A claim keeps `metric` and `select_by`, with their goals, only where they are
// not the default. Errors are SpecErrors.
absl::StatusOr<v1::Judging> ResolveJudging(const v1::SweepSpec& spec,
                                           std::vector<std::string>& notes);

// The same for results from elsewhere, whose metrics may have any names.
absl::StatusOr<v1::Judging> ResolveRule(v1::Judging judging);

// A metric, and which way of it is better.
struct Criterion {
  std::string metric;
  v1::Goal goal;

  auto operator<=>(const Criterion&) const = default;
};

// What a verdict is on, and what picks each side's cell for it.
struct Criteria {
  Criterion judged;
  Criterion picking;

  auto operator<=>(const Criteria&) const = default;
};

// The index of each claim, or one that is unset for the automatic pairs.
std::vector<std::optional<int>> ClaimsOf(const v1::Judging& judging);

// For a claim of a resolved judging, or with none for its automatic pairs.
Criteria CriteriaOf(const v1::Judging& judging, std::optional<int> claim);

// Those that some verdict needs beside the sweep's metric, each once.
std::vector<Criterion> OtherCriteria(const v1::Judging& judging);
// Their metrics, each once, although two claims may give one opposite goals.
std::vector<std::string> OtherMetrics(const v1::Judging& judging);

}  // namespace fairsweep
