#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

enum class Speaker : uint8_t {
  kTrainer,
  // Its lines need no step, and it ends by exiting, so "done" and "error" mean nothing.
  kCommand,
};

// What one line of a program's standard output says.
struct ParsedLine {
  // The numeric members of a JSON object with a non-negative integer "step", by name. NaN, Infinity
  // and -Infinity are read as Python prints them, and null as NaN.
  std::vector<v1::MetricPoint> points;
  // That step, or 0 for a command's line that has none.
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

// Takes any bytes.
ParsedLine ParseLine(std::string_view line, Speaker speaker = Speaker::kTrainer);

}  // namespace fairsweep
