#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/time/time.h"
#include "fairsweep/v1/sweep_service.pb.h"
#include "server/scheduling/forecast.h"
#include "server/store/database.h"

namespace fairsweep::store {

// The copies of sweeps' reports behind the views for dashboards, and behind live pages.
//
// A server takes a turn at one in a transaction, reads the sweep in a second, judges it with no
// connection held, and stores it in a third. A sweep is looked at from when it is changed until it
// is stored as ended, so workers' calls have nothing to mark, and history costs nothing.

// Makes the report due now, and voids any turn that is under way.
void ExpireReport(Transaction& tx, int64_t sweep_id);

struct ReportTurn {
  int64_t sweep_id = 0;
  int64_t revision = 0;
};

// The report that has been due the longest. If the turn is not ended, as when its server dies, the
// report comes due again, after twice as long each time.
std::optional<ReportTurn> TakeReportTurn(Transaction& tx);

// Whether the turn has not been voided, as this transaction sees it. Its sweep then exists.
bool IsCurrent(Transaction& tx, const ReportTurn& turn);

// Whether the stored cells, verdicts and findings are those of the sweep as it now is.
bool IsJudged(Transaction& tx, const ReportTurn& turn, const v1::Sweep& sweep);

// Stores the sweep's counts and any new forecast, and has it looked at again after at least `rest`
// unless it has ended. Returns false, and stores nothing, if the turn has been voided.
bool EndReportTurn(Transaction& tx, const ReportTurn& turn, const v1::Sweep& sweep,
                   const std::optional<Forecast>& forecast, std::optional<double> expected_steps,
                   absl::Duration rest);

// Replaces the cells, verdicts and findings, in the transaction that has ended the turn. There is a
// label for each cell.
void SaveJudgement(Transaction& tx, const ReportTurn& turn, const v1::GetReportResponse& report,
                   const v1::GetReportResponse& headlines, std::span<const std::string> labels);

// Has the reports that another release made, and may have judged otherwise, made again.
void ExpireOtherReleases(Transaction& tx);

// All but the dashboard's address.
v1::Standing LoadStanding(Transaction& tx, int64_t sweep_id);
// Unset if none holds.
std::optional<v1::GetReportResponse> LoadStoredReport(Transaction& tx, int64_t sweep_id);

}  // namespace fairsweep::store
