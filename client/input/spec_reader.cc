#include "client/input/spec_reader.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/input/choices.h"
#include "client/input/shapes.h"
#include "client/input/source_error.h"
#include "client/input/time_span.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/plan.h"

namespace fairsweep {
namespace {

constexpr std::string_view kSelectorExample = "{architecture: deep}";

// Parses a scalar, and adds the place to the parser's error.
template <typename T>
absl::StatusOr<T> ReadWith(absl::StatusOr<T> (*parse)(std::string_view), const Node& node,
                           std::string_view what) {
  ASSIGN_OR_RETURN(const std::string text, ReadScalar(node, what));
  absl::StatusOr<T> value = parse(text);
  if (!value.ok()) return ErrorAt(node.line, absl::StrCat(what, ": ", value.status().message()));
  return value;
}

absl::Status CheckTopLevel(const Node& root) {
  RETURN_IF_ERROR(ExpectMapping(root, "sweep", "{data: ..., architectures: ...}"));
  for (const std::string& setting : SettingNames()) {
    if (const Node* misplaced = root.Find(setting)) {
      return ErrorAt(misplaced->line,
                     absl::StrCat(Quote(setting), " belongs under 'recipe' or 'grid'"));
    }
  }
  return ExpectKeys(
      root,
      {"name", "data", "recipe", "architectures", "grid", "exclude", "seeds", "compare", "metric",
       "goal", "rule", "alpha", "correction", "priority", "device", "timeout"},
      {"task", "corruption", "bracket", "margin"});
}

absl::StatusOr<v1::Architecture> ReadArchitecture(const Node& node) {
  const std::string what = absl::StrCat("architectures.", node.key);
  v1::Architecture architecture;
  architecture.set_name(node.key);
  ASSIGN_OR_RETURN(*architecture.mutable_options(),
                   ReadStruct(node, what, "{family: transformer, layers: 2, width: 64}"));
  architecture.mutable_options()->mutable_fields()->erase("family");
  if (const Node* family = FindGiven(node, "family")) {
    ASSIGN_OR_RETURN(*architecture.mutable_family(), ReadScalar(*family, what + ".family"));
  }
  return architecture;
}

absl::StatusOr<v1::Axis> ReadAxis(const Node& node) {
  v1::Axis axis;
  axis.set_name(node.key);
  for (const Node& item : ItemsOf(node)) {
    ASSIGN_OR_RETURN(*axis.add_values(), ReadValue(item, absl::StrCat("grid.", node.key)));
  }
  return axis;
}

absl::StatusOr<v1::Seeds> ReadSeeds(const Node& node) {
  if (node.is(Node::Kind::kMapping)) return NotSupported(node, "'seeds: {min, max}'");
  v1::Seeds seeds;
  if (node.is(Node::Kind::kList)) {
    v1::SeedList& list = *seeds.mutable_list();
    for (const Node& item : node.children) {
      ASSIGN_OR_RETURN(const int64_t seed, ReadWith(ParseInteger, item, "seeds"));
      list.add_values(seed);
    }
    return seeds;
  }
  ASSIGN_OR_RETURN(const int64_t count, ReadWith(ParseInteger, node, "seeds"));
  if (count < 0 || count > std::numeric_limits<int32_t>::max()) {
    return ErrorAt(node.line, absl::StrCat("seeds: ", count, " is not a count of seeds; write [",
                                           count, "] for that one seed"));
  }
  seeds.set_count(static_cast<int32_t>(count));
  return seeds;
}

absl::StatusOr<google::protobuf::Struct> ReadSide(const Node& claim, std::string_view side) {
  const Node* selector = claim.Find(side);
  if (selector == nullptr) {
    return ErrorAt(claim.line, absl::StrCat("compare: this claim has no ", Quote(side)));
  }
  return ReadStruct(*selector, absl::StrCat("compare.", side), kSelectorExample);
}

absl::StatusOr<v1::Claim> ReadClaim(const Node& node) {
  RETURN_IF_ERROR(ExpectMapping(node, "compare", "{candidate: {...}, against: {...}}"));
  RETURN_IF_ERROR(ExpectKeys(node, {"candidate", "against"}, {"margin"}));
  v1::Claim claim;
  ASSIGN_OR_RETURN(*claim.mutable_candidate(), ReadSide(node, "candidate"));
  ASSIGN_OR_RETURN(*claim.mutable_against(), ReadSide(node, "against"));
  return claim;
}

absl::StatusOr<v1::Judging> ReadJudging(const Node& root) {
  v1::Judging judging;
  if (const Node* node = FindGiven(root, "metric")) {
    ASSIGN_OR_RETURN(*judging.mutable_metric(), ReadScalar(*node, "metric"));
  }
  if (const Node* node = FindGiven(root, "goal")) {
    ASSIGN_OR_RETURN(const v1::Goal goal, ReadWith(ParseGoal, *node, "goal"));
    judging.set_goal(goal);
  }
  if (const Node* node = FindGiven(root, "rule")) {
    ASSIGN_OR_RETURN(const v1::Rule rule, ReadWith(ParseRule, *node, "rule"));
    judging.set_rule(rule);
  }
  if (const Node* node = FindGiven(root, "alpha")) {
    ASSIGN_OR_RETURN(const double alpha, ReadWith(ParseReal, *node, "alpha"));
    judging.set_alpha(alpha);
  }
  if (const Node* node = FindGiven(root, "correction")) {
    ASSIGN_OR_RETURN(const v1::Correction scope, ReadWith(ParseCorrection, *node, "correction"));
    judging.set_correction(scope);
  }
  if (const Node* node = FindGiven(root, "compare")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*judging.add_compare(), ReadClaim(item));
    }
  }
  return judging;
}

