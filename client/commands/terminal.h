#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "client/render/progress.h"

namespace fairsweep {

// Whether `fd` is a terminal that can move its cursor.
bool CanRedraw(int fd);

// The last lines of a terminal, redrawn in place. It changes no mode and does not hide the cursor,
// so the terminal needs no repair however the process ends.
class LiveRegion {
 public:
  explicit LiveRegion(int fd) : fd_(fd) {}

  // Measured anew each time, since the window may be resized.
  Screen screen() const;

  // Replaces what was drawn before.
  absl::Status Draw(const std::vector<std::string>& lines);

 private:
  int fd_;
  std::vector<int> drawn_widths_;
};

// While it lives, Ctrl-C prints `farewell` and then ends the process as Ctrl-C always does, so that
// a script around it stops too. Only one may live at a time.
class InterruptNotice {
 public:
  explicit InterruptNotice(std::string_view farewell);
  ~InterruptNotice();
  InterruptNotice(const InterruptNotice&) = delete;
  InterruptNotice& operator=(const InterruptNotice&) = delete;

 private:
  void (*previous_handler_)(int);
};

}  // namespace fairsweep
