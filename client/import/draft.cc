#include "client/import/draft.h"

#include <algorithm>

#include "client/tables/table.h"
#include "common/planning/selector.h"

namespace fairsweep::importer {

std::optional<std::string> Draft::AxisCalled(const std::string& name) const {
  const std::vector<std::string> axes = AxisNames(request.spec());
  if (std::ranges::count(axes, name) > 0) return name;
  const std::vector<size_t> found = tables::MatchColumns(axis_columns, name);
  return found.size() == 1 ? std::optional(axes[found[0]]) : std::nullopt;
}

}  // namespace fairsweep::importer