// The planner checks the ranges.
absl::StatusOr<v1::Scheduling> ReadScheduling(const Node& root) {
  v1::Scheduling scheduling;
  if (const Node* node = FindGiven(root, "priority")) {
    using Limits = std::numeric_limits<int32_t>;
    ASSIGN_OR_RETURN(const int64_t priority, ReadWith(ParseInteger, *node, "priority"));
    scheduling.set_priority(
        static_cast<int32_t>(std::clamp<int64_t>(priority, Limits::min(), Limits::max())));
  }
  if (const Node* node = FindGiven(root, "device")) {
    ASSIGN_OR_RETURN(const std::string device, ReadScalar(*node, "device"));
    scheduling.set_device(absl::AsciiStrToLower(absl::StripAsciiWhitespace(device)));
    // The nearest name, which an error would suggest, is "cpu".
    if (scheduling.device() == "gpu") scheduling.set_device("cuda");
  }
  if (const Node* node = FindGiven(root, "timeout")) {
    ASSIGN_OR_RETURN(const absl::Duration timeout, ReadWith(ParseTimeSpan, *node, "timeout"));
    *scheduling.mutable_timeout() =
        google::protobuf::util::TimeUtil::NanosecondsToDuration(absl::ToInt64Nanoseconds(timeout));
  }
  return scheduling;
}

}  // namespace

absl::StatusOr<v1::SweepSpec> ReadSpec(const Node& root, std::string_view default_name) {
  RETURN_IF_ERROR(CheckTopLevel(root));
  v1::SweepSpec spec;
  spec.set_name(default_name);
  if (const Node* node = FindGiven(root, "name")) {
    ASSIGN_OR_RETURN(*spec.mutable_name(), ReadScalar(*node, "name"));
  }
  if (const Node* node = FindGiven(root, "recipe")) {
    ASSIGN_OR_RETURN(*spec.mutable_recipe(), ReadStruct(*node, "recipe", "{lr: 3e-4}"));
  }
  if (const Node* node = FindGiven(root, "architectures")) {
    RETURN_IF_ERROR(ExpectMapping(*node, "architectures", "{deep: {family: transformer, ...}}"));
    for (const Node& entry : node->children) {
      ASSIGN_OR_RETURN(*spec.add_architectures(), ReadArchitecture(entry));
    }
  }
  if (const Node* node = FindGiven(root, "grid")) {
    RETURN_IF_ERROR(ExpectMapping(*node, "grid", "{lr: [1e-3, 3e-3]}"));
    for (const Node& entry : node->children) {
      ASSIGN_OR_RETURN(*spec.add_grid(), ReadAxis(entry));
    }
  }
  if (const Node* node = FindGiven(root, "exclude")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*spec.add_exclude(), ReadStruct(item, "exclude", kSelectorExample));
    }
  }
  if (const Node* node = FindGiven(root, "seeds")) {
    ASSIGN_OR_RETURN(*spec.mutable_seeds(), ReadSeeds(*node));
  }
  ASSIGN_OR_RETURN(*spec.mutable_judging(), ReadJudging(root));
  ASSIGN_OR_RETURN(*spec.mutable_scheduling(), ReadScheduling(root));
  return spec;
}

}  // namespace fairsweep
