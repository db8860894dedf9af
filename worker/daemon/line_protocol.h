#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// What one line of a program's standard output says.
struct ParsedLine {
  std::vector<v1::MetricPoint> points;
  int64_t step = 0;
  bool has_step = false;
  // Its text members of these names: a folder and a file that the program has finished. Unchecked.
  std::optional<std::string> checkpoint;
  std::optional<std::string> weights;
  // From a loss that is not finite, a text "error" or "done": true, in that order of precedence.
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
