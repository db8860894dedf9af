#include "common/planning/across.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/judging.h"
#include "common/planning/tuning.h"

namespace fairsweep {
namespace {

constexpr size_t kMostTasks = 2000;

absl::Status CheckTaskAxis(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                           const AxisValues& known) {
  const std::string& axis = spec.judging().across();
  std::vector<std::string> axes = AxisNames(spec);
  axes.erase(axes.begin());
  if (std::ranges::count(axes, axis) == 0) {
    return SpecError({"across"}, UnknownName("axis of the grid", axis, axes));
  }
  if (IsTuningAxis(spec, axis)) {
    return SpecError({"across"}, absl::StrCat("each side competes at its best ", axis,
                                              ", so that cannot hold tasks"));
  }
  for (const v1::Cell& cell : cells) {
    if (cell.axes().contains(axis)) continue;
    return SpecError(
        {"across"},
        absl::StrCat("a cell of ", Quote(cell.axes().at(kArchitectureAxis)), " has no ", axis));
  }
  if (const size_t count = known.at(axis).size(); count < 2 || count > kMostTasks) {
    return SpecError({"across"}, absl::StrCat("it takes from 2 to ", kMostTasks, " tasks, and ",
                                              axis, " has ", count));
  }
  return absl::OkStatus();
}

// The tasks of which the claim asks for both sides, and only one has a cell in its condition.
std::vector<std::string> MissingTasks(const Comparison& joined, const std::string& axis,
                                      std::span<const v1::Cell> cells) {
  std::set<std::string> missing;
  for (const v1::Cell& cell : cells) {
    const std::string& task = cell.axes().at(axis);
    const auto allows = [&](const Side& side) {
      return !side.selector.terms.contains(axis) || side.selector.terms.at(axis).contains(task);
    };
    const auto agrees = [&](const auto& held) {
      const std::string* value = ValueOn(cell, held.first);
      return value == nullptr || *value == held.second;
    };
    if ((joined.candidate.selector.Matches(cell) || joined.baseline.selector.Matches(cell)) &&
        allows(joined.candidate) && allows(joined.baseline) &&
        std::ranges::all_of(joined.condition, agrees)) {
      missing.insert(task);
    }
  }
  for (const Part& part : joined.parts) missing.erase(part.value);
  return {missing.begin(), missing.end()};
}

}  // namespace

std::vector<Comparison> JoinAlong(const std::string& axis,
                                  std::span<const Comparison> comparisons) {
  std::vector<Comparison> all;
  std::map<std::tuple<std::optional<int>, AxisValues, AxisValues, Axes>, size_t> positions;
  for (int position = 0; position < std::ssize(comparisons); ++position) {
    const Comparison& one = comparisons[position];
    Axes rest = one.condition;
    const auto held = rest.extract(axis);
    if (!held) continue;
    const auto [entry, is_new] = positions.try_emplace(
        {one.claim, one.candidate.selector.terms, one.baseline.selector.terms, rest}, all.size());
    if (is_new) all.push_back({one.claim, rest, {one.candidate.selector}, {one.baseline.selector}});
    Comparison& joined = all[entry->second];
    joined.parts.push_back({held.mapped(), position, one.candidate.cells, one.baseline.cells});
    std::ranges::copy(one.candidate.cells, std::back_inserter(joined.candidate.cells));
    std::ranges::copy(one.baseline.cells, std::back_inserter(joined.baseline.cells));
  }
  for (Comparison& joined : all) {
    std::ranges::sort(joined.candidate.cells);
    std::ranges::sort(joined.baseline.cells);
  }
  return all;
}

absl::Status AddOverall(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
                        std::vector<Comparison>& comparisons, std::vector<std::string>& notes) {
  const std::string& axis = spec.judging().across();
  if (axis.empty()) {
    return spec.judging().has_scale()
               ? SpecError({"scale"}, "it needs `across`, the axis that holds the tasks")
               : absl::OkStatus();
  }
  const AxisValues known = ValuesOf(cells);
  RETURN_IF_ERROR(CheckTaskAxis(spec, cells, known));
  std::set<std::string> missing;
  for (Comparison& joined : JoinAlong(axis, comparisons)) {
    if (joined.parts.size() < known.at(axis).size()) {
      joined.missing = MissingTasks(joined, axis, cells);
    }
    missing.insert(joined.missing.begin(), joined.missing.end());
    if (joined.parts.size() + joined.missing.size() > 1) comparisons.push_back(std::move(joined));
  }
  if (comparisons.empty() || !IsOverall(comparisons.back())) {
    notes.push_back(absl::StrCat(
        "no two values of ", axis,
        " have a comparison in the same setting, so there is no verdict over all tasks"));
  }
  if (!missing.empty()) {
    notes.push_back(
        absl::StrCat("a side lacks ", ListOf({missing.begin(), missing.end()}),
                     ", so its verdicts over all tasks leave that out, and are provisional"));
  }
  return absl::OkStatus();
}

std::span<const Comparison> WithoutOverall(std::span<const Comparison> comparisons) {
  return {comparisons.begin(), std::ranges::partition_point(comparisons, std::not_fn(IsOverall))};
}

bool PicksOnEachTask(const Comparison& comparison) {
  return std::ranges::any_of(comparison.parts, [](const Part& part) {
    return part.candidate.size() + part.baseline.size() > 2;
  });
}

v1::ScaleKind ScaleOf(const v1::Judging& judging, const std::string& metric) {
  const v1::ScaleKind given = judging.scale().kind();
  const bool is_its_own = metric == judging.metric() || metric == judging.test_metric();
  if (given != v1::SCALE_KIND_UNSPECIFIED && is_its_own) return given;
  const v1::ScaleKind natural = NaturalScale(metric);
  return natural != v1::SCALE_KIND_UNSPECIFIED ? natural : given;
}

const v1::TaskRange* RangeOfTask(const v1::Judging& judging, const std::string& task) {
  const auto& ranges = judging.scale().ranges();
  if (const auto found = ranges.find(task); found != ranges.end()) return &found->second;
  // The axis may spell a number in another way.
  const absl::StatusOr<double> number = ParseReal(task);
  const v1::TaskRange* only = nullptr;
  for (const auto& [name, range] : ranges) {
    if (!absl::EqualsIgnoreCase(name, task) && !(number.ok() && ParseReal(name) == number)) {
      continue;
    }
    if (std::exchange(only, &range) != nullptr) return nullptr;
  }
  return only;
}

absl::Status CheckScales(const v1::Judging& judging, std::span<const Comparison> comparisons) {
  if (!v1::ScaleKind_IsValid(judging.scale().kind())) return SpecError({"scale"}, "unknown scale");
  for (const auto& [task, range] : judging.scale().ranges()) {
    if (IsPrintable(task) && IsOrdinary(range.low()) && IsOrdinary(range.high()) &&
        range.high() - range.low() > 1e-30) {
      continue;
    }
    return SpecError({"scale", task}, "write [low, high], the lower number first");
  }
  for (const Comparison& comparison : comparisons | std::views::filter(IsOverall)) {
    const std::string metric = CriteriaOf(judging, comparison.claim).judged.metric;
    const v1::ScaleKind kind = ScaleOf(judging, metric);
    if (kind == v1::SCALE_KIND_UNSPECIFIED) {
      return SpecError(
          {"across"},
          absl::StrCat("say how tasks' values of ", Quote(metric),
                       " are made comparable, with `scale: linear`, `scale: log` or `scale: {TASK: "
                       "[low, high]}`; for `import`, in the file of --claims"));
    }
    for (const Part& part : comparison.parts) {
      if (kind != v1::SCALE_KIND_RANGES || RangeOfTask(judging, part.value) != nullptr) continue;
      return SpecError({"scale"}, absl::StrCat("it has no range for the task ", Quote(part.value)));
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
