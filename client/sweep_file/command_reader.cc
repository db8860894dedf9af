#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/spec_reader.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

constexpr std::string_view kExpansions = "$`";
constexpr std::string_view kOperators = "|&;<>";
constexpr std::string_view kEscapedInQuotes = "\"\\$`\n";

absl::Status NeedsShell(char letter) {
  return absl::InvalidArgumentError(
      absl::StrCat(Quote({&letter, 1}), " needs a shell, and none runs the command; ",
                   "put it in single quotes, or write [sh, -c, '...']"));
}

absl::StatusOr<std::vector<std::string>> SplitWords(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  std::optional<char> quote;
  const auto word = [&]() -> std::string& {
    if (!std::exchange(in_word, true)) words.emplace_back();
    return words.back();
  };
  for (size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    const bool literal = quote == '\'';
    if (letter == quote) {
      quote.reset();
    } else if (!literal && letter == '\\' && i + 1 < line.size() &&
               (!quote || absl::StrContains(kEscapedInQuotes, line[i + 1]))) {
      if (line[++i] != '\n') word().push_back(line[i]);
    } else if ((!literal && absl::StrContains(kExpansions, letter)) ||
               (!quote && absl::StrContains(kOperators, letter))) {
      return NeedsShell(letter);
    } else if (!quote && (letter == '"' || letter == '\'')) {
      quote = letter;
      word();
    } else if (!quote && absl::ascii_isspace(letter)) {
      in_word = false;
    } else {
      word().push_back(letter);
    }
  }
  if (quote) return absl::InvalidArgumentError("a quote is never closed");
  return words;
}

}  // namespace

absl::StatusOr<std::string> ReadArgument(const Node& node, std::string_view what) {
  // YAML takes a placeholder without quotes, {lr}, for a mapping.
  if (node.is(Node::Kind::kMapping) && node.children.size() == 1 &&
      node.children[0].is(Node::Kind::kNull)) {
    return absl::StrCat("{", node.children[0].key, "}");
  }
  return ReadScalar(node, what);
}

absl::StatusOr<std::vector<std::string>> ReadCommand(const Node& node, std::string_view what) {
  std::vector<std::string> words;
  if (node.is(Node::Kind::kList)) {
    for (const Node& item : node.children) {
      ASSIGN_OR_RETURN(words.emplace_back(), ReadArgument(item, what));
    }
  } else {
    ASSIGN_OR_RETURN(words, ReadWith(SplitWords, node, what));
  }
  if (words.empty() || words[0].empty()) {
    return ErrorAt(node.line, absl::StrCat(what, ": name a program, as in [python, train.py]"));
  }
  return words;
}

}  // namespace fairsweep
