#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/input/document.h"

namespace fairsweep {

// One of the `parameters` of a W&B sweep file, in fairsweep's terms.
struct WandbParameter {
  enum class Kind : uint8_t { kFixed, kValues, kRange };

  // As the program knows it. A nested one's parts are joined by dots.
  std::string name;
  // As the sweep file does, where some names have a meaning of their own.
  std::string key;
  Kind kind = Kind::kFixed;
  // In YAML: a value, a list or a range.
  std::string text;
  // What is different here.
  std::string comment;
  bool is_boolean = false;
  bool has_boolean = false;
  bool is_text = false;
  // W&B would print one of its values otherwise than JSON does, as it does True and None.
  bool needs_python = false;
};

// Under `is_grid`, whole numbers between two ends are listed. Errors come from ErrorAt.
absl::StatusOr<std::vector<WandbParameter>> ReadWandbParameters(const Node& parameters,
                                                                bool is_grid);

// `text` as a YAML string, in quotes if it needs them.
std::string YamlText(std::string_view text);

}  // namespace fairsweep
