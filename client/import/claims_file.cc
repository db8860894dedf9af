#include "client/import/claims_file.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "client/input/text_file.h"
#include "client/sweep_file/spec_reader.h"
#include "client/tables/table.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/goals.h"
#include "common/planning/values.h"

namespace fairsweep::importer {
namespace {

constexpr int kMaxMebibytes = 1;

// A misspelt key would lose a claim without a word. Of the other keys' values, few matter here.
absl::StatusOr<v1::SweepSpec> ReadDesign(Node root) {
  for (Node& entry : root.children) {
    if (entry.key == "seeds" || entry.key == "best_of") continue;
    entry = {.line = entry.line, .key = std::move(entry.key)};
  }
  return ReadSpec(root, "claims");
}

// Lets a selector name an axis as the table names its column.
absl::Status RenameAxes(Node& selector, const Draft& draft) {
  for (Node& term : selector.children) {
    const std::string axis = draft.AxisCalled(term.key).value_or(term.key);
    if (axis != term.key && selector.Find(axis) != nullptr) {
      return ErrorAt(term.line, absl::StrCat(Quote(term.key), " and ", Quote(axis),
                                             " are one axis; name it once"));
    }
    term.key = axis;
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
  ASSIGN_OR_RETURN(file.spec, ReadDesign(file.root));
  ASSIGN_OR_RETURN(*file.spec.mutable_judging(), ReadJudging(file.root));
  for (const v1::Claim& claim : file.spec.judging().compare()) {
    for (const std::string& metric : {claim.metric(), claim.select_by()}) {
      if (metric.empty() || std::ranges::count(file.metrics, metric) > 0) continue;
      file.metrics.push_back(metric);
    }
  }
  return file;
}

// Gives the judged metric its one name, and refuses a metric that would leave every verdict empty.
absl::Status ResolveMetric(std::string& metric, int line, const Draft& draft) {
  const v1::ImportResultsRequest& request = draft.request;
  const auto has_value = [&](const v1::Run& run) { return run.metrics().contains(metric); };
  const auto has_summary = [&](const v1::Cell& cell) { return cell.summaries().contains(metric); };
  if (metric.empty() || std::ranges::any_of(request.runs(), has_value) ||
      std::ranges::any_of(request.cells(), has_summary)) {
    return absl::OkStatus();
  }
  if (tables::BareKey(metric) != tables::BareKey(request.spec().judging().metric())) {
    return ErrorAt(line, absl::StrCat("no run that succeeded has a value of ", Quote(metric)));
  }
  metric = request.spec().judging().metric();
  return absl::OkStatus();
}

bool IsAbout(const v1::Judging& judging, const std::string& metric) {
  return judging.metric().empty() || tables::BareKey(judging.metric()) == tables::BareKey(metric);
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
  ASSIGN_OR_RETURN(const v1::Judging written, ReadJudging(root));
  v1::Judging& judging = *draft.request.mutable_spec()->mutable_judging();
  if (!IsAbout(written, judging.metric())) {
    draft.notes.push_back(absl::StrCat("the claims file is about ", Quote(written.metric()),
                                       ", but ", Quote(judging.metric()),
                                       " is judged; the file's goal is not used",
                                       written.margin().has_amount() ? ", nor its margin" : ""));
  }
  v1::Judging claimed = JudgingOf(judging.metric(), written);
  if (claimed.goal() == v1::GOAL_UNSPECIFIED) claimed.set_goal(judging.goal());
  // These say how the results came about, which no claim changes.
  claimed.set_result(judging.result());
  claimed.set_look_rule(judging.look_rule());
  claimed.set_test_metric(judging.test_metric());
  if (claimed.across().empty()) claimed.set_across(judging.across());
  if (!claimed.has_scale() && judging.has_scale()) *claimed.mutable_scale() = judging.scale();
  for (int index = 0; v1::Claim& claim : *claimed.mutable_compare()) {
    const SpecPath path = SpecPath{"compare"} / index++;
    RETURN_IF_ERROR(ResolveMetric(*claim.mutable_metric(), LineOf(root, path / "metric"), draft));
    RETURN_IF_ERROR(
        ResolveMetric(*claim.mutable_select_by(), LineOf(root, path / "select_by"), draft));
  }
  judging = std::move(claimed);
  return absl::OkStatus();
}

v1::Judging JudgingOf(const std::string& metric, v1::Judging judging) {
  if (!IsAbout(judging, metric)) {
    judging.clear_goal();
    judging.clear_test_metric();
    judging.clear_scale();
    if (judging.margin().has_amount()) judging.clear_margin();
  }
  judging.set_metric(metric);
  return judging;
}

v1::Goal GoalOf(const v1::Judging& judging, const Options& options) {
  if (options.maximize) return v1::GOAL_MAXIMIZE;
  if (options.minimize) return v1::GOAL_MINIMIZE;
  return judging.goal() == v1::GOAL_UNSPECIFIED ? NaturalGoal(judging.metric()) : judging.goal();
}

}  // namespace fairsweep::importer
