#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/planning/comparison.h"

namespace fairsweep {

// Verdicts over all tasks, as far as they follow from a spec. docs/reference/tasks.md has the
// rules.

// One comparison for each group of `comparisons` that differ in their condition on `axis` alone.
std::vector<Comparison> JoinAlong(const std::string& axis, std::span<const Comparison> comparisons);

// Checks `across`, and appends the comparisons that it asks for. Errors are SpecErrors.
absl::Status AddOverall(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                        std::vector<Comparison>& comparisons, std::vector<std::string>& notes);

inline bool IsOverall(const Comparison& comparison) { return !comparison.parts.empty(); }

// Those at the front of a sweep's comparisons, which are each of one task.
std::span<const Comparison> WithoutOverall(std::span<const Comparison> comparisons);

// Whether a side has several cells to choose from on some task.
bool PicksOnEachTask(const Comparison& comparison);

// What `scale` gives for this metric, or else its name. Unspecified if neither tells.
v1::ScaleKind ScaleOf(const v1::Judging& judging, const std::string& metric);

// Null if `scale` has none.
const v1::TaskRange* RangeOfTask(const v1::Judging& judging, const std::string& task);

// That each comparison over all tasks has a scale for all of them. Errors are SpecErrors.
absl::Status CheckScales(const v1::Judging& judging, std::span<const Comparison> comparisons);

}  // namespace fairsweep
