#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

namespace fairsweep {

using Variables = std::map<std::string, std::string>;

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
};

// What a command mentions. A shell's line or a list within one argument is looked into.
struct Mentions {
  // `home` stands for "~".
  explicit Mentions(std::string home) : home(std::move(home)) {}

  void Scan(std::string_view text, std::string_view key = "");
  // Each has the option before it as its key.
  void ScanWords(const std::vector<std::string>& texts, std::string_view first_key = "");

  std::string home;
  std::set<NamedPath> paths;
  // Those with no slash, which may be programs.
  std::set<std::string> words;
};

}  // namespace fairsweep
