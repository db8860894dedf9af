#include "client/input/shapes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "client/input/source_error.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/settings.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

using enum Node::Kind;

std::string Describe(const Node& node) {
  if (node.is(kScalar)) return Quote(node.text);
  if (node.is(kNull)) return "nothing";
  return node.is(kList) ? "a list" : "a mapping";
}

absl::Status WrongShape(const Node& node, std::string_view what, std::string_view expected) {
  return ErrorAt(node.line,
                 absl::StrCat(what, ": expected ", expected, ", found ", Describe(node)));
}

// A setting's numbers may be quoted. Any other key may be a command's, for which "1.10" is text.
bool IsFreeKey(std::string_view path) {
  return FindSetting(path.substr(path.rfind('.') + 1)) == nullptr;
}

}  // namespace

const Node* FindGiven(const Node& mapping, std::string_view key) {
  const Node* value = mapping.Find(key);
  return value == nullptr || value->is(kNull) ? nullptr : value;
}

absl::Status ExpectMapping(const Node& node, std::string_view what, std::string_view example) {
  if (node.is(kMapping)) return absl::OkStatus();
  return WrongShape(node, what, absl::StrCat("a mapping such as ", example));
}

absl::Status ExpectKeys(const Node& mapping, const std::vector<std::string>& known) {
  for (const Node& value : mapping.children) {
    if (std::ranges::count(known, value.key) == 0) {
      return ErrorAt(value.line, UnknownName("key", value.key, known));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadScalar(const Node& node, std::string_view what) {
  if (!node.is(kScalar)) return WrongShape(node, what, "a single value");
  return node.text;
}

absl::StatusOr<std::string> ReadWord(const Node& node, std::string_view what,
                                     const std::vector<std::string>& words) {
  ASSIGN_OR_RETURN(const std::string text, ReadScalar(node, what));
  return At(node, what, ReadChoice(TextValue(text), "value", words));
}

std::span<const Node> ItemsOf(const Node& node) {
  return node.is(kList) ? std::span(node.children) : std::span(&node, 1);
}

absl::StatusOr<google::protobuf::Value> ReadValue(const Node& node, std::string_view what) {
  google::protobuf::Value value;
  switch (node.kind) {
    case kNull:
      value.set_null_value(google::protobuf::NULL_VALUE);
      break;
    case kScalar:
      value = node.is_quoted && IsFreeKey(what) ? LiteralValue(node.text) : TextValue(node.text);
      break;
    case kList:
      value.mutable_list_value();  // An empty list is still a list.
      for (const Node& item : node.children) {
        ASSIGN_OR_RETURN(*value.mutable_list_value()->add_values(), ReadValue(item, what));
      }
      break;
    case kMapping:
      return WrongShape(node, what, "a value or a list of values");
  }
  return value;
}

absl::StatusOr<google::protobuf::Struct> ReadStruct(const Node& node, std::string_view what,
                                                    std::string_view example) {
  RETURN_IF_ERROR(ExpectMapping(node, what, example));
  google::protobuf::Struct result;
  for (const Node& value : node.children) {
    ASSIGN_OR_RETURN((*result.mutable_fields())[value.key],
                     ReadValue(value, absl::StrCat(what, ".", value.key)));
  }
  return result;
}

}  // namespace fairsweep
