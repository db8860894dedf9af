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
  static constexpr size_t kTailLines = 20;

  explicit AttemptLog(std::function<void(v1::LogLine)> sink) : sink_(std::move(sink)) {}

  // Passes the line to the sink, or holds it back if the limits have been reached.
  void Add(std::string_view line);

  // Passes on the last of the lines that were held back. Call it once, after the last Add.
  void Finish();

  // Why a program that has just exited with an error may have done so: the last line of a recent
  // Python traceback, or else the last that it printed. May be empty.
  std::string LastWords() const;

  // `cause` followed by the last lines, within the size of an attempt's error.
  std::string WithTail(std::string_view cause) const;

 private:
  void Emit(std::string text);
  void FollowTraceback(std::string_view line);

  std::function<void(v1::LogLine)> sink_;
  int64_t emitted_lines_ = 0;
  size_t emitted_bytes_ = 0;
  size_t held_back_ = 0;
  std::deque<std::string> tail_;
  bool is_in_traceback_ = false;
  std::string exception_;
  int64_t lines_since_exception_ = 0;
};

}  // namespace fairsweep
