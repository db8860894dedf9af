#include "client/tables/numerals.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/tables/text.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

using enum DecimalMark;

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool TakeOneOf(std::string_view choices, std::string_view& text, std::string& plain) {
  if (text.empty() || !absl::StrContains(choices, text[0])) return false;
  plain.push_back(text[0]);
  text.remove_prefix(1);
  return true;
}

// Takes the ",234,567" that follows a number's first digits. False if there is none.
bool TakeThousands(std::string_view separators, std::string_view& text, std::string& plain) {
  if (text.empty() || !absl::StrContains(separators, text[0])) return false;
  const size_t size = plain.size();
  for (const char separator = text[0]; text.starts_with(separator);) {
    std::string_view rest = text.substr(1);
    const std::string_view group = TakeDigits(rest);
    if (group.size() != 3) break;
    plain.append(group);
    text = rest;
  }
  return plain.size() > size;
}

std::optional<double> ParseAscii(std::string_view text, DecimalMark mark) {
  std::string plain;
  TakeOneOf("+-", text, plain);
  const std::string_view lead = TakeDigits(text);
  plain.append(lead);
  const bool grouped = !lead.empty() && lead.size() <= 3 && lead[0] != '0' &&
                       TakeThousands(mark == kPoint ? ", '" : ". '", text, plain);
  if (text.starts_with(mark == kPoint ? '.' : ',')) {
    text.remove_prefix(1);
    absl::StrAppend(&plain, ".", TakeDigits(text));
  }
  if (std::ranges::none_of(plain, absl::ascii_isdigit)) return std::nullopt;
  // No one groups the digits of these, so "1.000e-3" and "12.345%" have one reading.
  if (!grouped) {
    if (TakeOneOf("eE", text, plain)) {
      TakeOneOf("+-", text, plain);
      plain.append(TakeDigits(text));
    }
    text = absl::StripLeadingAsciiWhitespace(text);
    TakeOneOf("%", text, plain);
  }
  if (!text.empty()) return std::nullopt;
  const absl::StatusOr<double> value = ParseReal(plain);
  return value.ok() ? std::optional(*value) : std::nullopt;
}

// Which decimal marks some numbers are bound to.
struct Evidence {
  void Add(std::string_view text) {
    if (text.find_first_of(".,") == std::string_view::npos) return;
    const bool fits_point = ParseNumeral(text, kPoint).has_value();
    const bool fits_comma = ParseNumeral(text, kComma).has_value();
    point = point || (fits_point && !fits_comma);
    comma = comma || (fits_comma && !fits_point);
    ambiguous = ambiguous || (fits_point && fits_comma);
  }

  std::optional<DecimalMark> Only() const {
    if (point == comma) return std::nullopt;
    return point ? kPoint : kComma;
  }

  bool point = false;
  bool comma = false;
  bool ambiguous = false;
};

}  // namespace

std::optional<double> ParseNumeral(std::string_view text, DecimalMark mark) {
  if (std::ranges::all_of(text, absl::ascii_isascii)) return ParseAscii(text, mark);
  return ParseAscii(
      absl::StrReplaceAll(
          Narrow(text),
          {{"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}, {"\u2019", "'"}, {"\u2212", "-"}}),
      mark);
}

NumeralReader::NumeralReader(const Table& table, size_t column, std::optional<DecimalMark> given)
    : with_point_(given), with_comma_(given) {
  if (given) return;
  Evidence own;
  for (size_t row = 0; row < table.rows.size(); ++row) own.Add(table.rows.At(row, column));
  if (own.point || own.comma || !own.ambiguous) {
    with_point_ = with_comma_ = own.Only();
    return;
  }
  // Other columns may hold lists and versions that only look like numbers. So they make a mark a
  // thousands separator only where the file's separator points the same way.
  Evidence all;
  table.rows.ForEachField([&](std::string_view text) { all.Add(text); });
  const DecimalMark habit = table.separator == ';' ? kComma : kPoint;
  const std::optional<DecimalMark> shown = all.Only();
  if (shown == habit) {
    with_point_ = with_comma_ = habit;
  } else if (shown == kComma) {
    with_comma_ = kComma;
  } else if (shown == kPoint || habit == kPoint) {
    with_point_ = kPoint;
  }
}

absl::StatusOr<std::optional<double>> NumeralReader::Read(std::string_view text) const {
  const std::optional<double> by_point = ParseNumeral(text, kPoint);
  const std::optional<double> by_comma = ParseNumeral(text, kComma);
  if (!by_point || !by_comma || by_point == by_comma) return by_point ? by_point : by_comma;
  const std::optional<DecimalMark> mark =
      absl::StrContains(Narrow(text), '.') ? with_point_ : with_comma_;
  if (mark) return mark == kPoint ? by_point : by_comma;
  return absl::InvalidArgumentError(absl::StrCat(Quote(text), " could be ", FormatReal(*by_point),
                                                 " or ", FormatReal(*by_comma)));
}

}  // namespace fairsweep::tables
