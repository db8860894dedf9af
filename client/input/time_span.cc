#include "client/input/time_span.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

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
