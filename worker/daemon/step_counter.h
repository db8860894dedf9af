#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "worker/daemon/line_protocol.h"

namespace fairsweep {

// Gives a command's lines steps under which the server's rules do what the command means: each
// metric's last value is the one at its highest step, and each checkpoint is later than the last.
// Not thread-safe.
class StepCounter {
 public:
  // With the step of the checkpoint that the attempt starts from, if any.
  explicit StepCounter(std::optional<int64_t> resumed_at)
      : resumed_at_(resumed_at.value_or(-1)), last_checkpoint_(resumed_at_) {}

  // A line with no step gets the highest so far, or the next if one of its metrics has that
  // already. A point whose step would go backwards comes after its metric's last.
  void Assign(ParsedLine& line);

 private:
  int64_t LastStepOf(const std::string& name) const;

  int64_t resumed_at_;
  int64_t last_checkpoint_;
  int64_t highest_ = 0;
  std::unordered_map<std::string, int64_t> last_steps_;  // MetricQuota bounds its size.
};

}  // namespace fairsweep
