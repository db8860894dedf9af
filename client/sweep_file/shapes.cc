#include "client/sweep_file/shapes.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/planning/setting_values.h"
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

struct Unit {
  std::array<std::string_view, 5> names;
  absl::Duration length;
};

constexpr std::array<Unit, 4> kUnits = {{
    {{"s", "sec", "secs", "second", "seconds"}, absl::Seconds(1)},
    {{"m", "min", "mins", "minute", "minutes"}, absl::Minutes(1)},
    {{"h", "hr", "hrs", "hour", "hours"}, absl::Hours(1)},
    {{"d", "day", "days"}, absl::Hours(24)},
}};

// Well within what the API's durations hold. The planner has the real limit.
constexpr absl::Duration kLongest = absl::Hours(24 * 365 * 100);

std::optional<absl::Duration> FindUnit(std::string_view name) {
  for (const Unit& unit : kUnits) {
    if (!name.empty() && std::ranges::count(unit.names, name) > 0) return unit.length;
  }
  return std::nullopt;
}

// Removes and returns the leading run of `characters`, and removes the space after it.
std::string_view Take(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
  text = absl::StripLeadingAsciiWhitespace(text.substr(taken.size()));
  return taken;
}

absl::Status BadTimeSpan(std::string_view text, std::string_view cause) {
  return absl::InvalidArgumentError(
      absl::StrCat(Quote(text), " ", cause, "; write it as in 90s, 30m, 1h30m or 2d"));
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

absl::StatusOr<bool> ParseBoolean(std::string_view text) { return ReadBoolean(TextValue(text)); }

absl::StatusOr<int32_t> ReadInt32(const Node& node, std::string_view what) {
  using Limits = std::numeric_limits<int32_t>;
  ASSIGN_OR_RETURN(const int64_t number, ReadWith(ParseInteger, node, what));
  return static_cast<int32_t>(std::clamp<int64_t>(number, Limits::min(), Limits::max()));
}

absl::StatusOr<v1::SeedRange> ReadCountRange(const Node& node, std::string_view what) {
  RETURN_IF_ERROR(ExpectKeys(node, {"min", "max"}));
  const Node* min = FindGiven(node, "min");
  const Node* max = FindGiven(node, "max");
  if (min == nullptr || max == nullptr) {
    return ErrorAt(node.line,
                   absl::StrCat(what, ": give both ends of the range, as in {min: 3, max: 8}"));
  }
  ASSIGN_OR_RETURN(const int32_t fewest, ReadInt32(*min, absl::StrCat(what, ".min")));
  ASSIGN_OR_RETURN(const int32_t most, ReadInt32(*max, absl::StrCat(what, ".max")));
  v1::SeedRange range;
  range.set_min(fewest);
  range.set_max(most);
  return range;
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

absl::StatusOr<absl::Duration> ParseTimeSpan(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  std::string_view rest = lower;
  absl::Duration total;
  do {
    double count = 0;
    const bool counted = absl::SimpleAtod(Take(rest, "0123456789."), &count);
    const std::optional<absl::Duration> unit = FindUnit(Take(rest, "abcdefghijklmnopqrstuvwxyz"));
    if (!counted || !unit) {
      return BadTimeSpan(text, ParseReal(text).ok() ? "has no unit" : "is not a length of time");
    }
    total += count * *unit;
  } while (!rest.empty());
  if (total > kLongest) return BadTimeSpan(text, "is too long");
  return total;
}

}  // namespace fairsweep
