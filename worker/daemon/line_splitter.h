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

  // The lines that `bytes` completes, without their LF or CRLF. With `flush`, also a line that is
  // begun but not ended.
  std::vector<std::string> Split(std::string_view bytes, bool flush = false);

 private:
  std::string partial_;
};

}  // namespace fairsweep
