#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep {

// Cuts a stream of bytes into lines, in bounded memory.
class LineSplitter {
 public:
  enum class Kind : uint8_t {
    kPlain,
    // Text after a CR replaces the line so far, as a progress bar does on a screen.
    kScreen,
    // Likewise, but text with a brace is never replaced, a JSON object that follows a bar gets a
    // line of its own, and lines may be longer.
    kResults,
  };

  // What a line has beyond this is dropped.
  static constexpr size_t kMaxLineBytes = size_t{64} << 10;
  static constexpr size_t kMaxResultLineBytes = size_t{8} << 20;

  explicit LineSplitter(Kind kind = Kind::kPlain) : kind_(kind) {}

  // The lines that `bytes` completes, without their LF or CRLF. With `flush`, also a line that is
  // begun but not ended.
  std::vector<std::string> Split(std::string_view bytes, bool flush = false);

 private:
  void Append(std::string_view text, std::vector<std::string>& lines);
  void EndLine(std::vector<std::string>& lines);

  Kind kind_;
  std::string partial_;
  bool has_returned_ = false;  // The last byte was a CR.
  bool is_bar_ = false;        // partial_ began after a CR.
};

}  // namespace fairsweep
