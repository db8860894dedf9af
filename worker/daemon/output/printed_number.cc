#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "worker/daemon/output/mapping_scanner.h"

namespace fairsweep {
namespace {

// "%f" prints the largest double in 316. It also bounds the work for each key of a long line.
constexpr size_t kMaxNumberBytes = 512;

constexpr auto kNanWords = std::to_array<std::string_view>(
    {"nan", ".nan", "nanq", "nans", "qnan", "snan", "nan16", "nan32"});
constexpr auto kInfinityWords =
    std::to_array<std::string_view>({"inf", ".inf", "infinity", "inf16", "inf32", "∞"});

// `word` is in lower case, and has no sign.
std::optional<double> MagnitudeOf(std::string_view word) {
  // Microsoft's C library wrote 1.#INF00, 1.#QNAN0 and -1.#IND, and rounded them to 1.#J.
  if (word.starts_with("1.#inf") || std::ranges::count(kInfinityWords, word) > 0) {
    return std::numeric_limits<double>::infinity();
  }
  if (word.starts_with("1.#") || std::ranges::count(kNanWords, word) > 0) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const bool is_numeral = !word.empty() && (absl::ascii_isdigit(word[0]) || word[0] == '.');
  if (double value = 0; is_numeral && absl::SimpleAtod(word, &value)) return value;
  return std::nullopt;
}

// Those whose first argument is the value itself, unlike Fraction(1, 3) or exp(2).
bool IsNumberType(std::string_view name) {
  name.remove_prefix(name.rfind('.') + 1);
  name = name.substr(0, name.find_last_not_of("0123456789_") + 1);
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"float", "bfloat", "half", "double", "longdouble", "int", "uint", "decimal", "some"});
  return name.ends_with("tensor") || name.ends_with("array") ||
         std::ranges::count(kTypes, name) > 0;
}

// Takes `mark`, and the white space before it.
bool TakeMark(std::string_view& text, char mark) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return absl::ConsumePrefix(&text, {&mark, 1});
}

// What follows the value in a call: `)`, or `, dtype=float32)`.
bool TakeKeywordArguments(std::string_view& text) {
  if (!TakeMark(text, ',')) return TakeMark(text, ')');
  text = absl::StripLeadingAsciiWhitespace(text);
  const size_t name_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (name_end == std::string_view::npos || text[name_end] != '=') return false;
  for (int depth = 1; !text.empty();) {
    if (text.front() == '(') ++depth;
    if (text.front() == ')') --depth;
    text.remove_prefix(1);
    if (depth == 0) return true;
  }
  return false;
}

// On failure `text` is left anywhere. Each level takes a byte, which bounds the recursion.
std::optional<double> TakeWrapped(std::string_view& text) {
  for (const std::string_view pair : {"\"\"", "''", "[]", "()"}) {
    if (!TakeMark(text, pair[0])) continue;
    const std::optional<double> value = TakeWrapped(text);
    if (pair == "()") TakeMark(text, ',');
    return TakeMark(text, pair[1]) ? value : std::nullopt;
  }
  if (text.starts_with("<tf.")) {  // <tf.Tensor: shape=(), dtype=float32, numpy=0.91>
    constexpr std::string_view kField = "numpy=";
    const size_t field = text.substr(0, text.find('>')).find(kField);
    if (field == std::string_view::npos) return std::nullopt;
    text.remove_prefix(field + kField.size());
    const std::optional<double> value = TakeWrapped(text);
    return TakeMark(text, '>') ? value : std::nullopt;
  }

  const bool is_negative = TakeMark(text, '-');
  if (!is_negative) TakeMark(text, '+');
  const std::string word =
      absl::AsciiStrToLower(text.substr(0, text.find_first_of(" \t,()]}>'\"")));
  text.remove_prefix(word.size());
  std::optional<double> value = MagnitudeOf(word);
  if (word == "nan" && text.starts_with('(') && absl::StrContains(text, ')')) {
    text.remove_prefix(text.find(')') + 1);
  } else if (IsNumberType(word) && absl::ConsumePrefix(&text, "(")) {
    value = TakeWrapped(text);
    if (!TakeKeywordArguments(text)) return std::nullopt;
  }
  return value && is_negative ? -*value : value;
}

}  // namespace

std::optional<double> TakePrintedNumber(std::string_view& text) {
  const std::string_view start = text.substr(0, kMaxNumberBytes);
  std::string_view rest = start;
  const std::optional<double> value = TakeWrapped(rest);
  if (!value || (rest.empty() && start.size() < text.size())) return std::nullopt;
  text.remove_prefix(start.size() - rest.size());
  return value;
}

}  // namespace fairsweep
