#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/import/load.h"
#include "client/import/own_export.h"
#include "client/input/document.h"
#include "client/tables/json_tree.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/cli.pb.h"

namespace fairsweep::importer {
namespace {

constexpr size_t kMaxCauseBytes = 300;

// False for broken JSON too, which the table reader then refuses with its line.
bool IsExport(const std::string& text) {
  using Json = nlohmann::json;
  if (!tables::LooksLikeJson(text) || !absl::StrContains(text, "\"format_version\"")) return false;
  const auto keys_alone = [](int depth, Json::parse_event_t, Json&) { return depth <= 1; };
  const Json top = Json::parse(text, keys_alone, /*allow_exceptions=*/false);
  return top.contains("format_version") && top.contains("spec") && top.contains("cells");
}

// The server reads no more, and a request has a limit.
v1::Run Essentials(v1::Run run) {
  run.clear_id();
  run.clear_sweep_id();
  if (run.phase().empty()) run.clear_axes();
  run.clear_worker();
  run.clear_rerun();
  // Format 1 has such values as successes.
  if (run.state() == v1::RUN_STATE_SUCCEEDED && !IsOrdinary(run.value())) {
    run.set_state(v1::RUN_STATE_DIVERGED);
    run.clear_value();
  }
  return run;
}

}  // namespace

absl::StatusOr<std::optional<Draft>> DraftFromExport(const std::string& bytes) {
  Draft draft;
  ASSIGN_OR_RETURN(const std::string text, tables::DecodeTable(bytes, draft.notes));
  if (!IsExport(text)) return std::nullopt;
  v1::SweepExport results;
  const absl::Status parsed = FromJson(text, results);
  if (results.format_version() > kExportFormatVersion) {
    return ErrorAt(1, absl::StrCat("this export has format ", results.format_version(),
                                   ", which needs a later release of fairsweep"));
  }
  if (!parsed.ok()) {
    return ErrorAt(1, absl::StrCat("this export is damaged: ",
                                   ToStorableText(parsed.message(), kMaxCauseBytes)));
  }
  v1::ImportResultsRequest& request = draft.request;
  *request.mutable_spec() = std::move(*results.mutable_spec());
  SpellOutStoredDefaults(*request.mutable_spec());
  *request.mutable_cells() = std::move(*results.mutable_cells());
  request.set_look_count(results.sweep().look_count());
  for (v1::Run& run : *results.mutable_runs()) *request.add_runs() = Essentials(std::move(run));
  const auto unended = std::ranges::count_if(
      request.runs(), [](const v1::Run& run) { return !IsFinal(run.state()); });
  if (unended > 0) {
    draft.notes.push_back(
        absl::StrCat(Plural(unended, "run"), " had not ended: kept as cancelled"));
  }
  return draft;
}

}  // namespace fairsweep::importer
