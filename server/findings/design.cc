#include "server/findings/design.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <ranges>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"
#include "common/planning/setting_values.h"
#include "common/planning/tuning.h"
#include "common/wording/cells.h"

namespace fairsweep::findings {
namespace {

std::vector<std::vector<int>> GroupByClaim(std::span<const Comparison> comparisons) {
  using Key = std::tuple<std::optional<int>, const AxisValues&, const AxisValues&>;
  std::map<Key, size_t> positions;
  std::vector<std::vector<int>> claims;
  for (int position = 0; const Comparison& comparison : comparisons) {
    const auto [entry, is_new] =
        positions.try_emplace(Key(comparison.claim, comparison.candidate.selector.terms,
                                  comparison.baseline.selector.terms),
                              claims.size());
    if (is_new) claims.emplace_back();
    claims[entry->second].push_back(position++);
  }
  return claims;
}

std::string Describe(const v1::Cell& cell, std::span<const std::string> axes) {
  std::string name = DescribeCell(cell, axes);
  return name.empty() ? ArchitectureOf(cell) : name;
}

}  // namespace

bool IsSizeAxis(const std::string& axis) {
  return absl::EqualsIgnoreCase(axis, "parameters") || absl::EqualsIgnoreCase(axis, "params") ||
         absl::EqualsIgnoreCase(axis, "size") || axis == kBytesAxis;
}

bool IsBudgetAxis(const std::string& axis) { return absl::EqualsIgnoreCase(axis, "budget"); }

const std::string& ArchitectureOf(const v1::Cell& cell) {
  static const std::string axis = kArchitectureAxis;
  static const std::string none;
  const std::string* name = ValueOn(cell, axis);
  return name == nullptr ? none : *name;
}

bool Contrasts(const Comparison& comparison, bool (*is_axis)(const std::string&)) {
  const auto names_it = [&](const Side& side) {
    return std::ranges::any_of(side.selector.terms | std::views::keys, [&](const auto& axis) {
      return is_axis(axis) && !comparison.condition.contains(axis);
    });
  };
  return names_it(comparison.candidate) || names_it(comparison.baseline);
}

Design::Design(const v1::SweepSpec& spec, std::span<const v1::Cell> cells,
               std::span<const Comparison> comparisons, bool imported, std::vector<int> trials)
    : spec_(spec),
      cells_(cells),
      comparisons_(comparisons),
      imported_(imported),
      trials_(std::move(trials)),
      comparisons_of_(cells.size()),
      claims_(GroupByClaim(comparisons)),
      tuning_axes_(TuningAxes(spec)) {
  for (const v1::Architecture& entry : spec.architectures()) entries_[entry.name()] = &entry;
  for (int position = 0; position < comparison_count(); ++position) {
    for (const int cell : CellsOf(comparisons[position])) comparisons_of_[cell].push_back(position);
  }
  std::vector<int> all(cells.size());
  std::iota(all.begin(), all.end(), 0);
  std::ranges::copy_if(all, std::back_inserter(compared_cells_),
                       [&](int cell) { return !comparisons_of_[cell].empty(); });
  if (!all.empty()) varying_axes_ = VaryingAxes(cells, all, AxisNames(spec));
  varying_axes_but_rates_ = varying_axes_;
  for (const std::string& axis : tuning_axes_) std::erase(varying_axes_but_rates_, axis);
  std::erase_if(tuning_axes_, [&](const std::string& axis) { return !Varies(axis); });
}

const v1::Architecture* Design::EntryOf(int cell) const {
  // An entry's lists add parts such as "/layers=2" to its name.
  for (std::string_view name = ArchitectureOf(cells_[cell]);;
       name = name.substr(0, name.rfind('/'))) {
    if (const auto found = entries_.find(name); found != entries_.end()) return found->second;
    if (!absl::StrContains(name, '/')) return nullptr;
  }
}

bool Design::IsBuiltIn(int cell) const {
  const v1::Architecture* entry = EntryOf(cell);
  // A table may give a count, but tells nothing else of the model or of how it was trained.
  if (entry == nullptr) return cells_[cell].full_precision_parameters() > 0;
  return cells_[cell].parameters() > 0 && entry->command().empty();
}

double Design::CountTries(const Side& side) const {
  double tries = 0;
  for (const int cell : side.cells) {
    if (!trials_.empty()) {
      tries += trials_[cell];
    } else {
      tries += IsTuned(spec_) ? TrialCount(spec_.tuning(), cells_[cell]) : 1;
    }
  }
  return tries;
}

bool Design::Varies(const std::string& axis) const {
  return std::ranges::find(varying_axes_, axis) != varying_axes_.end();
}

bool Design::HasSeveralArchitectures(std::span<const int> cells) const {
  return std::ranges::any_of(cells, [&](int index) {
    return ArchitectureOf(cell(index)) != ArchitectureOf(cell(cells.front()));
  });
}

std::optional<std::string> Design::SettingOf(int cell, const std::string& name) const {
  if (const std::string* text = ValueOn(cells_[cell], name)) return *text;
  const Setting* setting = FindSetting(name);
  if (setting == nullptr) return std::nullopt;
  const auto given = spec_.recipe().fields().find(name);
  if (given == spec_.recipe().fields().end()) {
    const std::optional<SettingValue> usual = IsBuiltIn(cell) ? DefaultOf(*setting) : std::nullopt;
    return usual ? std::optional(usual->text) : std::nullopt;
  }
  absl::StatusOr<SettingValue> value = ReadSetting(*setting, given->second);
  return value.ok() ? std::optional(std::move(value->text)) : std::nullopt;
}

std::string Design::Name(int cell) const { return Describe(cells_[cell], varying_axes_); }

std::string Design::NameAtAnyRate(int cell) const {
  return Describe(cells_[cell], varying_axes_but_rates_);
}

PairNames Design::Names(int first, int second) const {
  return NamesOn(varying_axes_, first, second);
}

PairNames Design::NamesAtAnyRate(int first, int second) const {
  return NamesOn(varying_axes_but_rates_, first, second);
}

PairNames Design::NamesOn(std::span<const std::string> axes, int first, int second) const {
  std::vector<std::string> differing;
  Axes shared;
  for (const std::string& axis : axes) {
    const std::string* ours = ValueOn(cells_[first], axis);
    const std::string* theirs = ValueOn(cells_[second], axis);
    if (ours != nullptr && theirs != nullptr && *ours == *theirs) {
      shared.emplace(axis, *ours);
    } else {
      differing.push_back(axis);
    }
  }
  return {Describe(cells_[first], differing), Describe(cells_[second], differing), Where(shared)};
}

std::string Design::Where(const Axes& condition) const {
  return DescribeCondition(condition, varying_axes_);
}

std::string Design::Remedy(std::string for_sweep_file, std::string for_import) const {
  return imported_ ? std::move(for_import) : std::move(for_sweep_file);
}

}  // namespace fairsweep::findings
