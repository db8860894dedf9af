#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// What one line of a trainer's standard output says.
struct ParsedLine {
  // The numeric members of a JSON object with a non-negative integer "step", by name. NaN, Infinity
  // and -Infinity are read as Python prints them, and null as NaN.
  std::vector<v1::MetricPoint> points;
  // That step.
  int64_t step = 0;
  // Its text members of these names: a folder and a file that the trainer has finished. Unchecked.
  std::optional<std::string> checkpoint;
  std::optional<std::string> weights;
  // From a loss that is not finite, a text "error" or "done": true, in that order of precedence.
  std::optional<v1::AttemptEnding> ending;
  // The line says none of that, or has a metric whose name the server would refuse.
  bool is_log_text = false;
};

// Takes any bytes.
ParsedLine ParseLine(std::string_view line);

}  // namespace fairsweep
