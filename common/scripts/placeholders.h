#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace fairsweep {

// What stands in braces in a command's argument. docs/reference/own-program.md has the forms.
struct Placeholder {
  // Whether it is more than {key}.
  bool is_shaped() const { return spreads || !shape.empty(); }

  // With its braces.
  std::string_view text;
  std::string key;
  // As in {*key}.
  bool spreads = false;
  // What follows the key, such as ":03d", "!s" or "?--flag".
  std::string shape;
};

// Whatever in `text` has the form of one, be there such a key or not. A shell's ${NAME:-1} has not.
std::vector<Placeholder> PlaceholdersIn(std::string_view text);

// Replaces those whose keys are among `values`. InvalidArgument: a value does not suit its form.
absl::StatusOr<std::string> FillText(std::string_view text, const nlohmann::json& values);

// The same for one argument, which may become several, or none.
absl::StatusOr<std::vector<std::string>> FillArgument(std::string_view argument,
                                                      const nlohmann::json& values);

}  // namespace fairsweep
