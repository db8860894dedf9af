#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "common/surroundings/variables.h"

namespace fairsweep {

// How one run's command is started.
struct Invocation {
  // `run` is a command's config. Placeholders that it has no value for stay. Throws if it has not
  // the shape that the planner gives it.
  static Invocation Of(const nlohmann::json& run);

  std::vector<std::string> arguments;
  // The sweep's `environment`.
  Variables environment;
  // The architecture's options and the recipe's settings.
  nlohmann::json settings;
};

// An absolute path in a command's arguments.
struct NamedPath {
  auto operator<=>(const NamedPath&) const = default;

  // The option or key that it is the value of, such as "--out". May be empty.
  std::string key;
  std::string path;
  // As it was written, if that was with a variable, whose value must stay private.
  std::string spelling;
};

// What a command mentions. A shell's line or a list within one argument is looked into.
struct Mentions {
  // A path may start with one of `variables`, or with "~".
  explicit Mentions(const Variables& variables) : variables(variables) {}

  void Scan(std::string_view text, std::string_view key = "");
  // Each has the option before it as its key.
  void ScanWords(const std::vector<std::string>& texts, std::string_view first_key = "");

  const Variables& variables;
  std::set<NamedPath> paths;
  // Those with no slash, which may be programs.
  std::set<std::string> words;
};

// Empty if there is none, or it is a shipped one.
std::filesystem::path FindProgram(const std::string& word, const Variables& variables);

// The words of a script's #! line, less `env`. None for any other file.
std::vector<std::string> InterpreterOf(const std::filesystem::path& file);

// Whether these words start a Python that heeds PYTHONPATH and runs `sitecustomize`.
bool StartsPlainPython(const std::vector<std::string>& words);

// The lines of a shell script, less comments. None for any other file.
std::vector<std::string> ShellLinesOf(const std::filesystem::path& file);

}  // namespace fairsweep
