#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/spec_reader.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

absl::StatusOr<google::protobuf::Struct> ReadSide(const Node& claim, std::string_view side) {
  const Node* selector = claim.Find(side);
  if (selector == nullptr) {
    return ErrorAt(claim.line, absl::StrCat("compare: this claim has no ", Quote(side)));
  }
  return ReadStruct(*selector, absl::StrCat("compare.", side), kSelectorExample);
}

template <typename Enum>
absl::StatusOr<Enum> ReadEnum(const Node& node, std::string_view key) {
  ASSIGN_OR_RETURN(const std::string word, ReadScalar(node, key));
  return At(node, key, ParseEnum<Enum>(key, word));
}

// `metric` and `goal`, of the sweep or of one claim.
template <typename Message>
absl::Status ReadMetric(const Node& mapping, Message& message) {
  if (const Node* node = FindGiven(mapping, "metric")) {
    ASSIGN_OR_RETURN(*message.mutable_metric(), ReadScalar(*node, "metric"));
  }
  if (const Node* node = FindGiven(mapping, "goal")) {
    ASSIGN_OR_RETURN(const v1::Goal goal, ReadEnum<v1::Goal>(*node, "goal"));
    message.set_goal(goal);
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Claim> ReadClaim(const Node& node) {
  RETURN_IF_ERROR(ExpectMapping(node, "compare", "{candidate: {...}, against: {...}}"));
  RETURN_IF_ERROR(
      ExpectKeys(node, {"candidate", "against", "metric", "goal", "select_by", "select_goal"}));
  v1::Claim claim;
  ASSIGN_OR_RETURN(*claim.mutable_candidate(), ReadSide(node, "candidate"));
  ASSIGN_OR_RETURN(*claim.mutable_against(), ReadSide(node, "against"));
  RETURN_IF_ERROR(ReadMetric(node, claim));
  if (const Node* metric = FindGiven(node, "select_by")) {
    ASSIGN_OR_RETURN(*claim.mutable_select_by(), ReadScalar(*metric, "select_by"));
  }
  if (const Node* word = FindGiven(node, "select_goal")) {
    ASSIGN_OR_RETURN(const v1::Goal goal, ReadEnum<v1::Goal>(*word, "select_goal"));
    claim.set_select_goal(goal);
  }
  return claim;
}

absl::StatusOr<v1::TaskScale> ReadScale(const Node& node) {
  v1::TaskScale scale;
  if (!node.is(Node::Kind::kMapping)) {
    ASSIGN_OR_RETURN(const std::string word, ReadWord(node, "scale", {"linear", "log"}));
    scale.set_kind(word == "log" ? v1::SCALE_KIND_LOG : v1::SCALE_KIND_LINEAR);
    return scale;
  }
  scale.set_kind(v1::SCALE_KIND_RANGES);
  for (const Node& task : node.children) {
    const std::string what = "scale." + task.key;
    if (!task.is(Node::Kind::kList) || task.children.size() != 2) {
      return ErrorAt(task.line, what + ": expected [low, high]");
    }
    ASSIGN_OR_RETURN(const double low, ReadWith(ParseReal, task.children[0], what));
    ASSIGN_OR_RETURN(const double high, ReadWith(ParseReal, task.children[1], what));
    v1::TaskRange& range = (*scale.mutable_ranges())[task.key];
    range.set_low(low);
    range.set_high(high);
  }
  return scale;
}

absl::StatusOr<v1::Margin> ParseMargin(std::string_view text) {
  ASSIGN_OR_RETURN(const double size, ParseReal(text));
  v1::Margin margin;
  if (absl::StrContains(text, '%')) {
    margin.set_share(size);
  } else {
    margin.set_amount(size);
  }
  return margin;
}

}  // namespace

absl::StatusOr<v1::Judging> ReadJudging(const Node& root) {
  v1::Judging judging;
  RETURN_IF_ERROR(ReadMetric(root, judging));
  if (const Node* node = FindGiven(root, "result")) {
    ASSIGN_OR_RETURN(const v1::ResultPoint point, ReadEnum<v1::ResultPoint>(*node, "result"));
    judging.set_result(point);
  }
  if (const Node* node = FindGiven(root, "rule")) {
    ASSIGN_OR_RETURN(const v1::Rule rule, ReadEnum<v1::Rule>(*node, "rule"));
    judging.set_rule(rule);
  }
  if (const Node* node = FindGiven(root, "alpha")) {
    ASSIGN_OR_RETURN(const double alpha, ReadWith(ParseReal, *node, "alpha"));
    judging.set_alpha(alpha);
  }
  if (const Node* node = FindGiven(root, "correction")) {
    ASSIGN_OR_RETURN(const v1::Correction scope, ReadEnum<v1::Correction>(*node, "correction"));
    judging.set_correction(scope);
  }
  if (const Node* node = FindGiven(root, "margin")) {
    ASSIGN_OR_RETURN(*judging.mutable_margin(), ReadWith(ParseMargin, *node, "margin"));
  }
  if (const Node* node = FindGiven(root, "across")) {
    ASSIGN_OR_RETURN(*judging.mutable_across(), ReadScalar(*node, "across"));
  }
  if (const Node* node = FindGiven(root, "scale")) {
    ASSIGN_OR_RETURN(*judging.mutable_scale(), ReadScale(*node));
  }
  if (const Node* node = FindGiven(root, "compare")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*judging.add_compare(), ReadClaim(item));
    }
  }
  return judging;
}

}  // namespace fairsweep
