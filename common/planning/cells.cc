#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/grid.h"
#include "common/planning/plan.h"
#include "common/planning/rounds.h"
#include "common/planning/run_config.h"
#include "common/planning/seeds.h"
#include "common/planning/trials.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

absl::Status CheckSize(double cell_count, int64_t seed_count) {
  const absl::Status runs = CheckRunCount(cell_count * static_cast<double>(seed_count));
  if (!runs.ok()) return SpecError({"grid"}, runs.message());
  if (cell_count <= kMaxCellsPerSweep) return absl::OkStatus();
  return SpecError({"grid"}, absl::StrFormat("%.0f cells are over the limit of %d in one sweep",
                                             cell_count, kMaxCellsPerSweep));
}

void NoteIdleSettings(const Grid& grid, const std::vector<Point>& points,
                      std::vector<std::string>& notes) {
  for (const Setting& setting : AllSettings()) {
    const auto applies = [&](const Point& point) { return point.contains(setting.name); };
    if (setting.only_if && grid.IsGiven(setting.name) && std::ranges::none_of(points, applies)) {
      notes.push_back(
          absl::StrCat(setting.name, " has no effect, because no cell ", setting.only_if->words));
    }
  }
}

void NoteCutExamples(const v1::Data& data, const std::vector<Point>& points,
                     std::vector<std::string>& notes) {
  if (!data.has_classification()) return;
  const int64_t mean_length = data.train().token_count() / data.train().example_count();
  const auto context = [](const Point& point) { return point.at("context")->value.get<int64_t>(); };
  const int64_t shortest = context(std::ranges::min(points, {}, context));
  if (2 * mean_length < shortest) return;
  notes.push_back(absl::StrCat("the examples", data.name().empty() ? "" : " of ", data.name(),
                               " have ", Plural(mean_length, "token"),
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

// Each trial's id is a hash of its whole config.
absl::Status CheckConfigBytes(const Plan& plan) {
  constexpr int64_t kMostBytes = int64_t{1} << 30;
  int64_t bytes = 0;
  if (!IsTuned(plan.spec)) return absl::OkStatus();
  for (const nlohmann::json& config : plan.configs) {
    bytes += std::ssize(config.dump()) * MostRunsOfCell(plan.spec.tuning());
  }
  if (bytes <= kMostBytes) return absl::OkStatus();
  return SpecError({"tuning"},
                   "its runs' arguments and lists of files come to over the limit of 1 GiB; ask "
                   "for fewer trials or rounds, or ship fewer files");
}

// A setting such as stage2_lr applies to some cells only.
absl::Status CheckRangesApply(const Plan& plan) {
  std::set<std::string> applied;
  for (const v1::Cell& cell : plan.cells) {
    for (const v1::Range& range : cell.ranges()) applied.insert(range.name());
  }
  for (const v1::Architecture& entry : plan.spec.architectures()) {
    for (const v1::Range& range : RangesOf(plan.spec, entry)) {
      const Setting* setting = FindSetting(range.name());
      if (applied.contains(range.name()) || setting == nullptr || !setting->only_if) continue;
      return SpecError(
          PathOfRange(entry, range.name()),
          absl::StrCat("it would have no effect, because no cell ", setting->only_if->words));
    }
  }
  return absl::OkStatus();
}

// Makes a plan's cells, each of one architecture at one point.
class CellMaker {
 public:
  explicit CellMaker(Plan& plan) : plan_(plan) {}

  // Only its family and axes, which are all that a selector needs. So a cell that is left out need
  // not be possible.
  static v1::Cell Outline(const ResolvedArchitecture& architecture, const Point& point) {
    v1::Cell cell;
    cell.set_family(architecture.family);
    auto& axes = *cell.mutable_axes();
    axes[kArchitectureAxis] = architecture.name;
    axes.insert(architecture.tiers.begin(), architecture.tiers.end());
    for (const auto& [name, value] : point) {
      if (value->source == Coordinate::Source::kAxis) axes[name] = value->text;
    }
    return cell;
  }

  absl::Status Add(const ResolvedArchitecture& architecture, const Point& point) {
    ASSIGN_OR_RETURN(const Blueprint* blueprint, Draw(architecture, point));
    ASSIGN_OR_RETURN(Blueprint whole,
                     CompleteBlueprint(architecture, *blueprint, plan_.spec, point));
    whole.cell.MergeFrom(Outline(architecture, point));
    Keep(architecture, std::move(whole.cell), std::move(whole.config));
    return absl::OkStatus();
  }

  void Keep(const ResolvedArchitecture& architecture, v1::Cell cell, nlohmann::json config) {
    const std::string& entry = architecture.source->name();
    if (architecture.is_command && checked_entries_.insert(entry).second) {
      NoteUnknownPlaceholders(entry, config, plan_.notes);
    }
    cell.set_index(static_cast<int>(plan_.cells.size()));
    plan_.cells.push_back(std::move(cell));
    plan_.configs.push_back(std::move(config));
  }

 private:
  // Once for each context, precision and data set.
  absl::StatusOr<const Blueprint*> Draw(const ResolvedArchitecture& architecture,
                                        const Point& point) {
    std::vector<std::string> key;
    for (const char* name : {"context", "precision", kDatasetAxis}) {
      if (!architecture.is_command && point.contains(name)) key.push_back(point.at(name)->text);
    }
    const auto [entry, is_new] = drawn_.try_emplace({&architecture, key});
    Blueprint& blueprint = entry->second;
    if (!is_new) return &blueprint;
    ASSIGN_OR_RETURN(blueprint, DrawAt(architecture, plan_.spec, point));
    NoteTwin(architecture.name, blueprint.config);
    return &blueprint;
  }

  void NoteTwin(const std::string& name, const nlohmann::json& config) {
    const std::string& first = first_names_.try_emplace(config.dump(), name).first->second;
    const std::string note = absl::StrCat("architectures ", Quote(first), " and ", Quote(name),
                                          " are the same model, and share runs");
    std::vector<std::string>& notes = plan_.notes;
    if (first != name && (notes.empty() || notes.back() != note)) notes.push_back(note);
  }

  Plan& plan_;

  std::map<std::pair<const ResolvedArchitecture*, std::vector<std::string>>, Blueprint> drawn_;
  std::map<std::string, std::string> first_names_;
  std::set<std::string> checked_entries_;
};

}  // namespace

absl::Status ExpandCells(Plan& plan) {
  const v1::SweepSpec& spec = plan.spec;
  ASSIGN_OR_RETURN(const auto architectures, ResolveArchitectures(spec, plan.notes));
  ASSIGN_OR_RETURN(const Grid grid, Grid::Read(spec, plan.notes));
  RETURN_IF_ERROR(
      CheckSize(grid.Volume() * static_cast<double>(architectures.size()), MostSeeds(plan)));
  const std::vector<Point> trainer_points = grid.Points(/*for_command=*/false);
  const std::vector<Point> command_points =
      HasCommands(spec) ? grid.Points(/*for_command=*/true) : std::vector<Point>();
  NoteIdleSettings(grid, trainer_points, plan.notes);
  for (const v1::Data* data : DataSetsOf(spec)) {
    if (HasBuiltIn(spec)) NoteCutExamples(*data, trainer_points, plan.notes);
  }

  CellMaker maker(plan);
  std::vector<std::pair<const ResolvedArchitecture*, const Point*>> origins;
  std::vector<v1::Cell> outlines;
  for (const ResolvedArchitecture& architecture : architectures) {
    for (const Point& point : architecture.is_command ? command_points : trainer_points) {
      origins.emplace_back(&architecture, &point);
      outlines.push_back(CellMaker::Outline(architecture, point));
    }
  }
  ASSIGN_OR_RETURN(const std::vector<bool> is_excluded, FindExcluded(spec, outlines, plan.notes));
  std::optional<TrialPlanner> trials;
  if (IsTuned(spec)) {
    const auto cell_count = static_cast<double>(std::ranges::count(is_excluded, false));
    const absl::Status fits =
        CheckRunCount(cell_count * static_cast<double>(MostRunsOfCell(spec.tuning())));
    if (!fits.ok()) {
      return SpecError({"tuning"},
                       absl::StrCat(fits.message(), "; ask for fewer trials or rounds"));
    }
    ASSIGN_OR_RETURN(trials, TrialPlanner::For(spec));
  }
  for (size_t i = 0; i < origins.size(); ++i) {
    if (is_excluded[i]) continue;
    if (trials) {
      ASSIGN_OR_RETURN(nlohmann::json config, trials->Sketch(outlines[i]));
      maker.Keep(*origins[i].first, std::move(outlines[i]), std::move(config));
    } else {
      RETURN_IF_ERROR(maker.Add(*origins[i].first, *origins[i].second));
    }
  }
  RETURN_IF_ERROR(CheckConfigBytes(plan));
  return CheckRangesApply(plan);
}

absl::StatusOr<Plan> PlanMoreCells(v1::SweepSpec spec, std::span<const Axes> wanted,
                                   int first_index) {
  Plan plan{.spec = std::move(spec)};
  ASSIGN_OR_RETURN(plan.seeds, ResolveSeeds(plan.spec.seeds(), plan.notes));
  RETURN_IF_ERROR(CheckSize(static_cast<double>(first_index + wanted.size()), MostSeeds(plan)));
  ASSIGN_OR_RETURN(const auto architectures, ResolveArchitectures(plan.spec, plan.notes));
  ASSIGN_OR_RETURN(const Grid grid, Grid::Read(plan.spec, plan.notes));
  CellMaker maker(plan);
  for (const ResolvedArchitecture& architecture : architectures) {
    for (const Axes& axes : wanted) {
      if (axes.at(kArchitectureAxis) != architecture.name) continue;
      ASSIGN_OR_RETURN(const Point point, grid.PointAt(axes, architecture.is_command));
      const v1::Cell outline = CellMaker::Outline(architecture, point);
      if (Axes(outline.axes().begin(), outline.axes().end()) != axes) continue;  // Another tier's.
      RETURN_IF_ERROR(maker.Add(architecture, point));
    }
  }
  if (plan.cells.size() != wanted.size()) {
    return absl::InvalidArgumentError("the grid has no such cell");
  }
  for (v1::Cell& cell : plan.cells) cell.set_index(first_index++);
  return plan;
}

}  // namespace fairsweep
