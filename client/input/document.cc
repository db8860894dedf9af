#include "client/input/document.h"

#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/input/encoding.h"
#include "client/input/source_error.h"
#include "client/input/tree_builder.h"

namespace fairsweep {
namespace {

int LineAt(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

// Valid JSON is YAML but for its tabs and for the surrogate pairs that it escapes emoji with. This
// rewrites both and keeps every line where it is.
std::string JsonToYaml(std::string_view json) {
  std::string yaml;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] != '"') {
      yaml.push_back(json[i] == '\t' ? ' ' : json[i]);
      continue;
    }
    const size_t start = i++;
    while (json[i] != '"') i += json[i] == '\\' ? 2 : 1;
    yaml.append(nlohmann::json::parse(json.substr(start, i + 1 - start)).dump());
  }
  return yaml;
}

// What comes along when a file is pasted from elsewhere. Empty if `line` has none of it.
std::string_view FindSlip(std::string_view line) {
  const std::string_view content =
      absl::StripLeadingAsciiWhitespace(line.substr(0, line.find('#')));
  if (content.starts_with("```")) return "remove the Markdown fence";
  if (content.starts_with("//")) return "comments start with '#', not '//'";
  if (content.starts_with("\u00A0") || absl::StrContains(content, ":\u00A0")) {
    return "replace the no-break space by a plain one";
  }
  return "";
}

// yaml-cpp's messages name its own states; the usual ones deserve better.
std::string Explain(const std::string& message, std::string_view line) {
  const bool misplaced = message == YAML::ErrorMsg::END_OF_MAP ||
                         message == YAML::ErrorMsg::MAP_VALUE ||
                         message == YAML::ErrorMsg::TAB_IN_INDENTATION;
  if (misplaced && absl::StrContains(line.substr(0, line.find_first_not_of(" \t")), '\t')) {
    return "YAML is indented with spaces, not tabs";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP_FLOW) return "a '{' is not closed, or a ',' is missing";
  if (message == YAML::ErrorMsg::END_OF_SEQ_FLOW) return "a '[' is not closed, or a ',' is missing";
  if (message == YAML::ErrorMsg::EOF_IN_SCALAR) return "a quote is never closed";
  // Its message ends in the one byte after the backslash, which may be half a character.
  if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE)) {
    return "unknown escape after a backslash; in single quotes, backslashes stay as they are";
  }
  if (message == YAML::ErrorMsg::END_OF_MAP || message == YAML::ErrorMsg::END_OF_SEQ) {
    return "this line does not fit what is above it; check its indentation";
  }
  if (message == YAML::ErrorMsg::MAP_VALUE) {
    return "unexpected ':'; check the indentation, or put the value in quotes";
  }
  return message;
}

absl::Status SyntaxError(std::string_view text, const YAML::Exception& error) {
  const std::vector<std::string_view> lines = absl::StrSplit(text, '\n');
  const int index = std::clamp(error.mark.line, 0, static_cast<int>(lines.size()) - 1);
  // The parser may stumble only some lines after a slip.
  for (int suspect = 0; suspect <= index; ++suspect) {
    const std::string_view slip = FindSlip(lines[suspect]);
    if (!slip.empty()) return ErrorAt(suspect + 1, slip);
  }
  return ErrorAt(index + 1, Explain(error.msg, lines[index]));
}

}  // namespace

absl::StatusOr<Node> ParseDocument(std::string bytes) {
  absl::StatusOr<std::string> decoded = DecodeText(std::move(bytes));
  if (!decoded.ok()) return ErrorAt(1, absl::StrCat("the file ", decoded.status().message()));
  std::string text = *std::move(decoded);
  std::ranges::replace(text, '\r', '\n');
  if (const size_t bad = FindNonText(text); bad != std::string::npos) {
    return ErrorAt(LineAt(text, bad),
                   std::format("byte 0x{:02x} is not UTF-8 text; save the file as UTF-8",
                               static_cast<uint8_t>(text[bad])));
  }
  if (nlohmann::json::accept(text)) text = JsonToYaml(text);
  // yaml-cpp overlooks a quote that is never closed if the file ends in a line end.
  absl::StripTrailingAsciiWhitespace(&text);

  TreeBuilder builder;
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    return SyntaxError(text, error);
  }
  std::optional<Node> root = builder.TakeRoot();
  if (!root) return ErrorAt(1, "the file is empty; `fairsweep init CORPUS` writes a starter");
  return *std::move(root);
}

}  // namespace fairsweep
