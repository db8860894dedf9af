#include "common/surroundings/invocation.h"

#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/scripts/placeholders.h"
#include "common/surroundings/python.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSeparators = " \t\n,:;|&<>()[]'\"";

// Text in quotes is one word.
std::vector<std::string> SplitAtSeparators(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const bool is_quote = text.front() == '"' || text.front() == '\'';
    size_t end = is_quote ? text.find(text.front(), 1) : std::string_view::npos;
    if (end != std::string_view::npos) {
      words.emplace_back(text.substr(1, end - 1));
      text.remove_prefix(end + 1);
      continue;
    }
    end = std::min(text.find_first_of(kSeparators), text.size());
    if (end > 0) words.emplace_back(text.substr(0, end));
    text.remove_prefix(std::max<size_t>(end, 1));
  }
  return words;
}

// What follows "http:" is none.
bool LooksAbsolute(std::string_view text) {
  constexpr size_t kLongestPath = 1000;
  return (text.starts_with('/') || text.starts_with("~/")) && !text.starts_with("//") &&
         text.size() > 1 && text.size() <= kLongestPath;
}

// With the value of a leading $NAME or ${NAME}.
std::string WithVariable(std::string_view text, const Variables& variables) {
  if (!absl::ConsumePrefix(&text, "$")) return "";
  const bool has_braces = absl::ConsumePrefix(&text, "{");
  const std::string name(text.substr(0, text.find_first_of("/}")));
  text.remove_prefix(name.size());
  if (has_braces && !absl::ConsumePrefix(&text, "}")) return "";
  const std::string value = ValueOf(variables, name);
  const bool is_all_of_home = name == "HOME" && text.size() <= 1;
  if (!value.starts_with('/') || is_all_of_home || IsIncidental(variables, name)) return "";
  return absl::StrCat(value, text);
}

// Whether any spaces and the like lie within folders that are there. The last name is not looked
// for: runs may yet create it, and that must not change how the text is read.
bool IsOnePath(const std::filesystem::path& path) {
  std::filesystem::path folder = (path / "").parent_path().parent_path();
  for (std::error_code error; folder.has_relative_path() && !is_directory(folder, error);) {
    folder = folder.parent_path();
  }
  return path.native().find_first_of(kSeparators, folder.native().size()) == std::string::npos;
}

}  // namespace

Invocation Invocation::Of(const nlohmann::json& run) {
  Invocation invocation = {.environment = run.value("environment", Variables()),
                           .settings = run.value("recipe", nlohmann::json::object())};
  invocation.settings.update(run.value("options", nlohmann::json::object()));

  nlohmann::json values = invocation.settings;
  for (const char* name : {"seed", "device"}) {
    if (run.contains(name)) values[name] = run[name];
  }
  for (const char* name : {"train", "valid", "test"}) {
    const nlohmann::json::json_pointer path(absl::StrCat("/data/", name, "/path"));
    if (run.contains(path)) values[name] = run.at(path);
  }
  // The planner has refused any form that a value does not suit.
  for (const std::string argument : run.at("command")) {
    for (std::string& word : FillArgument(argument, values).value_or(std::vector{argument})) {
      invocation.arguments.push_back(std::move(word));
    }
  }
  for (auto& [name, value] : invocation.environment) {
    value = FillText(value, values).value_or(value);
  }
  return invocation;
}

void Mentions::Scan(std::string_view text, std::string_view key) {
  std::string_view value = text;
  if (const size_t equals = text.find('=');
      !LooksAbsolute(text) && equals < text.find_first_of(kSeparators)) {
    key = text.substr(0, equals);
    value = text.substr(equals + 1);
  }
  constexpr size_t kLongestKey = 100;
  if (const std::string path = WithVariable(value, variables); LooksAbsolute(path)) {
    paths.insert({std::string(key.substr(0, kLongestKey)), path, std::string(value)});
  } else if (LooksAbsolute(value)) {
    const std::string whole = value.starts_with('~')
                                  ? absl::StrCat(ValueOf(variables, "HOME"), value.substr(1))
                                  : std::string(value);
    paths.insert({std::string(key.substr(0, kLongestKey)), whole});
    if (IsOnePath(whole)) return;
  }
  const std::vector<std::string> pieces = SplitAtSeparators(value);
  if (pieces.size() != 1 || pieces.front() != text) {
    ScanWords(pieces, key);
  } else if (absl::ascii_isalpha(text.front()) && !absl::StrContains(text, '/')) {
    words.emplace(text);
  }
}

void Mentions::ScanWords(const std::vector<std::string>& texts, std::string_view first_key) {
  std::string_view key = first_key;
  for (const std::string& text : texts) {
    Scan(text, key);
    key = absl::StripSuffix(text, "=");
    const bool is_key = text.ends_with('=') || text.starts_with('-');
    if (!is_key || absl::StrContains(key, '=')) key = "";
  }
}

fs::path FindProgram(const std::string& word, const Variables& variables) {
  if (absl::StrContains(word, '/')) return word.starts_with('/') ? word : "";
  const std::string entries = ValueOf(variables, "PATH");
  for (const std::string_view entry : absl::StrSplit(entries, ':')) {
    fs::path program = fs::path(entry) / word;
    if (std::error_code error; program.is_absolute() && access(program.c_str(), X_OK) == 0 &&
                               is_regular_file(program, error)) {
      return program;
    }
  }
  return {};
}

std::vector<std::string> InterpreterOf(const fs::path& file) {
  std::vector<std::string> words;
  if (std::error_code error; !is_regular_file(file, error)) return words;
  ReadFileInPieces(file, [&](std::string_view head) {
    if (absl::ConsumePrefix(&head, "#!")) {
      words = absl::StrSplit(head.substr(0, head.find('\n')), absl::ByAnyChar(" \t\r"),
                             absl::SkipEmpty());
    }
    return absl::CancelledError();
  }).IgnoreError();
  if (words.size() > 1 && words.front().ends_with("/env")) words.erase(words.begin());
  return words;
}

bool StartsPlainPython(const std::vector<std::string>& words) {
  if (words.empty() || !IsPython(words.front())) return false;
  return std::ranges::none_of(words, [](const std::string& word) {
    return word.starts_with('-') && !word.starts_with("--") &&
           word.find_first_of("SIE") != std::string::npos;
  });
}

std::vector<std::string> ShellLinesOf(const fs::path& file) {
  constexpr uintmax_t kMostBytes = 64 << 10;
  std::error_code error;
  if (!is_regular_file(file, error) || file_size(file, error) > kMostBytes) return {};
  const std::vector<std::string> interpreter = InterpreterOf(file);
  if (!IsAmong(file.extension().native(), ".sh .bash") &&
      (interpreter.empty() || !interpreter.front().ends_with("sh"))) {
    return {};
  }
  const auto is_code = [](std::string_view line) {
    return !absl::StripAsciiWhitespace(line).starts_with('#');
  };
  return absl::StrSplit(ReadFile(file).value_or(""), '\n', is_code);
}

}  // namespace fairsweep
