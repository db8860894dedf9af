#include "worker/daemon/output/mapping_scanner.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/output/line_protocol.h"

namespace fairsweep {
namespace {

// How Python printed one before 3.12: OrderedDict([('a', 1), ('b', 2)]).
constexpr std::string_view kOrderedDict = "OrderedDict([(";
// Marks that stand for a whole key, and a whole value.
constexpr char kAfterKey = '\1';
constexpr char kAfterValue = '\2';
constexpr int kMaxStringDepth = 2;
constexpr size_t kMaxOpenBrackets = 100'000;

bool StartsWithAnyOf(std::string_view text, std::string_view marks) {
  return !text.empty() && absl::StrContains(marks, text.front());
}

// Rewrites the mappings that are not printed in plain braces.
std::string InBraces(std::string text) {
  if (const size_t brace = text.find('{'); brace != std::string::npos && text[brace + 1] == '\\') {
    absl::StrReplaceAll({{"\\\"", "\""}, {"\\'", "'"}, {"\\n", " "}}, &text);  // Encoded twice.
  }
  const size_t start = text.find(kOrderedDict);
  if (start == std::string::npos) return text;
  return text.substr(0, start) +
         absl::StrReplaceAll(text.substr(start),
                             {{kOrderedDict, "{"}, {"), (", ", "}, {")])", "}"}, {"', ", "': "}});
}

// Takes a string in either kind of quotes, if it ends on this line.
std::optional<std::string> TakeQuoted(std::string_view& rest) {
  if (!StartsWithAnyOf(rest, "\"'")) return std::nullopt;
  std::string text;
  size_t end = 1;
  for (; end < rest.size() && rest[end] != rest.front(); ++end) {
    if (rest[end] == '\\' && end + 1 < rest.size()) ++end;
    text += rest[end];
  }
  if (end == rest.size()) return std::nullopt;
  if (text.size() != end - 1) {
    const auto json =
        nlohmann::json::parse(rest.substr(0, end + 1), nullptr, /*allow_exceptions=*/false);
    if (json.is_string()) text = json.get<std::string>();
  }
  rest.remove_prefix(end + 1);
  return text;
}

// Whether this follows the name in a template's field, as in "{epoch:02}-{val_loss:.2f}.ckpt".
bool IsFormatSpec(std::string_view rest) {
  constexpr size_t kMaxSpecBytes = 12;
  const size_t end = rest.substr(0, kMaxSpecBytes).find('}');
  if (end == std::string_view::npos) return false;
  const std::string_view spec = rest.substr(0, end);
  const size_t type = spec.find_first_not_of(" <>^+#,.0123456789");
  if (type != std::string_view::npos && type + 1 != spec.size()) return false;
  return spec.empty() || spec[0] == '.' || absl::ascii_isalpha(spec.back()) ||
         (spec.size() == 2 && spec[0] == '0');
}

// Takes a key with its `:`, `=` or `=>`.
std::optional<std::string> TakeKey(std::string_view& rest, bool may_be_bare) {
  std::string_view after = rest;
  std::optional<std::string> key = TakeQuoted(after);
  const bool is_bare = !key;
  if (is_bare) {
    if (!may_be_bare) return std::nullopt;
    absl::ConsumePrefix(&after, ":");  // A symbol.
    const auto* const end = std::ranges::find_if_not(
        after, [](char c) { return absl::ascii_isalnum(c) || absl::StrContains("_/.@-", c); });
    if (end == after.begin()) return std::nullopt;
    key.emplace(after.begin(), end);
    after.remove_prefix(key->size());
  } else {
    absl::ConsumePrefix(&after, ")");  // np.str_('key')
  }
  after = absl::StripLeadingAsciiWhitespace(after);
  if (!absl::ConsumePrefix(&after, ":") && !absl::ConsumePrefix(&after, "=>") &&
      !absl::ConsumePrefix(&after, "=")) {
    return std::nullopt;
  }
  if (is_bare && IsFormatSpec(after)) return std::nullopt;
  rest = absl::StripLeadingAsciiWhitespace(after);
  return key;
}

// Whether a value is over where `rest` begins. It is not at the comma of 0,91 or 1,234.5.
bool EndsValue(std::string_view rest) {
  if (!absl::ConsumePrefix(&rest, ",")) return rest.starts_with('}');
  rest = absl::StripLeadingAsciiWhitespace(rest);
  return !StartsWithAnyOf(rest, "0123456789-.") || TakeKey(rest, /*may_be_bare=*/true);
}

}  // namespace

std::string WithoutColours(std::string_view line) {
  std::string text;
  while (true) {
    const size_t start = line.find("\x1b[");
    text.append(line.substr(0, start));
    if (start == std::string_view::npos) return text;
    line.remove_prefix(std::min(line.find_first_not_of("0123456789;:?", start + 2), line.size()));
    if (!line.empty() && absl::ascii_isalpha(line.front())) line.remove_prefix(1);
  }
}

std::vector<PrintedMapping> MappingScanner::Scan(std::string_view line) {
  const bool is_too_long = line.size() >= LineSplitter::kMaxResultLineBytes;
  if (brackets_.empty() && !is_too_long && !absl::StrContains(line, '{') &&
      !absl::StrContains(line, kOrderedDict)) {
    return {};  // Keeps a flood cheap.
  }
  std::string plain = WithoutColours(line);
  line_ = std::make_shared<const std::string>(
      ToStorableText(plain.substr(0, 2 * kMaxUnreadLineBytes), kMaxUnreadLineBytes));
  if (is_too_long) {
    if (!brackets_.empty()) Close(PrintedMapping::End::kCut);
    ended_.push_back({.end = PrintedMapping::End::kTooLarge, .line = line_});
    return std::exchange(ended_, {});
  }
  const std::string text = InBraces(std::move(plain));
  BeginLine(text);
  std::string_view rest = absl::StripAsciiWhitespace(text);
  for (const size_t size = rest.size(); !rest.empty();
       rest = absl::StripLeadingAsciiWhitespace(rest)) {
    if (brackets_.empty()) {
      Open(rest, size);
    } else {
      Advance(rest);
    }
  }
  open_.is_json_line = false;
  return std::exchange(ended_, {});
}

std::vector<PrintedMapping> MappingScanner::Finish() {
  if (!brackets_.empty()) Close(PrintedMapping::End::kCut);
  return std::exchange(ended_, {});
}

void MappingScanner::BeginLine(std::string_view text) {
  const std::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return;
  line_has_key_ = false;
  line_is_foreign_ = !StartsWithAnyOf(text, " \t\"'}],");
  if (brackets_.empty()) return;
  is_interrupted_ |= line_is_foreign_;
  if (std::exchange(may_be_cut_, false) && !StartsWithAnyOf(start, "},")) {
    open_.members.back().kind = PrintedMember::Kind::kUnreadable;
  }
}

void MappingScanner::Open(std::string_view& rest, size_t line_size) {
  const size_t brace = rest.find('{');
  if (brace == std::string_view::npos) {
    rest = {};
    return;
  }
  const bool begins_line = rest.size() - brace == line_size;
  rest = absl::StripLeadingAsciiWhitespace(rest.substr(brace + 1));
  open_ = {.is_json_line = begins_line && rest.starts_with('"'), .line = line_};
  brackets_ = "{";
  previous_ = '{';
  is_interrupted_ = false;
}

void MappingScanner::Advance(std::string_view& rest) {
  const bool may_be_bare = !is_interrupted_ && absl::StrContains("{,", previous_);
  if (std::optional<std::string> key = TakeKey(rest, may_be_bare)) {
    TakeValue(*std::move(key), rest);
    return;
  }
  if (TakeString(rest)) return;
  const char mark = rest.front();
  if (mark == '{') {
    // The brace before it was only text, or belongs to a mapping that was never finished.
    const bool has_keys = !open_.members.empty() || open_.end == PrintedMapping::End::kTooLarge;
    if (!has_keys || (!line_has_key_ && (line_is_foreign_ || !ExpectsValue()))) {
      Close(PrintedMapping::End::kCut);
      return;
    }
  }
  rest.remove_prefix(mark == '\\' && rest.size() > 1 ? 2 : 1);
  previous_ = mark;
  if (absl::StrContains("{[(", mark)) {
    if (brackets_.size() < kMaxOpenBrackets) brackets_ += mark;
  } else if (mark == '}') {
    brackets_.erase(brackets_.rfind('{'));
    if (!brackets_.empty()) return;
    open_.is_json_line &= rest.empty();
    Close(PrintedMapping::End::kClosed);
  } else if ((mark == ']' && brackets_.back() == '[') || (mark == ')' && brackets_.back() == '(')) {
    brackets_.pop_back();
  }
}

void MappingScanner::TakeValue(std::string key, std::string_view& rest) {
  using Kind = PrintedMember::Kind;
  PrintedMember member{.key = std::move(key), .is_nested = brackets_.size() > 1, .line = line_};
  std::string_view after = rest;
  member.text = TakeQuoted(after);
  after = rest;
  if (const std::optional<double> number = TakePrintedNumber(after)) {
    member.kind = Kind::kNumber;
    member.number = *number;
  } else if (absl::ConsumePrefix(&after, "null")) {
    member.kind = Kind::kNull;
  } else if (absl::ConsumePrefix(&after, "None")) {
    member.kind = Kind::kNone;
  }
  after = absl::StripLeadingAsciiWhitespace(after);
  if (is_interrupted_ || (!after.empty() && !EndsValue(after))) member.kind = Kind::kUnreadable;

  const bool is_read = member.kind != Kind::kUnreadable;
  if (is_read) rest = after;
  previous_ = is_read ? kAfterValue : kAfterKey;
  line_has_key_ = true;
  open_.cut_key.clear();
  Add(std::move(member));
  may_be_cut_ = is_read && rest.empty() && !open_.members.empty();
}

bool MappingScanner::TakeString(std::string_view& rest) {
  const bool expects_key = brackets_.size() == 1 && absl::StrContains("{,", previous_);
  if (!StartsWithAnyOf(rest, "\"'") || (!expects_key && !ExpectsValue())) return false;
  const std::optional<std::string> text = TakeQuoted(rest);
  if (expects_key && !is_interrupted_) {
    open_.cut_key = text ? *text : std::string(rest.substr(1, kMaxMetricNameBytes));
  }
  if (!text) return false;
  previous_ = kAfterValue;
  if (depth_ == kMaxStringDepth) return true;

  // A logger that writes JSON puts a printed mapping into its message.
  MappingScanner inner;
  inner.depth_ = depth_ + 1;
  for (const std::vector<PrintedMapping>& mappings : {inner.Scan(*text), inner.Finish()}) {
    for (const PrintedMapping& mapping : mappings) {
      for (const PrintedMember& member : mapping.members) {
        Add({.key = member.key, .is_nested = true, .line = line_});
      }
    }
  }
  return true;
}

void MappingScanner::Add(PrintedMember member) {
  if (open_.members.size() == kMaxMetricNames) {
    open_.end = PrintedMapping::End::kTooLarge;
    open_.members.clear();
  }
  if (open_.end != PrintedMapping::End::kTooLarge) open_.members.push_back(std::move(member));
}

void MappingScanner::Close(PrintedMapping::End end) {
  if (std::exchange(may_be_cut_, false)) {
    open_.members.back().kind = PrintedMember::Kind::kUnreadable;
  }
  if (open_.end != PrintedMapping::End::kTooLarge) open_.end = end;
  open_.is_json_line &= open_.end == PrintedMapping::End::kClosed;
  ended_.push_back(std::exchange(open_, {}));
  brackets_.clear();
}

bool MappingScanner::ExpectsValue() const {
  return previous_ == kAfterKey || (brackets_.back() != '{' && absl::StrContains("[(,", previous_));
}

}  // namespace fairsweep
