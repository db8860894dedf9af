#include "worker/daemon/line_splitter.h"

#include <utility>

#include "absl/strings/ascii.h"

namespace fairsweep {
namespace {

// Where the JSON object starts that ends a bar's line, or 0 if there is none.
size_t FindObjectAfterBar(std::string_view line) {
  const size_t start = line.find("{\"");
  if (start == std::string_view::npos || !line.ends_with('}')) return 0;
  // Such as `config: {"lr": 0.1}`, which would be log text on a line of its own too.
  const std::string_view before = absl::StripTrailingAsciiWhitespace(line.substr(0, start));
  return before.ends_with(':') || before.ends_with('=') ? 0 : start;
}

}  // namespace

std::vector<std::string> LineSplitter::Split(std::string_view bytes, bool flush) {
  std::vector<std::string> lines;
  while (true) {
    const size_t end = has_progress_bars_ ? bytes.find_first_of("\r\n") : bytes.find('\n');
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
  if (std::exchange(has_returned_, false)) {
    if (partial_.ends_with('}')) EndLine(lines);
    partial_.clear();
    is_bar_ = true;
  }
  partial_.append(text.substr(0, kMaxLineBytes - partial_.size()));
}

void LineSplitter::EndLine(std::vector<std::string>& lines) {
  if (const size_t start = is_bar_ ? FindObjectAfterBar(partial_) : 0; start > 0) {
    lines.push_back(partial_.substr(0, start));
    partial_.erase(0, start);
  }
  lines.push_back(std::exchange(partial_, {}));
  is_bar_ = false;
}

}  // namespace fairsweep
