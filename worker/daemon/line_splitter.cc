#include "worker/daemon/line_splitter.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace fairsweep {
namespace {

bool MayHoldMapping(std::string_view text) {
  return text.find_first_of("{}") != std::string_view::npos || absl::StrContains(text, "Dict(");
}

// Where the JSON object starts that ends a bar's line, or 0 if there is none.
size_t FindObjectAfterBar(std::string_view line) {
  const size_t start = line.find("{\"");
  if (start == std::string_view::npos || !line.ends_with('}')) return 0;
  // Such as `config: {"lr": 0.1}`, which would not be a JSON line without the bar either.
  const std::string_view before = absl::StripTrailingAsciiWhitespace(line.substr(0, start));
  return before.ends_with(':') || before.ends_with('=') || MayHoldMapping(before) ? 0 : start;
}

}  // namespace

std::vector<std::string> LineSplitter::Split(std::string_view bytes, bool flush) {
  std::vector<std::string> lines;
  while (true) {
    const size_t end = kind_ == Kind::kPlain ? bytes.find('\n') : bytes.find_first_of("\r\n");
    Append(bytes.substr(0, end), lines);
    if (end == std::string_view::npos) break;
    has_returned_ = bytes[end] == '\r';
    if (!has_returned_) {
      if (partial_.ends_with('\r')) partial_.pop_back();
      EndLine(lines);
    }
    bytes.remove_prefix(end + 1);
  }
  if (flush && !partial_.empty()) EndLine(lines);
  return lines;
}

void LineSplitter::Append(std::string_view text, std::vector<std::string>& lines) {
  if (text.empty()) return;
  const bool has_results = kind_ == Kind::kResults;
  if (std::exchange(has_returned_, false)) {
    if (has_results && (partial_.size() == kMaxResultLineBytes || MayHoldMapping(partial_))) {
      EndLine(lines);
    }
    partial_.clear();
    is_bar_ = has_results;
  }
  partial_.append(
      text.substr(0, (has_results ? kMaxResultLineBytes : kMaxLineBytes) - partial_.size()));
}

void LineSplitter::EndLine(std::vector<std::string>& lines) {
  const bool is_whole = partial_.size() < kMaxResultLineBytes;
  if (const size_t start = is_bar_ && is_whole ? FindObjectAfterBar(partial_) : 0; start > 0) {
    lines.push_back(partial_.substr(0, start));
    partial_.erase(0, start);
  }
  lines.push_back(std::exchange(partial_, {}));
  is_bar_ = false;
}

}  // namespace fairsweep
