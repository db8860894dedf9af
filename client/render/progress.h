#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "fairsweep/v1/sweep_service.pb.h"

namespace fairsweep {

// What a terminal has room for.
struct Screen {
  int columns = 80;
  int rows = 24;
  // Whether it is known to show more than ASCII.
  bool unicode = false;
  // Counts the pictures that it has shown.
  int frame = 0;
};

// A picture of a sweep to redraw in place: its bar, one for each running run with a small curve,
// and the verdicts and cells that lead. It stays clear of the last column and the last row, where a
// terminal would wrap or scroll.
std::vector<std::string> RenderProgressFrame(const v1::WatchSweepResponse& progress,
                                             const Screen& screen);

// Progress for a file or a pipe: a line at each tenth of the work, when the sweep grows or its
// state changes, or after a quiet minute, and one for each run that fails or diverges.
class ProgressLog {
 public:
  // The lines that this update deserves; most deserve none.
  std::string Update(const v1::WatchSweepResponse& progress, absl::Time now);

 private:
  int tenths_ = -1;
  std::optional<int> total_;
  absl::Time last_line_time_ = absl::InfinitePast();
  v1::SweepState state_ = v1::SWEEP_STATE_UNSPECIFIED;
  std::string obstacle_;
  // By its cause, the run and attempt of each bad end that has been told.
  std::map<std::string, std::set<std::pair<std::string, int>>> told_;
};

}  // namespace fairsweep
