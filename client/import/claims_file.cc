#include "client/import/claims_file.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/import/limited_file.h"
#include "client/input/document.h"
#include "client/input/judging_reader.h"
#include "client/input/source_error.h"
#include "client/input/spec_reader.h"
#include "client/tables/columns.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/planning/spec_error.h"

namespace fairsweep::importer {
namespace {

constexpr int kMaxMebibytes = 1;

// A misspelt key would lose a claim without a word. The other keys' values are of no concern here.
absl::Status CheckKeys(Node root) {
  for (Node& entry : root.children) entry = {.line = entry.line, .key = std::move(entry.key)};
  return ReadSpec(root, "claims").status();
}

// Lets a selector name an axis as the table names its column.
absl::Status RenameAxes(Node& selector, const Draft& draft) {
  const std::vector<std::string> axes = AxisNames(draft.request.spec());
  for (Node& term : selector.children) {
    if (std::ranges::count(axes, term.key) > 0) continue;
    const std::vector<size_t> found = tables::MatchColumns(draft.axis_columns, term.key);
    if (found.size() != 1) continue;
    if (selector.Find(axes[found[0]]) != nullptr) {
      return ErrorAt(term.line, absl::StrCat(Quote(term.key), " and ", Quote(axes[found[0]]),
                                             " are one axis; name it once"));
    }
    term.key = axes[found[0]];
  }
  return absl::OkStatus();
}

// Every mapping under `compare` that is the value of a key is a selector.
absl::Status RenameInClaims(Node& node, const Draft& draft) {
  for (Node& child : node.children) {
    const bool is_selector = !child.key.empty() && child.is(Node::Kind::kMapping);
    RETURN_IF_ERROR(is_selector ? RenameAxes(child, draft) : RenameInClaims(child, draft));
  }
  return absl::OkStatus();
}

absl::StatusOr<ClaimsFile> Parse(std::string bytes) {
  ClaimsFile file;
  ASSIGN_OR_RETURN(file.root, ParseDocument(std::move(bytes)));
  RETURN_IF_ERROR(CheckKeys(file.root));
  ASSIGN_OR_RETURN(const v1::Judging judging, ReadJudging(file.root));
  for (const v1::Claim& claim : judging.compare()) {
    if (claim.metric().empty() || std::ranges::count(file.metrics, claim.metric()) > 0) continue;
    file.metrics.push_back(claim.metric());
  }
  return file;
}

// Gives the judged metric its one name, and refuses a metric that would leave every verdict empty.
absl::Status ResolveMetrics(const Node& root, const Draft& draft, v1::Judging& claimed) {
  for (int index = 0; index < claimed.compare_size(); ++index) {
    std::string& metric = *claimed.mutable_compare(index)->mutable_metric();
    const auto has_it = [&](const v1::Run& run) { return run.metrics().contains(metric); };
    if (metric.empty() || std::ranges::any_of(draft.request.runs(), has_it)) continue;
    if (tables::BareKey(metric) != tables::BareKey(claimed.metric())) {
      return ErrorAt(LineOf(root, SpecPath{"compare"} / index / "metric"),
                     absl::StrCat("no run that succeeded has a value of ", Quote(metric)));
    }
    metric = claimed.metric();
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<ClaimsFile> ReadClaimsFile(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadLimitedFile(path, kMaxMebibytes));
  absl::StatusOr<ClaimsFile> file = Parse(std::move(bytes));
  if (!file.ok()) return InFile(path, file.status());
  return file;
}

absl::Status ApplyClaims(ClaimsFile& file, Draft& draft) {
  Node& root = file.root;
  for (Node& entry : root.children) {
    if (entry.key == "compare") RETURN_IF_ERROR(RenameInClaims(entry, draft));
  }
  ASSIGN_OR_RETURN(v1::Judging claimed, ReadJudging(root));
  v1::Judging& judging = *draft.request.mutable_spec()->mutable_judging();
  if (!claimed.metric().empty() &&
      tables::BareKey(claimed.metric()) != tables::BareKey(judging.metric())) {
    draft.notes.push_back(absl::StrCat("the claims file is about ", Quote(claimed.metric()),
                                       ", but ", Quote(judging.metric()),
                                       " is judged; the file's goal is not used"));
    claimed.clear_goal();
  }
  claimed.set_metric(judging.metric());
  if (claimed.goal() == v1::GOAL_UNSPECIFIED) claimed.set_goal(judging.goal());
  RETURN_IF_ERROR(ResolveMetrics(root, draft, claimed));
  judging = std::move(claimed);
  return absl::OkStatus();
}

}  // namespace fairsweep::importer
