#include "common/planning/cells.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/command.h"
#include "common/planning/grid.h"
#include "common/planning/run_config.h"
#include "common/planning/seeds.h"
#include "common/planning/tuning.h"
#include "common/planning/variants.h"

namespace fairsweep {
namespace {

// Where a cell comes from.
struct Origin {
  const ResolvedArchitecture* architecture;
  const GridPoint* point;
};

// Says which cells to leave out.
using Filter = absl::FunctionRef<absl::StatusOr<std::vector<bool>>(const std::vector<v1::Cell>&)>;

absl::Status CheckSize(double cell_count, int64_t seed_count) {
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

void NoteCutExamples(const v1::Data& data, const std::vector<GridPoint>& points,
                     std::vector<std::string>& notes) {
  if (!data.has_classification()) return;
  const int64_t mean_length = data.train().token_count() / data.train().example_count();
  const auto context = [](const GridPoint& point) {
    return point.at("context")->value.get<int64_t>();
  };
  const int64_t shortest = context(std::ranges::min(points, {}, context));
  if (2 * mean_length < shortest) return;
  notes.push_back(absl::StrCat("the examples have ", Plural(mean_length, "token"),
                               " on average, and those longer than the context of ", shortest,
                               " are cut"));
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

// Only its family and axes, which are all that a filter needs. So a cell that is left out need not
// be possible.
v1::Cell Outline(const Origin& origin, const Grid& grid, bool has_tiers) {
  const ResolvedArchitecture& architecture = *origin.architecture;
  v1::Cell cell;
  cell.set_family(architecture.family);
  auto& axes = *cell.mutable_axes();
  axes[kArchitectureAxis] = architecture.name;
  if (has_tiers && architecture.parameters) {
    axes[kParametersAxis] = FormatCount(*architecture.parameters);
  }
  for (const auto& [name, value] : *origin.point) {
    if (grid.IsAxis(name)) axes[name] = value->text;
  }
  return cell;
}

// Draws each architecture once for each context.
class Blueprints {
 public:
  Blueprints(const v1::Data& data, std::vector<std::string>& notes) : data_(data), notes_(notes) {}

  absl::StatusOr<const Blueprint*> Of(const Origin& origin) {
    const ResolvedArchitecture& architecture = *origin.architecture;
    const int64_t context =
        architecture.is_command ? 0 : origin.point->at("context")->value.get<int64_t>();
    const auto [entry, is_new] = drawn_.try_emplace({&architecture, context});
    Blueprint& blueprint = entry->second;
    if (!is_new) return &blueprint;
    ASSIGN_OR_RETURN(blueprint, architecture.draw({data_.vocabulary(), context,
                                                   data_.classification().labels_size()}));
    if (blueprint.cell.parameters() > kMaxParameters) {
      return SpecError(
          {"architectures", architecture.entry},
          absl::StrCat(blueprint.cell.parameters(), " parameters are over the limit of ",
                       FormatCount(kMaxParameters), " in one model"));
    }
    RETURN_IF_ERROR(google::protobuf::util::JsonStringToMessage(blueprint.config["options"].dump(),
                                                                blueprint.cell.mutable_options()));
    NoteTwin(architecture.name, blueprint.config);
    return &blueprint;
  }

 private:
  void NoteTwin(const std::string& name, const nlohmann::json& config) {
    const std::string& first = first_names_.try_emplace(config.dump(), name).first->second;
    const std::string note = absl::StrCat("architectures ", Quote(first), " and ", Quote(name),
                                          " are the same model, and share runs");
    if (first != name && (notes_.empty() || notes_.back() != note)) notes_.push_back(note);
  }

  const v1::Data& data_;
  std::vector<std::string>& notes_;
  std::map<std::pair<const ResolvedArchitecture*, int64_t>, Blueprint> drawn_;
  std::map<std::string, std::string> first_names_;
};

absl::Status Expand(Plan& plan, Filter filter) {
  const v1::SweepSpec& spec = plan.spec;
  ASSIGN_OR_RETURN(const auto architectures, ResolveArchitectures(spec, plan.notes));
  ASSIGN_OR_RETURN(const Grid grid, Grid::Read(spec, plan.notes));
  RETURN_IF_ERROR(
      CheckSize(grid.Volume() * static_cast<double>(architectures.size()), MostSeeds(plan)));
  const std::vector<GridPoint> trainer_points = grid.Points(/*for_command=*/false);
  const std::vector<GridPoint> command_points =
      HasCommand(spec) ? grid.Points(/*for_command=*/true) : std::vector<GridPoint>();
  NoteIdleSettings(grid, trainer_points, plan.notes);
  if (HasBuiltIn(spec)) NoteCutExamples(spec.data(), trainer_points, plan.notes);

  const bool has_tiers = HasTiers(spec);
  std::vector<Origin> origins;
  std::vector<v1::Cell> cells;
  for (const ResolvedArchitecture& architecture : architectures) {
    for (const GridPoint& point : architecture.is_command ? command_points : trainer_points) {
      origins.push_back({&architecture, &point});
      cells.push_back(Outline(origins.back(), grid, has_tiers));
    }
  }
  ASSIGN_OR_RETURN(const std::vector<bool> is_left_out, filter(cells));

  std::set<std::string> checked_entries;
  Blueprints blueprints(spec.data(), plan.notes);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (is_left_out[i]) continue;
    ASSIGN_OR_RETURN(const Blueprint* blueprint, blueprints.Of(origins[i]));
    const auto complete =
        origins[i].architecture->is_command ? MakeCommandConfig : MakeTrainerConfig;
    ASSIGN_OR_RETURN(nlohmann::json config,
                     complete(blueprint->config, spec, grid, *origins[i].point));
    const std::string& entry = origins[i].architecture->entry;
    if (origins[i].architecture->is_command && checked_entries.insert(entry).second) {
      NoteUnknownPlaceholders(entry, config, plan.notes);
    }
    cells[i].MergeFrom(blueprint->cell);
    cells[i].set_index(static_cast<int>(plan.cells.size()));
    // A command's `steps` may be a key of the user's, with any value.
    const nlohmann::json steps = config["recipe"].value("steps", nlohmann::json());
    if (steps.is_number_integer() && steps > 0 && steps <= kMaxBudget) {
      cells[i].set_steps(steps.get<int64_t>());
    }
    plan.cells.push_back(std::move(cells[i]));
    plan.configs.push_back(std::move(config));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ExpandCells(Plan& plan) {
  return Expand(plan,
                [&](const auto& cells) { return FindExcluded(plan.spec, cells, plan.notes); });
}

absl::StatusOr<Plan> PlanMoreCells(v1::SweepSpec spec, std::span<const Axes> wanted,
                                   int first_index) {
  // The values that the grid has stay first, since a command gets them as they were written.
  for (v1::Axis& axis : *spec.mutable_grid()) {
    if (!IsTuningAxis(spec, axis.name())) continue;
    std::set<std::string> numbers;
    for (const Axes& axes : wanted) {
      const auto found = axes.find(axis.name());
      if (found != axes.end() && ParseReal(found->second).ok()) numbers.insert(found->second);
    }
    for (const std::string& number : numbers) *axis.add_values() = TextValue(number);
  }
  Plan plan{.spec = std::move(spec)};
  ASSIGN_OR_RETURN(plan.seeds, ResolveSeeds(plan.spec.seeds(), plan.notes));
  const std::set<Axes> kept(wanted.begin(), wanted.end());
  RETURN_IF_ERROR(Expand(plan, [&](const std::vector<v1::Cell>& cells) {
    std::vector<bool> is_left_out;
    is_left_out.reserve(cells.size());
    for (const v1::Cell& cell : cells) {
      is_left_out.push_back(!kept.contains(Axes(cell.axes().begin(), cell.axes().end())));
    }
    return is_left_out;
  }));
  if (plan.cells.size() != kept.size()) {
    return absl::InvalidArgumentError("the grid has no such cell");
  }
  for (v1::Cell& cell : plan.cells) cell.set_index(first_index++);
  RETURN_IF_ERROR(CheckSize(first_index, MostSeeds(plan)));
  return plan;
}

}  // namespace fairsweep
