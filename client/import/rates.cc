#include "client/import/rates.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/tables/columns.h"
#include "common/planning/tuning.h"

namespace fairsweep::importer {
namespace {

// Words before "lr" that say where it is kept or that it is the peak, and not whose rate it is. A
// word comes before any that it starts with.
constexpr auto kQualifiers = std::to_array<std::string_view>(
    {"adamw",           "adam",         "args",    "base",     "cfg",    "config", "hparams",
     "hyperparameters", "initial",      "init",    "kwargs",   "max",    "model",  "optimizer",
     "optimiser",       "optimization", "optim",   "opt",      "params", "peak",   "sgd",
     "solver",          "start",        "trainer", "training", "train"});

// With no marks between words, so that "baseLearningRate" and "base_lr" are both "baselr".
std::string Squeezed(std::string_view column) {
  const std::string joined = absl::StrReplaceAll(tables::BareKey(column), {{"_", ""}});
  return absl::StrReplaceAll(joined, {{"learningrate", "lr"}});
}

// Such as "encoder_lr", which may or may not be what was tuned.
bool NamesSomeRate(std::string_view column) {
  const std::string key = tables::BareKey(column);
  return key.ends_with("_lr") || absl::StrReplaceAll(key, {{"_", ""}}).ends_with("learningrate");
}

}  // namespace

bool NamesThePeakRate(std::string_view column) {
  const std::string name = Squeezed(column);
  std::string_view rest = name;
  const auto drop = [&](std::string_view word) { return absl::ConsumePrefix(&rest, word); };
  while (std::ranges::any_of(kQualifiers, drop)) {
  }
  return rest == "lr";
}

void AdoptRateAxis(Sheet& sheet, std::vector<AxisColumn>& axes) {
  const auto grid = axes | std::views::drop(1);
  const auto is_peak = [&](const AxisColumn& axis) {
    return NamesThePeakRate(sheet.table().columns[axis.column]);
  };
  const bool is_clear = std::ranges::count_if(grid, is_peak) == 1;
  for (AxisColumn& axis : grid) {
    if (axis.axis == "lr" || axis.axis == "stage2_lr" || axis.axis == "learning_rate") continue;
    if (is_clear && is_peak(axis)) {
      axis.axis = "lr";
      sheet.Note(absl::StrCat("column ", sheet.NameOf(axis.column),
                              " is taken for the learning rate, and its axis is called lr"));
    } else if (is_peak(axis) || NamesSomeRate(axis.axis)) {
      sheet.Note(absl::StrCat("column ", sheet.NameOf(axis.column),
                              " is a setting, with verdicts for each value; for each side to "
                              "compete at its best one, rename it to lr or stage2_lr"));
    }
  }
}

}  // namespace fairsweep::importer
