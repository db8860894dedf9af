#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// Cuts a stream of bytes into lines, in bounded memory.
class LineSplitter {
 public:
  // What a line has beyond this is dropped.
  static constexpr size_t kMaxLineBytes = size_t{64} << 10;

  // With `has_progress_bars`, text after a CR replaces the line so far, as it does on a screen. A
  // JSON object is never replaced, and one that follows a bar gets a line of its own.
  explicit LineSplitter(bool has_progress_bars = false) : has_progress_bars_(has_progress_bars) {}

  // The lines that `bytes` completes, without their LF or CRLF. With `flush`, also a line that is
  // begun but not ended.
  std::vector<std::string> Split(std::string_view bytes, bool flush = false);

 private:
  void Append(std::string_view text, std::vector<std::string>& lines);
  void EndLine(std::vector<std::string>& lines);

  bool has_progress_bars_;
  std::string partial_;
  bool has_returned_ = false;  // The last byte was a CR.
  bool is_bar_ = false;        // partial_ began after a CR.
};

}  // namespace fairsweep
