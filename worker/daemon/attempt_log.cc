#include "worker/daemon/attempt_log.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/str_cat.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

void AttemptLog::Add(std::string_view line) {
  tail_.push_back(ToStorableText(line, kMaxLogLineBytes));
  if (tail_.size() > kTailLines) tail_.pop_front();
  if (emitted_lines_ < kMaxLines && emitted_bytes_ < kMaxBytes) {
    Emit(tail_.back());
  } else if (held_back_++ == 0) {
    Emit(absl::StrCat("[the log has reached its limit of ", kMaxLines, " lines or ",
                      kMaxBytes >> 20, " MiB; its last lines follow when the attempt ends]"));
  }
}

void AttemptLog::Finish() {
  const size_t kept = std::min(held_back_, tail_.size());
  if (held_back_ > kept) {
    Emit(absl::StrCat("[", Plural(static_cast<int64_t>(held_back_ - kept), "line"), " left out]"));
  }
  for (size_t i = tail_.size() - kept; i < tail_.size(); ++i) Emit(tail_[i]);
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
