#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep::importer {

// An import, before it is sent.
struct Draft {
  // The axis that has this name, or whose column has.
  std::optional<std::string> AxisCalled(const std::string& name) const;

  v1::ImportResultsRequest request;
  // The table's column behind "architecture", then behind each axis of the grid.
  std::vector<std::string> axis_columns;
  // What was left out or assumed.
  std::vector<std::string> notes;
};

}  // namespace fairsweep::importer
