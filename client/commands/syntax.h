#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"

// The command line as plain data, from which the parser, the help and shell completion all follow.
namespace fairsweep {

class Session;

// An option, or a positional argument.
struct Parameter {
  enum class Kind : uint8_t { kText, kFile, kFolder };
  // Is given one of `words`. Any other is refused.
  using Chooser = std::function<void(const std::string&)>;
  // Where the value goes. A bool makes a flag, an int a count from 1, and a vector may be repeated.
  using Target = std::variant<bool*, int*, std::optional<int>*, std::string*,
                              std::optional<std::string>*, std::vector<std::string>*, Chooser>;

  bool is_option() const { return name.starts_with('-'); }
  bool is_flag() const { return std::holds_alternative<bool*>(target); }

  // "--seeds", or "SWEEP" for a positional argument.
  std::string name;
  // What the help calls an option's value.
  std::string value_name;
  Target target;
  std::string help;
  // What completion offers.
  std::vector<std::string> words;
  Kind kind = Kind::kText;
  bool required = false;
  // As "-o".
  std::string short_name;
  // Whether commas separate several values.
  bool is_list = false;
};

struct CommandSyntax {
  std::string name;
  std::string purpose;
  // What follows "fairsweep " in the help's example.
  std::string example;
  std::vector<Parameter> parameters;
  // Prints the result, and returns InvalidArgument for bad usage or input, or another error if the
  // work failed. It owns what the parameters point to. Empty if there are subcommands.
  std::function<absl::Status(Session&)> action;
  std::vector<CommandSyntax> subcommands;
};

}  // namespace fairsweep
