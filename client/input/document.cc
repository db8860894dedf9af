#include "client/input/document.h"

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/input/encoding.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

// Builds a Node from yaml-cpp's events. The library's own tree would not do: it accepts repeated
// keys, knows no `<<`, and lets an alias hold itself.
//
// Errors are thrown as YAML::ParserException, like those of the parser that calls it.
class TreeBuilder final : public YAML::EventHandler {
 public:
  // The one document that is not empty, if there was any.
  std::optional<Node> TakeRoot() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override;
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override;
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override;
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override;
  void OnSequenceEnd() override { Close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override;
  void OnMapEnd() override { Close(); }

 private:
  // A list or mapping whose end has not come yet.
  struct Frame {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    // Of a mapping: the key that waits for its value, and the line of each key so far.
    std::optional<Node> key;
    std::map<std::string, int> key_lines;
  };

  void Open(Node::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor);
  void Close();
  void Add(Node node, YAML::anchor_t anchor);
  // Counts a copy of `node` at `depth` against the limits, so that aliases cannot fill memory.
  void Charge(const Node& node, size_t depth, int line);

  std::vector<Frame> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::optional<Node> root_;
  int document_position_ = -1;
  size_t copied_bytes_ = 0;
};

using enum Node::Kind;

constexpr size_t kMaxDepth = 16;
constexpr size_t kMaxCopiedBytes = size_t{32} << 20;
constexpr std::string_view kMergeKey = "<<";

[[noreturn]] void Fail(int line, const std::string& cause) {
  YAML::Mark mark;
  mark.line = line - 1;
  throw YAML::ParserException(mark, cause);
}

void CheckDepth(size_t depth, int line) {
  if (depth > kMaxDepth) Fail(line, absl::StrCat("values nest more than ", kMaxDepth, " deep"));
}

// YAML's own tags only restate a type. Any other (!include, !env) asks for something to be done.
void CheckTag(const std::string& tag, int line) {
  if (tag.empty() || tag == "?" || tag == "!" || tag.starts_with("tag:yaml.org,2002:")) return;
  Fail(line, absl::StrCat("the tag ", Quote(tag), " is not supported"));
}

// Replaces `<<` by the keys that it brings. The mapping's own win, then the earlier source's.
void ResolveMerge(Node& mapping) {
  if (mapping.Find(kMergeKey) == nullptr) return;
  std::set<std::string> taken;
  for (const Node& value : mapping.children) taken.insert(value.key);
  for (Node& value : std::exchange(mapping.children, {})) {
    if (value.key != kMergeKey) {
      mapping.children.push_back(std::move(value));
      continue;
    }
    for (Node& source : value.is(kList) ? std::span(value.children) : std::span(&value, 1)) {
      if (!source.is(kMapping)) Fail(value.line, "'<<' takes a mapping or a list of mappings");
      for (Node& merged : source.children) {
        if (taken.insert(merged.key).second) mapping.children.push_back(std::move(merged));
      }
    }
  }
}

void TreeBuilder::OnDocumentStart(const YAML::Mark& mark) {
  // At a stray ',' yaml-cpp yields empty documents for ever.
  if (mark.pos == document_position_) Fail(mark.line + 1, "unexpected character");
  document_position_ = mark.pos;
}

void TreeBuilder::OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) {
  Add({.line = mark.line + 1}, anchor);
}

void TreeBuilder::OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) {
  const int line = mark.line + 1;
  const auto found = anchors_.find(anchor);
  if (found == anchors_.end()) Fail(line, "an alias cannot stand inside its own anchor");
  Charge(found->second, open_.size(), line);
  Node copy = found->second;
  copy.line = line;
  Add(std::move(copy), YAML::NullAnchor);
}

void TreeBuilder::OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                           const std::string& value) {
  const int line = mark.line + 1;
  CheckTag(tag, line);
  if (FindNonText(value) != std::string::npos) {
    Fail(line, absl::StrCat(Quote(value), " holds an escape that is not text"));
  }
  Add({.kind = kScalar, .line = line, .text = value, .is_quoted = tag == "!"}, anchor);
}

void TreeBuilder::OnSequenceStart(const YAML::Mark& mark, const std::string& tag,
                                  YAML::anchor_t anchor, YAML::EmitterStyle::value) {
  Open(kList, mark, tag, anchor);
}

void TreeBuilder::OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                             YAML::EmitterStyle::value) {
  Open(kMapping, mark, tag, anchor);
}

void TreeBuilder::Open(Node::Kind kind, const YAML::Mark& mark, const std::string& tag,
                       YAML::anchor_t anchor) {
  const int line = mark.line + 1;
  CheckTag(tag, line);
  CheckDepth(open_.size(), line);
  open_.push_back({.node = {.kind = kind, .line = line}, .anchor = anchor});
}

void TreeBuilder::Close() {
  Frame frame = std::move(open_.back());
  open_.pop_back();
  ResolveMerge(frame.node);
  Add(std::move(frame.node), frame.anchor);
}

void TreeBuilder::Add(Node node, YAML::anchor_t anchor) {
  if (anchor != YAML::NullAnchor) {
    Charge(node, open_.size(), node.line);
    anchors_[anchor] = node;
  }
  if (open_.empty()) {
    if (node.is(kNull)) return;
    if (root_) Fail(node.line, "a second document starts here; a file holds one sweep");
    root_ = std::move(node);
    return;
  }
  Frame& parent = open_.back();
  if (parent.node.is(kList)) {
    parent.node.children.push_back(std::move(node));
  } else if (parent.key) {
    node.key = std::move(parent.key->text);
    node.line = parent.key->line;
    parent.key.reset();
    parent.node.children.push_back(std::move(node));
  } else {
    if (!node.is(kScalar)) Fail(node.line, "a key must be a name, not null, a list or a mapping");
    const auto [first, is_new] = parent.key_lines.emplace(node.text, node.line);
    if (!is_new) {
      Fail(node.line, absl::StrCat("repeated key ", Quote(node.text), ", first given on line ",
                                   first->second));
    }
    parent.key = std::move(node);
  }
}

void TreeBuilder::Charge(const Node& node, size_t depth, int line) {
  CheckDepth(depth, line);
  copied_bytes_ += sizeof(Node) + node.key.size() + node.text.size();
  if (copied_bytes_ > kMaxCopiedBytes) {
    Fail(line,
         absl::StrCat("aliases expand to more than the limit of ", kMaxCopiedBytes >> 20, " MiB"));
  }
  for (const Node& child : node.children) Charge(child, depth + 1, line);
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
    return ErrorAt(
        LineAt(text, bad),
        std::format("byte 0x{:02x} is not UTF-8 text{}; save the file as UTF-8",
                    static_cast<uint8_t>(text[bad]), text[bad] == 0 ? ", and may be UTF-16" : ""));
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
