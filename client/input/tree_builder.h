#pragma once

#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/mark.h>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/input/node.h"

namespace fairsweep {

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

}  // namespace fairsweep
