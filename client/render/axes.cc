#include "client/render/axes.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/render/display.h"

namespace fairsweep {

std::vector<std::string> OrderAxisNames(std::set<std::string> present,
                                        std::span<const std::string> preferred) {
  std::vector<std::string> names;
  if (present.erase("architecture") > 0) names.emplace_back("architecture");
  for (const std::string& name : preferred) {
    if (present.erase(name) > 0) names.push_back(name);
  }
  names.insert(names.end(), present.begin(), present.end());
  return names;
}

std::vector<std::string> GridNames(const v1::SweepSpec& spec) {
  std::vector<std::string> names;
  for (const v1::Axis& axis : spec.grid()) names.push_back(axis.name());
  return names;
}

std::vector<std::string> AxisValues(const Axes& axes, std::span<const std::string> names,
                                    std::string_view absent) {
  std::vector<std::string> values;
  for (const std::string& name : names) {
    const auto found = axes.find(name);
    values.emplace_back(found == axes.end() ? absent : found->second);
  }
  return values;
}

std::string DescribeAxes(const Axes& axes, std::span<const std::string> names) {
  std::vector<std::string> parts;
  for (const std::string& name : names) {
    const auto found = axes.find(name);
    if (found == axes.end()) continue;
    const bool bare =
        name == "architecture" || name == "budget" || name == "precision" || name == "schedule";
    parts.push_back(bare ? found->second : absl::StrCat(name, "=", found->second));
  }
  return absl::StrJoin(parts, " ");
}

std::string DescribeRun(const v1::Run& run) {
  const std::string cell = DescribeAxes(run.axes(), AxisNames(std::span(&run, 1)));
  return EscapeControls(absl::StrCat(cell, " seed ", run.seed()));
}

}  // namespace fairsweep
