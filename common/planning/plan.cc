#include "common/planning/plan.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/planning/architecture.h"
#include "common/planning/claims.h"
#include "common/planning/grid.h"
#include "common/planning/judging.h"
#include "common/planning/run_config.h"
#include "common/planning/scheduling.h"
#include "common/planning/seeds.h"
#include "common/planning/selector.h"

namespace fairsweep {
namespace {

constexpr int64_t kMaxCellsPerSweep = 100'000;
constexpr int64_t kMaxParameters = 10'000'000'000;
constexpr int kMaxSelectors = 1000;
constexpr size_t kMaxNotes = 50;

absl::Status CheckName(const std::string& name) {
  RETURN_IF_ERROR(Located({"name"}, ReadLabel(name)).status());
  if (std::ranges::all_of(name, absl::ascii_isdigit)) {
    return SpecError({"name"}, "a name of digits alone would read as a sweep's id; add a letter");
  }
  return absl::OkStatus();
}

absl::Status CheckSize(double cell_count, size_t seed_count) {
  const absl::Status runs = CheckRunCount(cell_count * static_cast<double>(seed_count));
  if (!runs.ok()) return SpecError({"grid"}, runs.message());
  if (cell_count <= kMaxCellsPerSweep) return absl::OkStatus();
  return SpecError({"grid"}, absl::StrFormat("%.0f cells are over the limit of %d in one sweep",
                                             cell_count, kMaxCellsPerSweep));
}

void NoteIdleSettings(const Grid& grid, const std::vector<GridPoint>& points,
                      std::vector<std::string>& notes) {
  for (const auto& [name, needs] :
       {std::pair{"schedule", "is ternary"}, std::pair{"stage2_lr", "has a split schedule"}}) {
    const auto applies = [&](const GridPoint& point) { return point.contains(name); };
    if (grid.IsGiven(name) && std::ranges::none_of(points, applies)) {
      notes.push_back(absl::StrCat(name, " has no effect, because no cell ", needs));
    }
  }
}

// Each architecture at each point, in that order.
std::vector<v1::Cell> Cross(const std::vector<ResolvedArchitecture>& architectures,
                            const Grid& grid, const std::vector<GridPoint>& points) {
  std::vector<v1::Cell> cells;
  for (const ResolvedArchitecture& architecture : architectures) {
    std::map<int64_t, std::pair<int64_t, int64_t>> counts;  // By context.
    for (const GridPoint& point : points) {
      v1::Cell& cell = cells.emplace_back();
      cell.set_family(architecture.family->name);
      (*cell.mutable_axes())[kArchitectureAxis] = architecture.name;
      for (const auto& [name, value] : point) {
        if (grid.IsAxis(name)) (*cell.mutable_axes())[name] = value->text;
      }
      const auto context = point.at("context")->value.get<int64_t>();
      const auto [entry, is_new] = counts.try_emplace(context);
      if (is_new) {
        const Manifest manifest =
            architecture.family->manifest(architecture.options, kByteVocabulary, context);
        entry->second = {manifest.ParameterCount(), manifest.FullPrecisionCount()};
      }
      cell.set_parameters(entry->second.first);
      cell.set_full_precision_parameters(entry->second.second);
    }
  }
  return cells;
}

absl::StatusOr<std::vector<bool>> FindExcluded(const v1::SweepSpec& spec,
                                               const std::vector<v1::Cell>& cells,
                                               std::vector<std::string>& notes) {
  const AxisValues known = ValuesOf(cells);
  std::vector<bool> excluded(cells.size());
  for (int index = 0; index < spec.exclude_size(); ++index) {
    ASSIGN_OR_RETURN(const Selector selector,
                     Selector::Read(spec.exclude(index), known, SpecPath{"exclude"} / index));
    const std::vector<int> matches = selector.Select(cells);
    if (matches.empty()) notes.push_back(absl::StrCat("exclude.", index, " matches no cell"));
    for (const int cell : matches) excluded[cell] = true;
  }
  if (std::ranges::count(excluded, false) == 0) return SpecError({"exclude"}, "no cell is left");
  return excluded;
}

// Fills in the plan's cells and configs.
absl::Status Expand(Plan& plan) {
  const v1::SweepSpec& spec = plan.spec;
  ASSIGN_OR_RETURN(const auto architectures, ResolveArchitectures(spec, plan.notes));
  ASSIGN_OR_RETURN(const Grid grid, Grid::Read(spec, plan.notes));
  RETURN_IF_ERROR(CheckSize(grid.Volume() * static_cast<double>(architectures.size()),
                            spec.seeds().list().values_size()));
  const std::vector<GridPoint> points = grid.Points();
  NoteIdleSettings(grid, points, plan.notes);

  std::vector<v1::Cell> cells = Cross(architectures, grid, points);
  ASSIGN_OR_RETURN(const std::vector<bool> excluded, FindExcluded(spec, cells, plan.notes));
  for (size_t i = 0; i < cells.size(); ++i) {
    if (excluded[i]) continue;
    if (cells[i].parameters() > kMaxParameters) {
      return SpecError({"architectures", cells[i].axes().at(kArchitectureAxis)},
                       absl::StrCat(cells[i].parameters(), " parameters are over the limit of ",
                                    FormatCount(kMaxParameters), " in one model"));
    }
    ASSIGN_OR_RETURN(nlohmann::json config, MakeRunConfig(architectures[i / points.size()], grid,
                                                          points[i % points.size()], spec.data()));
    cells[i].set_index(static_cast<int>(plan.cells.size()));
    cells[i].set_steps(config["recipe"]["steps"].get<int64_t>());
    plan.cells.push_back(std::move(cells[i]));
    plan.configs.push_back(std::move(config));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> PlanSweep(const v1::SweepSpec& spec) {
  RETURN_IF_ERROR(CheckName(spec.name()));
  for (const auto& [key, count] : {std::pair{"exclude", spec.exclude_size()},
                                   std::pair{"compare", spec.judging().compare_size()}}) {
    if (count > kMaxSelectors) {
      return SpecError({key},
                       absl::StrCat("the list is over the limit of ", kMaxSelectors, " entries"));
    }
  }
  Plan plan{.spec = spec};
  ASSIGN_OR_RETURN(*plan.spec.mutable_scheduling(), ResolveScheduling(spec.scheduling()));
  ASSIGN_OR_RETURN(*plan.spec.mutable_data(), ResolveData(spec.data()));
  if (spec.data().train().sha256() == spec.data().valid().sha256()) {
    plan.notes.emplace_back(
        "train and valid are the same text, so the losses reward memorising it");
  }
  ASSIGN_OR_RETURN(*plan.spec.mutable_judging(), ResolveJudging(spec.judging()));
  ASSIGN_OR_RETURN(const std::vector<int64_t> seeds, ResolveSeeds(spec.seeds(), plan.notes));
  plan.spec.mutable_seeds()->mutable_list()->mutable_values()->Assign(seeds.begin(), seeds.end());
  RETURN_IF_ERROR(Expand(plan));
  ASSIGN_OR_RETURN(const auto comparisons, ResolveClaims(plan.spec, plan.cells, plan.notes));
  plan.verdict_count = static_cast<int>(comparisons.size());
  if (plan.notes.size() > kMaxNotes) {
    const size_t more = plan.notes.size() - kMaxNotes;
    plan.notes.resize(kMaxNotes);
    plan.notes.push_back(absl::StrCat("and ", more, " more notes"));
  }
  return plan;
}

std::vector<std::string> SettingNames() {
  const auto names = AllSettings() | std::views::transform(&Setting::name);
  return {names.begin(), names.end()};
}

}  // namespace fairsweep
