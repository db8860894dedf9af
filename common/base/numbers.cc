#include "common/base/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr auto kByteUnits =
    std::to_array<std::pair<std::string_view, int64_t>>({{"GB", 1'000'000'000},
                                                         {"GiB", 1 << 30},
                                                         {"MB", 1'000'000},
                                                         {"MiB", 1 << 20},
                                                         {"KB", 1000},
                                                         {"KiB", 1024},
                                                         {"B", 1}});

// Above this a double no longer holds every whole number.
constexpr double kLargestExactInteger = 9007199254740992.0;

// Lower case, without surrounding space or digit separators.
std::string Tidy(std::string_view text) {
  std::string tidy = absl::StrReplaceAll(text, {{"_", ""}, {"\u00A0", " "}, {"\u2212", "-"}});
  absl::StripAsciiWhitespace(&tidy);
  absl::AsciiStrToLower(&tidy);
  return tidy;
}

// Removes a suffix from `number` and returns its power of ten.
int TakeSuffix(std::string_view& number) {
  constexpr std::array<std::pair<std::string_view, int>, 4> kSuffixes{
      {{"k", 3}, {"m", 6}, {"b", 9}, {"%", -2}}};
  for (const auto& [suffix, power] : kSuffixes) {
    if (absl::ConsumeSuffix(&number, suffix)) {
      number = absl::StripTrailingAsciiWhitespace(number);
      return power;
    }
  }
  return 0;
}

std::optional<double> ReadNumber(std::string_view number) {
  int power = TakeSuffix(number);
  if (number.find_first_not_of("0123456789+-.e") != std::string_view::npos) return std::nullopt;
  // The suffix moves the decimal exponent. Multiplying would round twice, and 3.33% would then
  // differ from 0.0333.
  const size_t mark = number.find('e');
  if (mark != std::string_view::npos) {
    int exponent = 0;
    if (!absl::SimpleAtoi(number.substr(mark + 1), &exponent)) return std::nullopt;
    if (exponent < -999 || exponent > 999) return std::nullopt;
    power += exponent;
  }
  double value = 0;
  if (!absl::SimpleAtod(absl::StrCat(number.substr(0, mark), "e", power), &value) ||
      !std::isfinite(value)) {
    return std::nullopt;
  }
  return value == 0 ? 0.0 : value;  // Negative zero would hash apart.
}

std::string Shortest(double value, std::chars_format format) {
  std::array<char, 64> buffer{};
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

}  // namespace

absl::StatusOr<double> ParseReal(std::string_view text) {
  if (const std::optional<double> value = ReadNumber(Tidy(text))) return *value;
  return absl::InvalidArgumentError(absl::StrCat(
      Quote(text), " is not a number",
      absl::StrContains(text, ',') ? "; write it with no comma, or a list in [brackets]" : ""));
}

absl::StatusOr<int64_t> ParseInteger(std::string_view text) {
  if (int64_t exact = 0; absl::SimpleAtoi(Tidy(text), &exact)) return exact;
  ASSIGN_OR_RETURN(const double value, ParseReal(text));
  if (std::abs(value) > kLargestExactInteger) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(text), " is too large"));
  }
  if (value != std::floor(value)) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(text), " is not a whole number"));
  }
  return static_cast<int64_t>(value);
}

double RoundToDigits(double value, int significant_digits) {
  return ParseReal(absl::StrFormat("%.*e", significant_digits - 1, value)).value_or(value);
}

std::string FormatReal(double value) {
  const double size = std::abs(value);
  if (size == 0 || (size >= 0.01 && size <= kLargestExactInteger)) {
    return Shortest(value, std::chars_format::fixed);
  }
  return absl::StrReplaceAll(Shortest(value, std::chars_format::scientific),
                             {{"e-0", "e-"}, {"e+", "e"}});
}

std::string FormatCount(int64_t count) {
  constexpr std::array<std::pair<int64_t, std::string_view>, 3> kUnits{
      {{1'000'000'000, "B"}, {1'000'000, "M"}, {1'000, "K"}}};
  for (const auto& [unit, suffix] : kUnits) {
    if (count >= unit && count % (unit / 100) == 0) {
      return absl::StrCat(FormatReal(static_cast<double>(count) / static_cast<double>(unit)),
                          suffix);
    }
  }
  return absl::StrCat(count);
}

absl::StatusOr<int64_t> ParseBytes(std::string_view text) {
  std::string_view number = absl::StripAsciiWhitespace(text);
  double unit = 1;
  for (const auto& [suffix, size] : kByteUnits) {
    if (!absl::EndsWithIgnoreCase(number, suffix)) continue;
    number.remove_suffix(suffix.size());
    unit = static_cast<double>(size);
    break;
  }
  const double bytes =
      unit * ParseReal(absl::StripAsciiWhitespace(number)).value_or(0) * (1 + 1e-15);
  if (bytes >= 1 && bytes <= 1e14) return static_cast<int64_t>(bytes);
  return absl::InvalidArgumentError(Quote(text) + " is not a size such as 16KB or 2MiB");
}

std::string FormatBytes(int64_t bytes) {
  const auto& [suffix, size] =
      *std::ranges::find_if(kByteUnits, [&](const auto& unit) { return bytes % unit.second == 0; });
  return absl::StrCat(bytes / size, suffix);
}

std::string RoundBytes(int64_t bytes) {
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"B", "KB", "MB", "GB"}) {
    if (size < 999.5) return absl::StrFormat("%.3g %s", size, unit);
    size /= 1000;
  }
  return absl::StrFormat("%.3g TB", size);
}

std::string RoundFlops(double flops) {
  return absl::StrReplaceAll(absl::StrFormat("%.3g", flops), {{"e+0", "e"}, {"e+", "e"}});
}

std::string FormatThousands(int64_t count) {
  std::string digits = std::to_string(count);
  const int64_t first = count < 0 ? 1 : 0;
  for (int64_t at = std::ssize(digits) - 3; at > first; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace fairsweep
