#include "server/store/run_selection.h"

#include "common/planning/selector.h"
#include "server/store/columns.h"
#include "server/store/sweeps.h"

namespace fairsweep::store {

absl::StatusOr<RunSelection> SelectRuns(Transaction& tx, int64_t sweep_id,
                                        const v1::RunFilter& filter) {
  RunSelection selection;
  if (!filter.states().empty()) selection.states.emplace();
  for (const int state : filter.states()) {
    if (state == v1::RUN_STATE_UNSPECIFIED || !v1::RunState_IsValid(state)) {
      return absl::InvalidArgumentError("the filter has an unknown state");
    }
    selection.states->push_back(ToColumn(static_cast<v1::RunState>(state)));
  }
  if (!filter.seeds().empty()) {
    selection.seeds.emplace(filter.seeds().begin(), filter.seeds().end());
  }
  if (!filter.where().fields().empty()) {
    const std::vector<v1::Cell> cells = LoadCells(tx, sweep_id);
    ASSIGN_OR_RETURN(const Selector selector,
                     Selector::Read(filter.where(), ValuesOf(cells), {"where"}));
    selection.cells = selector.Select(cells);
  }
  if (const auto& wanted = filter.cells(); !wanted.empty()) {
    if (!selection.cells) selection.cells.emplace(wanted.begin(), wanted.end());
    std::erase_if(*selection.cells,
                  [&](int cell) { return std::ranges::count(wanted, cell) == 0; });
  }
  return selection;
}

}  // namespace fairsweep::store
