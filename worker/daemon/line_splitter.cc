#include "worker/daemon/line_splitter.h"

#include <algorithm>
#include <utility>

namespace fairsweep {

std::vector<std::string> LineSplitter::Split(std::string_view bytes, bool flush) {
  std::vector<std::string> lines;
  while (true) {
    const size_t end = bytes.find('\n');
    partial_.append(bytes.substr(0, std::min(end, kMaxLineBytes - partial_.size())));
    if (end == std::string_view::npos) break;
    if (partial_.ends_with('\r')) partial_.pop_back();
    lines.push_back(std::exchange(partial_, {}));
    bytes.remove_prefix(end + 1);
  }
  if (flush && !partial_.empty()) lines.push_back(std::exchange(partial_, {}));
  return lines;
}

}  // namespace fairsweep
