#include "client/import/rates.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/tables/table.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/planning/tuning.h"

namespace fairsweep::importer {
namespace {

// Such as "encoder_lr", which may or may not be what was tuned.
bool NamesSomeRate(std::string_view column) {
  const std::string key = tables::BareKey(column);
  return key.ends_with("_lr") || absl::StrReplaceAll(key, {{"_", ""}}).ends_with("learningrate");
}

}  // namespace

bool NamesThePeakRate(const std::string& column) {
  const std::string key = tables::BareKey(column);
  return !absl::StrContains(key, "stage2") && IsRateName(key);
}

void AdoptRateAxis(Sheet& sheet, std::vector<AxisColumn>& axes) {
  const auto grid = axes | std::views::drop(1);
  const auto is_peak = [&](const AxisColumn& axis) {
    return NamesThePeakRate(sheet.table().columns[axis.column]);
  };
  if (std::ranges::count_if(grid, is_peak) != 1) return;
  AxisColumn& axis = *std::ranges::find_if(grid, is_peak);
  if (!KnownAxis(axis.axis).empty()) return;
  axis.axis = "lr";
  sheet.Note(absl::StrCat("column ", sheet.NameOf(axis.column),
                          " is taken for the learning rate, and its axis is called lr"));
}

absl::Status AddTunedAxes(std::span<const std::string> names, Draft& draft) {
  v1::SweepSpec& spec = *draft.request.mutable_spec();
  for (const std::string& name : names) {
    const std::optional<std::string> axis = draft.AxisCalled(name);
    if (!axis || axis == kArchitectureAxis) {
      return absl::InvalidArgumentError(
          absl::StrCat("each side is to compete at its best ", Quote(name),
                       ", but that is no axis; name it in --by, after the first column"));
    }
    if (!IsTuningAxis(spec, *axis)) spec.add_best_of(*axis);
  }
  for (const v1::Axis& axis : spec.grid()) {
    if (IsTuningAxis(spec, axis.name()) || draft.axis_columns.empty()) continue;
    if (NamesThePeakRate(axis.name())) {
      spec.add_best_of(axis.name());
    } else if (NamesSomeRate(axis.name())) {
      draft.notes.push_back(
          absl::StrCat("column ", Quote(axis.name()),
                       " is a setting, with verdicts for each value; for each "
                       "side to compete at its best one, name it under --best-of"));
    }
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::importer
