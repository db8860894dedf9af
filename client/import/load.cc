#include "client/import/load.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/claims_file.h"
#include "client/import/rates.h"
#include "client/import/roles.h"
#include "client/import/tasks.h"
#include "client/input/document.h"
#include "client/input/text_file.h"
#include "client/sweep_file/sweep_file.h"
#include "client/tables/table.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"

namespace fairsweep::importer {
namespace {

constexpr int kMaxFileMebibytes = 512;

absl::StatusOr<Draft> ReadResults(std::string bytes, const Options& options,
                                  const std::optional<ClaimsFile>& claims) {
  ASSIGN_OR_RETURN(std::optional<Draft> exported, DraftFromExport(bytes));
  if (!exported) return DraftFromTable(std::move(bytes), options, claims.value_or(ClaimsFile{}));
  if (!WantedColumns(options).empty()) {
    exported->notes.emplace_back(
        "a JSON export has its own metric, axes and seeds; options that name columns are not used");
  }
  return *std::move(exported);
}

absl::Status SettleGoal(const Options& options, v1::Judging& judging) {
  judging.set_goal(GoalOf(judging, options));
  if (judging.goal() != v1::GOAL_UNSPECIFIED) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the name ", Quote(judging.metric()),
                                                 " does not tell which way is better; pass "
                                                 "--minimize or --maximize"));
}

absl::Status Check(const Draft& draft, const Options& options,
                   const std::optional<ClaimsFile>& claims) {
  const v1::ImportResultsRequest& request = draft.request;
  const absl::Status error = PlanImport(request).status();
  const SpecPath path = PathOf(error);
  if (path == SpecPath{"name"}) {
    return absl::InvalidArgumentError(absl::StrCat("--", error.message()));
  }
  if (claims && !path.empty()) {
    return InFile(options.claims, ErrorAt(LineOf(claims->root, path), error.message()));
  }
  if (!error.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(options.path, ": ", error.message()));
  }
  if (request.ByteSizeLong() <= kMaxRequestBytes) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(options.path, ": ", Plural(request.runs_size(), "run"), " in ",
                   Plural(request.cells_size(), "cell"), " come to more than the ",
                   kMaxRequestBytes / (1 << 20), " MiB that one import may send; split the file"));
}

}  // namespace

absl::StatusOr<Draft> Load(Options options) {
  if (options.maximize && options.minimize) {
    return absl::InvalidArgumentError("--maximize excludes --minimize");
  }
  ASSIGN_OR_RETURN(std::string bytes, ReadLimitedFile(options.path, kMaxFileMebibytes));
  std::optional<ClaimsFile> claims;
  if (!options.claims.empty()) {
    ASSIGN_OR_RETURN(claims, ReadClaimsFile(options.claims));
  }
  if (options.across.empty() && claims) options.across = claims->spec.judging().across();
  const auto holds_tasks = [&](const std::string& column) {
    return tables::BareKey(column) == tables::BareKey(options.across);
  };
  if (!options.across.empty() && !options.by.empty() &&
      std::ranges::none_of(options.by, holds_tasks)) {
    options.by.push_back(options.across);
  }
  absl::StatusOr<Draft> draft = ReadResults(std::move(bytes), options, claims);
  if (!draft.ok()) return InFile(options.path, draft.status());

  v1::SweepSpec& spec = *draft->request.mutable_spec();
  if (!options.name.empty()) spec.set_name(options.name);
  if (spec.name().empty()) spec.set_name(SweepNameFor(options.path));
  if (claims) {
    const absl::Status applied = ApplyClaims(*claims, *draft);
    if (!applied.ok()) return InFile(options.claims, applied);
  }
  std::vector<std::string> tuned = options.best_of;
  if (claims) {
    tuned.insert(tuned.end(), claims->spec.best_of().begin(), claims->spec.best_of().end());
  }
  RETURN_IF_ERROR(AddTunedAxes(tuned, *draft));
  RETURN_IF_ERROR(SettleGoal(options, *spec.mutable_judging()));
  RETURN_IF_ERROR(SettleTasks(options, *draft));
  draft->request.set_request_id(RandomId());
  RETURN_IF_ERROR(Check(*draft, options, claims));
  return draft;
}

}  // namespace fairsweep::importer
