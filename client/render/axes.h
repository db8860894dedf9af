#pragma once

#include <google/protobuf/map.h>

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// A cell's place in the grid. The API's maps have no order, so one is given here.
using Axes = google::protobuf::Map<std::string, std::string>;

// `present` with "architecture" first, then as in `preferred`, then by name.
std::vector<std::string> OrderAxisNames(std::set<std::string> present,
                                        std::span<const std::string> preferred);

// The axes that any of `items` (cells or runs) has, in that order.
template <typename Items>
std::vector<std::string> AxisNames(const Items& items,
                                   std::span<const std::string> preferred = {}) {
  std::set<std::string> present;
  for (const auto& item : items) {
    for (const auto& [name, value] : item.axes()) present.insert(name);
  }
  return OrderAxisNames(std::move(present), preferred);
}

// The axes of `grid`, in the order of the sweep file.
std::vector<std::string> GridNames(const v1::SweepSpec& spec);

// The value on each of `names`, or `absent` where that axis does not apply.
std::vector<std::string> AxisValues(const Axes& axes, std::span<const std::string> names,
                                    std::string_view absent);

// Those of `names` that apply: "wide 16M fp32 lr=3e-4". Values that speak for themselves go bare.
std::string DescribeAxes(const Axes& axes, std::span<const std::string> names);

// "wide 16M fp32 lr=3e-4 seed 0", escaped.
std::string DescribeRun(const v1::Run& run);

}  // namespace fairsweep
