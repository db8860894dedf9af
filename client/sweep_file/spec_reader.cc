#include "client/sweep_file/spec_reader.h"

#include <google/protobuf/util/time_util.h>

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/input/document.h"
#include "client/sweep_file/shapes.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/values.h"
#include "common/settings/settings.h"

namespace fairsweep {
namespace {

absl::Status CheckTopLevel(const Node& root) {
  RETURN_IF_ERROR(ExpectMapping(root, "sweep", "{data: ..., architectures: ...}"));
  for (const std::string& setting : SettingNames()) {
    if (const Node* misplaced = root.Find(setting)) {
      return ErrorAt(misplaced->line,
                     absl::StrCat(Quote(setting), " belongs under 'recipe' or 'grid'"));
    }
  }
  for (const char* key : {"train", "valid", "test", "tokenizer", "text", "label"}) {
    if (const Node* misplaced = root.Find(key)) {
      return ErrorAt(misplaced->line, absl::StrCat(Quote(key), " belongs under 'data'"));
    }
  }
  return ExpectKeys(
      root, {"name",          "data",   "task",    "corruption",   "corruption_unit", "recipe",
             "architectures", "grid",   "exclude", "seeds",        "compare",         "metric",
             "goal",          "rule",   "alpha",   "correction",   "margin",          "bracket",
             "priority",      "device", "timeout", "best_of",      "result",          "environment",
             "ignore",        "tune",   "tuning",  "read_metrics", "outputs",         "across",
             "scale",         "costs"});
}

// In any other form `tune` is an option of a command.
bool IsRanges(const Node& node) { return node.key == "tune" && node.is(Node::Kind::kMapping); }

// An architecture's keys, but for those that have fields of their own.
absl::StatusOr<google::protobuf::Struct> ReadOptions(Node node, const std::string& what) {
  RETURN_IF_ERROR(ExpectMapping(node, what, "{family: transformer, layers: 2, width: 64}"));
  const bool has_function = FindFunction(node) != nullptr;
  std::erase_if(node.children, [&](const Node& child) {
    return (has_function && child.key == "function") || child.key == "family" ||
           child.key == "command" || child.key == "files" || IsRanges(child);
  });
  for (Node& child : node.children) {
    if (child.key != "embedding" || !child.is(Node::Kind::kMapping) || child.children.empty()) {
      continue;
    }
    RETURN_IF_ERROR(ExpectKeys(child, {"frozen"}));
    child.kind = Node::Kind::kScalar;
    child.text = "frozen";
  }
  return ReadStruct(node, what, /*example=*/"");
}

absl::StatusOr<v1::Architecture> ReadArchitecture(const Node& node) {
  const std::string what = absl::StrCat("architectures.", node.key);
  v1::Architecture architecture;
  architecture.set_name(node.key);
  ASSIGN_OR_RETURN(*architecture.mutable_options(), ReadOptions(node, what));
  if (const Node* command = node.Find("command")) {
    ASSIGN_OR_RETURN(const std::vector<std::string> words,
                     ReadCommand(*command, what + ".command"));
    architecture.mutable_command()->Assign(words.begin(), words.end());
  }
  if (const Node* tune = node.Find("tune"); tune != nullptr && IsRanges(*tune)) {
    RETURN_IF_ERROR(ReadRanges(*tune, what + ".tune", *architecture.mutable_tune()));
  }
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
  v1::Seeds seeds;
  if (node.is(Node::Kind::kMapping)) {
    ASSIGN_OR_RETURN(*seeds.mutable_range(), ReadCountRange(node, "seeds"));
    return seeds;
  }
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

// A file may also call "cuda" by the name "gpu".
absl::StatusOr<std::string> ParseDevice(std::string_view word) {
  const std::vector<std::string> names{"any", "cpu", "cuda", "gpu"};
  ASSIGN_OR_RETURN(const std::string device, ReadChoice(TextValue(word), "device", names));
  return device == "gpu" ? std::string("cuda") : device;
}

// The planner checks the ranges.
absl::StatusOr<v1::Scheduling> ReadScheduling(const Node& root) {
  v1::Scheduling scheduling;
  if (const Node* node = FindGiven(root, "priority")) {
    ASSIGN_OR_RETURN(const int32_t priority, ReadInt32(*node, "priority"));
    scheduling.set_priority(priority);
  }
  if (const Node* node = FindGiven(root, "device")) {
    ASSIGN_OR_RETURN(*scheduling.mutable_device(), ReadWith(ParseDevice, *node, "device"));
  }
  if (const Node* node = FindGiven(root, "timeout")) {
    ASSIGN_OR_RETURN(const absl::Duration timeout, ReadWith(ParseTimeSpan, *node, "timeout"));
    *scheduling.mutable_timeout() =
        google::protobuf::util::TimeUtil::NanosecondsToDuration(absl::ToInt64Nanoseconds(timeout));
  }
  return scheduling;
}

absl::Status ReadCosts(const Node& node, v1::SweepSpec& spec) {
  RETURN_IF_ERROR(
      ExpectMapping(node, "costs", "{mine: {packed_bytes: 2MB, flops_per_token: 3e6}}"));
  for (const Node& entry : node.children) {
    const std::string what = "costs." + entry.key;
    RETURN_IF_ERROR(ExpectMapping(entry, what, "{packed_bytes: 2MB, flops_per_token: 3e6}"));
    RETURN_IF_ERROR(ExpectKeys(entry, {"packed_bytes", "flops_per_token", "state_bytes"}));
    v1::DeclaredCost& cost = (*spec.mutable_costs())[entry.key];
    for (const Node& item : entry.children) {
      if (item.key == "flops_per_token") {
        ASSIGN_OR_RETURN(const double flops, ReadWith(ParseReal, item, what + "." + item.key));
        cost.set_flops_per_token(flops);
        continue;
      }
      ASSIGN_OR_RETURN(const int64_t bytes, ReadWith(ParseBytes, item, what + "." + item.key));
      item.key == "packed_bytes" ? cost.set_packed_bytes(bytes) : cost.set_state_bytes(bytes);
    }
  }
  return absl::OkStatus();
}

absl::Status ReadSurroundings(const Node& root, v1::SweepSpec& spec) {
  if (const Node* node = FindGiven(root, "environment")) {
    RETURN_IF_ERROR(ExpectMapping(*node, "environment", "{WANDB_MODE: offline}"));
    for (const Node& entry : node->children) {
      ASSIGN_OR_RETURN((*spec.mutable_environment())[entry.key],
                       ReadArgument(entry, "environment." + entry.key));
    }
  }
  if (const Node* node = FindGiven(root, "read_metrics")) {
    RETURN_IF_ERROR(ExpectMapping(*node, "read_metrics", R"({val_loss: 'val loss ([\d.]+)'})"));
    for (const Node& entry : node->children) {
      ASSIGN_OR_RETURN((*spec.mutable_read_metrics())[entry.key],
                       ReadScalar(entry, "read_metrics." + entry.key));
    }
  }
  if (const Node* node = FindGiven(root, "outputs")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*spec.add_outputs(), ReadScalar(item, "outputs"));
    }
  }
  if (const Node* node = FindGiven(root, "ignore")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*spec.add_ignore(), ReadScalar(item, "ignore"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

const Node* FindFrozenEmbedding(const Node& architecture) {
  const Node* embedding = architecture.Find("embedding");
  return embedding == nullptr ? nullptr : embedding->Find("frozen");
}

const Node* FindFunction(const Node& architecture) {
  return architecture.Find("command") == nullptr ? architecture.Find("function") : nullptr;
}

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
  if (const Node* node = FindGiven(root, "bracket")) {
    ASSIGN_OR_RETURN(const bool bracket, ReadWith(ParseBoolean, *node, "bracket"));
    spec.set_bracket(bracket);
    spec.set_keep_default_rate(!bracket);
  }
  if (const Node* node = FindGiven(root, "best_of")) {
    for (const Node& item : ItemsOf(*node)) {
      ASSIGN_OR_RETURN(*spec.add_best_of(), ReadScalar(item, "best_of"));
    }
  }
  if (const Node* node = FindGiven(root, "tune")) {
    RETURN_IF_ERROR(ReadRanges(*node, "tune", *spec.mutable_tune()));
  }
  if (const Node* node = FindGiven(root, "tuning")) {
    ASSIGN_OR_RETURN(*spec.mutable_tuning(), ReadTuning(*node));
  }
  if (const Node* node = FindGiven(root, "costs")) RETURN_IF_ERROR(ReadCosts(*node, spec));
  RETURN_IF_ERROR(ReadSurroundings(root, spec));
  ASSIGN_OR_RETURN(*spec.mutable_judging(), ReadJudging(root));
  ASSIGN_OR_RETURN(*spec.mutable_scheduling(), ReadScheduling(root));
  return spec;
}

}  // namespace fairsweep
