#include "common/wording/cells.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "common/settings/settings.h"

namespace fairsweep {
namespace {

std::string Phrase(const std::string& axis, const std::string& value) {
  if (axis == kBytesAxis && absl::EndsWith(value, "B")) return value;
  if (axis == kParametersAxis) return absl::StrCat(value, " parameters");
  return NeedsNoName(axis) ? value : absl::StrCat(axis, " ", value);
}

const char* Preposition(const std::string& axis, const std::string& value) {
  if (axis == "precision") return " in ";
  return axis == "schedule" && value == "scratch" ? " from " : " at ";
}

}  // namespace

bool NeedsNoName(const std::string& axis) {
  const Setting* setting = FindSetting(axis);
  return axis == kArchitectureAxis || axis == kFamilyAxis ||
         (setting != nullptr && setting->needs_no_name);
}

std::string Percent(double share) {
  const double percent = 100 * std::abs(share);
  if (percent > 0 && percent < 0.05) return "less than 0.1%";
  return percent < 1e6 ? absl::StrFormat("%.1f%%", percent) : absl::StrFormat("%.2e%%", percent);
}

std::string FormatCost(double full_runs) {
  return full_runs < 100 ? absl::StrCat(std::round(10 * full_runs) / 10)
                         : FormatThousands(std::llround(full_runs));
}

std::string DescribeCell(const v1::Cell& cell, std::span<const std::string> axes) {
  std::vector<std::string> phrases;
  for (const std::string& axis : axes) {
    if (const std::string* value = ValueOn(cell, axis)) phrases.push_back(Phrase(axis, *value));
  }
  return absl::StrJoin(phrases, " ");
}

std::vector<std::string> VaryingAxes(std::span<const v1::Cell> cells, std::span<const int> indexes,
                                     std::span<const std::string> axis_names) {
  std::vector<std::string> varying;
  for (const std::string& axis : axis_names) {
    const auto differs = [&](int cell) {
      const std::string* first = ValueOn(cells[indexes.front()], axis);
      const std::string* value = ValueOn(cells[cell], axis);
      return value != nullptr && first != nullptr ? *value != *first : value != first;
    };
    if (std::ranges::any_of(indexes, differs)) varying.push_back(axis);
  }
  return varying;
}

std::string DescribeCondition(const Axes& condition, std::span<const std::string> axis_names) {
  std::string text;
  bool is_first = true;
  for (const std::string& axis : axis_names) {
    const auto found = condition.find(axis);
    if (found == condition.end()) continue;
    const char* lead = " for ";
    if (axis != kArchitectureAxis) {
      lead = std::exchange(is_first, false) ? Preposition(axis, found->second) : " ";
    }
    absl::StrAppend(&text, lead, Phrase(axis, found->second));
  }
  return text;
}

}  // namespace fairsweep
