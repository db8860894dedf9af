#include "client/input/tree_builder.h"

#include <yaml-cpp/exceptions.h>

#include <set>
#include <span>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "client/input/encoding.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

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

}  // namespace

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

}  // namespace fairsweep
