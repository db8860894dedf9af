#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "fairsweep/v1/run.pb.h"

namespace fairsweep {

// Makes what one attempt prints fit to store: valid text, numbered, and bounded in volume. Of a log
// that is too long it keeps the beginning and the end. Not thread-safe.
class AttemptLog {
 public:
  static constexpr int64_t kMaxLines = 50'000;
  static constexpr size_t kMaxBytes = size_t{4} << 20;
  static constexpr size_t kTailLines = 20;

  explicit AttemptLog(std::function<void(v1::LogLine)> sink) : sink_(std::move(sink)) {}

  // Passes the line to the sink, or holds it back if the limits have been reached.
  void Add(std::string_view line);

  // Passes on the last of the lines that were held back. Call it once, after the last Add.
  void Finish();

  // `cause` followed by the last lines, within the size of an attempt's error.
  std::string WithTail(std::string_view cause) const;

 private:
  void Emit(std::string text);

  std::function<void(v1::LogLine)> sink_;
  int64_t emitted_lines_ = 0;
  size_t emitted_bytes_ = 0;
  size_t held_back_ = 0;
  std::deque<std::string> tail_;
};

}  // namespace fairsweep
