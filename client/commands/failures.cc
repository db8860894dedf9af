#include "client/commands/failures.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "client/commands/output.h"
#include "client/render/history.h"
#include "client/render/words.h"
#include "common/base/text.h"

namespace fairsweep {

absl::Status NoteFailures(Session& session, const v1::Sweep& sweep) {
  constexpr int kShownFailures = 3;
  if (sweep.run_counts().failed() == 0) return absl::OkStatus();
  v1::ListRunsRequest request;
  request.set_sweep(sweep.id());
  request.mutable_filter()->add_states(v1::RUN_STATE_FAILED);
  request.set_page_size(kShownFailures);
  ASSIGN_OR_RETURN(const v1::ListRunsResponse failed, session.Call(&Api::ListRuns, request));
  if (failed.runs().empty()) return absl::OkStatus();  // They were rerun just now.

  std::string text = "\n" + RenderFailures(failed);
  if (sweep.run_counts().failed() > failed.runs_size()) {
    absl::StrAppend(&text, "List all:   ",
                    session.Suggest(absl::StrCat("runs ", sweep.id(), " --state failed")), "\n");
  }
  if (!sweep.imported()) {
    absl::StrAppend(
        &text, "Read a log: ",
        session.Suggest(absl::StrCat("logs ", ShortRunId(failed.runs(0).id()), " --attempt ",
                                     failed.runs(0).attempt())),
        "\nTry again:  ", session.Suggest(absl::StrCat("rerun ", sweep.id(), " --failed")));
  }
  Note(text);
  return absl::OkStatus();
}

absl::Status CheckFinished(const v1::Sweep& sweep) {
  const v1::RunCounts& counts = sweep.run_counts();
  if (sweep.state() == v1::SWEEP_STATE_CANCELLED) {
    return absl::AbortedError(DescribeSweep(sweep) + " was cancelled");
  }
  if (counts.failed() > 0) {
    return absl::AbortedError(absl::StrCat(counts.failed(), " of ", Plural(counts.total(), "run"),
                                           " failed in ", DescribeSweep(sweep)));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
