#include "common/planning/ranges.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/setting_values.h"
#include "common/rpc/convert.h"

namespace fairsweep {
namespace {

constexpr int kMaxChoices = 1000;

// The ends on the range's own scale. Each whole number has half a step on either side.
std::pair<double, double> ScaledEnds(const v1::Range& range) {
  if (IsChoice(range)) return {-0.5, range.choices_size() - 0.5};
  const double spare = IsWhole(range) ? 0.5 : 0;
  const std::pair ends{range.low() - spare, range.high() + spare};
  return IsLogarithmic(range) ? std::pair{std::log(ends.first), std::log(ends.second)} : ends;
}

// To a power of ten that is no more than `step`. It goes through text, which is exact.
double RoundWithin(double number, double step) {
  constexpr double kMostDigits = 15;
  if (std::abs(number) < step) return 0;
  const double digits = std::floor(std::log10(std::abs(number))) - std::floor(std::log10(step));
  return RoundToDigits(number, static_cast<int>(std::min(digits, kMostDigits)) + 1);
}

absl::Status CheckChoices(const v1::Range& range, const SpecPath& path) {
  if (range.choices().empty() || range.choices_size() > kMaxChoices) {
    return SpecError(path, range.choices().empty() ? "the list of choices is empty"
                                                   : absl::StrCat("the list is over the limit of ",
                                                                  kMaxChoices, " choices"));
  }
  std::set<std::string> seen;
  for (int position = 0; const Value& choice : range.choices()) {
    ASSIGN_OR_RETURN(const SettingValue read, Located(path / position, ReadFreeValue(choice)));
    if (!seen.insert(read.text).second) {
      return SpecError(path / position, absl::StrCat(Quote(read.text), " is listed twice"));
    }
    ++position;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckRange(const v1::Range& range, const SpecPath& path) {
  constexpr double kLargest = 1e15;
  constexpr double kSmallest = 1e-100;
  if (range.kind() == v1::RANGE_KIND_UNSPECIFIED || !v1::RangeKind_IsValid(range.kind())) {
    return SpecError(path, "unknown kind of range");
  }
  const SpecPath ends = path / EnumWords(range.kind(), '_');
  if (IsChoice(range)) return CheckChoices(range, ends);
  const double low = range.low();
  const double high = range.high();
  const bool is_bounded = std::abs(low) <= kLargest && std::abs(high) <= kLargest;  // Not NaN.
  if (!is_bounded) return SpecError(ends, "its ends must lie between -1e15 and 1e15");
  if (low > high) {
    return SpecError(ends, absl::StrCat("the range is reversed; write [", FormatReal(high), ", ",
                                        FormatReal(low), "]"));
  }
  if (high - low < kSmallest) {
    return SpecError(ends, "the range is empty; a key with one value belongs in recipe");
  }
  if (IsLogarithmic(range) && low < kSmallest) {
    return SpecError(ends, absl::StrCat("a log range must lie above 0; raise its low end, or use `",
                                        IsWhole(range) ? "int" : "uniform", "`"));
  }
  if (IsWhole(range) && (low != std::round(low) || high != std::round(high))) {
    return SpecError(ends, "its ends must be whole numbers");
  }
  return absl::OkStatus();
}

bool HasRange(const Ranges& ranges, const std::string& name) {
  return std::ranges::count(ranges, name, &v1::Range::name) > 0;
}

double NumberAt(const v1::Range& range, double place) {
  const auto [first, last] = ScaledEnds(range);
  const double scaled = std::lerp(first, last, place);
  if (IsChoice(range)) return std::clamp(std::floor(scaled + 0.5), 0.0, last - 0.5);
  const double number = IsLogarithmic(range) ? std::exp(scaled) : scaled;
  const double step =
      (IsLogarithmic(range) ? std::min(last - first, 10.0) * number : last - first) / 1000;
  return std::clamp(IsWhole(range) ? std::floor(number + 0.5) : RoundWithin(number, step),
                    range.low(), range.high());
}

double PlaceOf(const v1::Range& range, double number) {
  const auto [first, last] = ScaledEnds(range);
  return ((IsLogarithmic(range) ? std::log(number) : number) - first) / (last - first);
}

std::string TextOfNumber(const v1::Range& range, double number) {
  if (IsChoice(range)) return ReadFreeValue(range.choices(static_cast<int>(number)))->text;
  return IsWhole(range) ? absl::StrCat(std::llround(number)) : FormatReal(number);
}

Value ValueOf(const v1::Range& range, double number) {
  return IsChoice(range) ? range.choices(static_cast<int>(number))
                         : TextValue(TextOfNumber(range, number));
}

std::vector<double> ExtremesOf(const v1::Range& range) {
  if (!IsChoice(range)) return {range.low(), range.high()};
  std::vector<double> positions(range.choices_size());
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

double CountPoints(const Ranges& ranges) {
  double count = 1;
  for (const v1::Range& range : ranges) {
    if (!IsChoice(range) && !IsWhole(range)) return std::numeric_limits<double>::infinity();
    count *= IsChoice(range) ? range.choices_size() : range.high() - range.low() + 1;
  }
  return count;
}

Axes AxesOf(const Ranges& ranges, std::span<const double> point) {
  Axes axes;
  for (int i = 0; i < ranges.size(); ++i) {
    axes[ranges[i].name()] = TextOfNumber(ranges[i], point[i]);
  }
  return axes;
}

absl::StatusOr<TunedPoint> PointOf(const Ranges& ranges, const Axes& axes) {
  TunedPoint point;
  for (const v1::Range& range : ranges) {
    const auto found = axes.find(range.name());
    const std::string text = found == axes.end() ? "" : found->second;
    double number = IsChoice(range) ? 0 : ParseReal(text).value_or(range.low() - 1);
    while (number < range.choices_size() && IsChoice(range) &&
           TextOfNumber(range, number) != text) {
      ++number;
    }
    if (IsChoice(range) ? number == range.choices_size()
                        : number < range.low() || number > range.high()) {
      return absl::InvalidArgumentError(
          absl::StrCat(Quote(text), " is not in the range of ", Quote(range.name())));
    }
    point.push_back(number);
  }
  return point;
}

std::string RangeAsWritten(const v1::Range& range) {
  const auto text = [&](std::string* out, double number) {
    out->append(TextOfNumber(range, number));
  };
  return absl::StrCat("{", EnumWords(range.kind(), '_'), ": [",
                      absl::StrJoin(ExtremesOf(range), ", ", text), "]}");
}

}  // namespace fairsweep
