#include "worker/daemon/slots/attempt_log.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

void AttemptLog::Add(std::string_view line) {
  tail_.push_back(ToStorableText(line, kMaxLogLineBytes));
  if (tail_.size() > kTailLines) tail_.pop_front();
  FollowTraceback(tail_.back());
  if (emitted_lines_ < kMaxLogLines && emitted_bytes_ < kMaxLogBytes) {
    Emit(tail_.back());
  } else if (held_back_++ == 0) {
    Emit(absl::StrCat("[the log has reached its limit of ", kMaxLogLines, " lines or ",
                      kMaxLogBytes >> 20, " MiB; its last lines follow when the attempt ends]"));
  }
}

void AttemptLog::Finish() {
  const size_t kept = std::min(held_back_, tail_.size());
  if (held_back_ > kept) {
    Emit(absl::StrCat("[", Plural(static_cast<int64_t>(held_back_ - kept), "line"), " left out]"));
  }
  for (size_t i = tail_.size() - kept; i < tail_.size(); ++i) Emit(tail_[i]);
}

void AttemptLog::FollowTraceback(std::string_view line) {
  ++lines_since_exception_;
  // PyTorch puts "[rank0]: " before each line.
  if (const size_t end = line.find("]: ");
      line.starts_with("[rank") && end != std::string_view::npos) {
    line.remove_prefix(end + 3);
  }
  if (line.starts_with("Traceback (most recent call last)")) {
    is_in_traceback_ = true;
  } else if (is_in_traceback_ && !line.empty() && line.front() != ' ') {
    is_in_traceback_ = false;
    // A launcher's own exception only says that its child had one.
    const std::string_view kind = line.substr(0, line.find(':'));
    const bool is_echo = kind.ends_with("ChildFailedError") || kind.ends_with("CalledProcessError");
    if (!is_echo || exception_.empty()) exception_ = line;
    lines_since_exception_ = 0;
  }
}

std::string AttemptLog::LastWords() const {
  constexpr int64_t kRecentLines = 50;
  constexpr size_t kMostBytes = 500;
  std::string_view words = lines_since_exception_ < kRecentLines ? exception_ : std::string_view();
  bool is_hydras = false;  // It ends each error with indented details and one same hint.
  for (const std::string& line : tail_ | std::views::reverse) {
    const bool is_hint = line.starts_with("Set the environment variable HYDRA_FULL_ERROR");
    is_hydras |= is_hint;
    if (is_hint || (is_hydras && line.starts_with(' '))) continue;
    if (words.empty()) words = absl::StripAsciiWhitespace(line);
  }
  return ToStorableText(words, kMostBytes);
}

std::string AttemptLog::WithTail(std::string_view cause) const {
  const std::string head = ToStorableText(cause, kMaxErrorBytes / 2);
  std::string tail;
  for (const std::string& line : tail_ | std::views::reverse) {
    const std::string shown = absl::StrCat("\n", ToStorableText(line, kMaxErrorBytes / 8));
    if (head.size() + shown.size() + tail.size() > kMaxErrorBytes) break;
    tail.insert(0, shown);
  }
  return head + tail;
}

void AttemptLog::Emit(std::string text) {
  emitted_bytes_ += text.size();
  v1::LogLine line;
  line.set_number(++emitted_lines_);
  line.set_text(std::move(text));
  sink_(std::move(line));
}

}  // namespace fairsweep
