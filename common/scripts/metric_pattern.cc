#include "common/scripts/metric_pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

using PatternCode = std::shared_ptr<const pcre2_code>;
using Reading = MetricPattern::Reading;

// Whatever comes before the group, it does not start within a number.
constexpr std::string_view kAtStart =
    R"((?<!\d)(?<!\d\.)(?<!\d[eE])(?<!\d[eE][-+])(?!(?<=[^\w.]\.)\d))";
constexpr std::string_view kDecimal =
    R"([-+]?(?>(?:\d+(?:\.\d+|\.(?=[eE][-+]?\d))?|\.\d+)(?:[eE][-+]?\d+)?)\.?)";
constexpr std::string_view kThousands = R"([-+]?[1-9]\d{0,2}(?:,\d{3})++(?:\.\d++)?+(?!\d)|)";
constexpr std::string_view kNotFinite = R"((?<![A-Za-z_])[-+]?(?i:nan|inf(?:inity)?)(?![A-Za-z_]))";
constexpr std::string_view kAbsent = R"(\b(?:None|null|N/A)\b)";

absl::StatusOr<PatternCode> CompileCode(std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                                   PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &offset, nullptr);
  if (code != nullptr) return PatternCode(code, pcre2_code_free);
  std::array<PCRE2_UCHAR, 256> cause{};
  pcre2_get_error_message(error, cause.data(), cause.size());
  return absl::InvalidArgumentError(absl::StrCat("it is not a regular expression: ",
                                                 reinterpret_cast<const char*>(cause.data())));
}

uint32_t CountGroups(const PatternCode& code) {
  uint32_t count = 0;
  pcre2_pattern_info(code.get(), PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

struct GroupedPattern {
  std::string_view before;
  std::string_view group;
  std::string_view after;
};

// PCRE2 does not tell where a group stands, but it does tell which parenthesis opens it.
absl::StatusOr<GroupedPattern> SplitAtGroup(std::string_view pattern) {
  ASSIGN_OR_RETURN(const PatternCode whole, CompileCode(pattern));
  constexpr size_t kNone = std::string_view::npos;
  for (size_t open = pattern.find('('); CountGroups(whole) == 1 && open != kNone;
       open = pattern.find('(', open + 1)) {
    const bool is_named =
        pattern.substr(open).starts_with("(?P<") || pattern.substr(open).starts_with("(?<");
    const size_t start = is_named ? pattern.find('>', open) + 1 : open + 1;
    const auto without =
        CompileCode(absl::StrCat(pattern.substr(0, open), "(?:", pattern.substr(start)));
    if (start == 0 || !without.ok() || CountGroups(*without) > 0) continue;
    for (size_t close = pattern.find(')', start); close != kNone;
         close = pattern.find(')', close + 1)) {
      const std::string_view group = pattern.substr(start, close - start);
      if (CompileCode(group).ok()) {
        return GroupedPattern{pattern.substr(0, open), group, pattern.substr(close + 1)};
      }
    }
  }
  return absl::InvalidArgumentError(
      R"(it needs one group, around the number, as in 'loss ([\d.]+)'; write any other as (?:...))");
}

// Of the number from `start` to `end`.
Reading ReadNumber(std::string_view line, size_t start, size_t end, bool expects_comma) {
  const std::string_view before = line.substr(0, start);
  const std::string_view text = line.substr(start, end - start);
  const std::string after = absl::StrCat(line.substr(end, 2), "  ");
  // As in 0,91 and 1.2k, and Fortran's 1.5D-03.
  const bool goes_on = (after[0] == ',' && absl::ascii_isdigit(after[1]) && !expects_comma &&
                        !absl::StrContains(text, '.')) ||
                       (absl::StrContains("kKMBG", after[0]) && !absl::ascii_isalpha(after[1])) ||
                       (absl::StrContains("dD", after[0]) && absl::StrContains("+-", after[1]));
  double number = 0;
  if (goes_on ||
      !absl::SimpleAtod(absl::StripSuffix(absl::StrReplaceAll(text, {{",", ""}}), "."), &number)) {
    return {Reading::Kind::kUnreadable};
  }
  // What comes before the group may have taken the sign. One within a word is a hyphen.
  const bool has_minus =
      before.ends_with("−") ||
      (before.ends_with('-') &&
       (start == 1 || (!absl::ascii_isalnum(before[start - 2]) && before[start - 2] != '-')));
  return {Reading::Kind::kNumber, has_minus ? -number : number};
}

}  // namespace

absl::StatusOr<MetricPattern> MetricPattern::Compile(std::string_view pattern) {
  ASSIGN_OR_RETURN(const GroupedPattern parts, SplitAtGroup(pattern));
  MetricPattern compiled;
  compiled.expects_comma_ = parts.after.starts_with(',');
  const std::string number =
      absl::StrCat("(?:", compiled.expects_comma_ ? "" : kThousands, kDecimal, ")");
  const auto around = [&](const auto&... group) {
    // Numbers are often padded to one width, and the padding changes with them.
    return CompileCode(
        absl::StrCat(parts.before, "(?: *+", kAtStart, "(", group..., "))", parts.after));
  };
  ASSIGN_OR_RETURN(compiled.codes_[0], around("(?=-?(?:", parts.group, R"()|-?\d+[eE][-+]?\d))",
                                              number, "|", kNotFinite));
  ASSIGN_OR_RETURN(compiled.codes_[1], around(number, "|", kAbsent));
  ASSIGN_OR_RETURN(compiled.word_, around(kNotFinite, "|", kAbsent));
  return compiled;
}

Reading MetricPattern::Read(std::string_view line) const {
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(2, nullptr), pcre2_match_data_free);
  const PCRE2_SIZE* places = pcre2_get_ovector_pointer(match.get());
  const auto find = [&](const PatternCode& code, size_t from, uint32_t options) {
    return pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(line.data()), line.size(), from,
                       options, match.get(), nullptr);
  };
  Reading reading;
  for (const PatternCode& code : codes_) {
    for (size_t from = 0; from < line.size();) {
      const int found = find(code, from, 0);
      if (found == PCRE2_ERROR_NOMATCH) break;
      if (found < 0) return {Reading::Kind::kUnreadable};
      from = std::max(places[1], from + 1);
      if (found == 1) continue;  // Its group is optional.
      std::pair group(places[2], places[3]);
      if (find(word_, places[0], PCRE2_ANCHORED) > 1) {
        group = std::min(group, {places[2], places[3]});
      }
      const Reading next = ReadNumber(line, group.first, group.second, expects_comma_);
      const bool agrees = reading.kind == Reading::Kind::kNothing ||
                          reading.number == next.number ||
                          (std::isnan(reading.number) && std::isnan(next.number));
      if (next.kind == Reading::Kind::kUnreadable || !agrees) return {Reading::Kind::kUnreadable};
      reading = next;
    }
    if (reading.kind != Reading::Kind::kNothing) break;
  }
  return reading;
}

}  // namespace fairsweep
