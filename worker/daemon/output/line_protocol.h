#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"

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

// What one line of a program's standard output says.
struct ParsedLine {
  std::vector<v1::MetricPoint> points;
  int64_t step = 0;
  bool has_step = false;
  // Its text members of these names: a folder and a file that the program has finished. Unchecked.
  std::optional<std::string> checkpoint;
  std::optional<std::string> weights;
  // From a loss that is not finite, a text "error", "done": true or "halted": true, in that order.
  std::optional<v1::AttemptEnding> ending;
  // The line says none of that, or has a metric whose name the server would refuse.
  bool is_log_text = false;
};

// A line of the trainer's. Its points are the numeric members of a JSON object with a non-negative
// integer "step", by name. NaN, Infinity and -Infinity are read as Python prints them, and null as
// NaN. Takes any bytes.
ParsedLine ParseLine(std::string_view line);

// The ending that this point brings about: only a loss that is not finite has one.
std::optional<v1::AttemptEnding> Divergence(std::string_view name, double value,
                                            std::optional<int64_t> step);

}  // namespace fairsweep
