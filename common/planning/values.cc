#include "common/planning/values.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr std::string_view kPathPayload = "fairsweep/spec-path";
constexpr std::string_view kSeparator{"\0", 1};

}  // namespace

SpecPath operator/(SpecPath path, std::string_view key) {
  path.emplace_back(key);
  return path;
}

SpecPath operator/(SpecPath path, int position) { return std::move(path) / absl::StrCat(position); }

absl::Status SpecError(const SpecPath& path, std::string_view cause) {
  const std::string place = absl::StrJoin(path, ".", [](std::string* out, const std::string& key) {
    out->append(IsPrintable(key) && !key.empty() && key.size() < 80 ? key : Quote(key));
  });
  absl::Status error =
      absl::InvalidArgumentError(absl::StrCat(place, place.empty() ? "" : ": ", cause));
  if (!path.empty()) error.SetPayload(kPathPayload, absl::Cord(absl::StrJoin(path, kSeparator)));
  return error;
}

SpecPath PathOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kPathPayload);
  if (!payload) return {};
  return absl::StrSplit(std::string(*payload), kSeparator);
}

absl::StatusOr<std::string> ReadText(const Value& value) {
  switch (value.kind_case()) {
    case Value::kStringValue:
      if (!IsPrintable(value.string_value())) {
        return absl::InvalidArgumentError(
            absl::StrCat(Quote(value.string_value()), " holds a control character"));
      }
      return value.string_value();
    case Value::kBoolValue:
      return value.bool_value() ? "true" : "false";
    case Value::kNumberValue:
      if (!std::isfinite(value.number_value())) {
        return absl::InvalidArgumentError("the number is not finite");
      }
      return FormatReal(value.number_value());
    case Value::kListValue:
      return absl::InvalidArgumentError("expected one value, not a list");
    case Value::kStructValue:
      if (const auto& fields = value.struct_value().fields();
          fields.size() == 1 && fields.contains("text")) {
        return ReadText(fields.at("text"));
      }
      return absl::InvalidArgumentError("expected one value, not a mapping");
    default:
      return absl::InvalidArgumentError("the value is missing");
  }
}

absl::StatusOr<double> ReadReal(const Value& value) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  return ParseReal(text);
}

absl::StatusOr<int64_t> ReadInteger(const Value& value) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  return ParseInteger(text);
}

absl::StatusOr<bool> ReadBoolean(const Value& value) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  if (bool truth = false; absl::SimpleAtob(absl::StripAsciiWhitespace(text), &truth)) return truth;
  return absl::InvalidArgumentError(absl::StrCat(Quote(text), " is not true or false"));
}

absl::StatusOr<std::string> ReadChoice(const Value& value, std::string_view what,
                                       std::span<const std::string> choices) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  std::string choice = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (std::ranges::find(choices, choice) == choices.end()) {
    return absl::InvalidArgumentError(UnknownName(what, text, choices));
  }
  return choice;
}

Value TextValue(std::string_view text) {
  Value value;
  value.set_string_value(text);
  return value;
}

std::vector<Value> Items(const Value& value) {
  if (!value.has_list_value()) return {value};
  return {value.list_value().values().begin(), value.list_value().values().end()};
}

std::map<std::string, Value> SortedFields(const google::protobuf::Struct& fields) {
  return {fields.fields().begin(), fields.fields().end()};
}

absl::StatusOr<std::string> ReadLabel(std::string_view label) {
  constexpr size_t kMaxLabelBytes = 200;
  if (absl::StripAsciiWhitespace(label).empty()) {
    return absl::InvalidArgumentError("the name is empty");
  }
  if (label.size() > kMaxLabelBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the name is over the limit of ", kMaxLabelBytes, " bytes"));
  }
  return ReadText(TextValue(label));
}

}  // namespace fairsweep
