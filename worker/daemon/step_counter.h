#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "worker/daemon/line_protocol.h"

namespace fairsweep {

// Gives a command's lines steps under which the server's rules do what the command means: each
// metric's last value is the one at its highest step, a curve keeps its best point, and each
// checkpoint is later than the last. Not thread-safe.
class StepCounter {
 public:
  // With the step of the checkpoint that the attempt starts from, if any.
  explicit StepCounter(std::optional<int64_t> resumed_at)
      : resumed_at_(resumed_at.value_or(-1)), last_checkpoint_(resumed_at_) {}

  // Sets the step of each point. A line with no step gets the highest so far, or the next if one of
  // its metrics has that already. A line whose metrics have all reached its step comes after them.
  // Any other point whose step would go backwards comes after its metric's last, which after a
  // resume may be an inherited one.
  void Assign(ParsedLine& line);

  // The step for a checkpoint, up to which the next attempt inherits points.
  int64_t AssignCheckpoint(std::optional<int64_t> given);

 private:
  struct LastPoint {
    int64_t step;
    // As they were printed. Unknown if it is inherited.
    std::optional<double> value;
    std::optional<int64_t> own_step;
  };

  LastPoint LastOf(const std::string& name) const;
  bool ComesAfterItsMetrics(const ParsedLine& line) const;

  int64_t resumed_at_;
  int64_t last_checkpoint_;
  int64_t highest_ = 0;
  int64_t highest_made_up_ = 0;  // Of the steps that are not the command's own.
  std::unordered_map<std::string, LastPoint> last_points_;  // MetricQuota bounds its size.
};

}  // namespace fairsweep
