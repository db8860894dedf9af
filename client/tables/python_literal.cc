#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "client/tables/json_tree.h"

namespace fairsweep::tables {
namespace {

class LiteralParser {
 public:
  LiteralParser(std::string_view text, int line) : rest_(text), line_(line) {}

  std::optional<Node> Whole() {
    std::optional<Node> node = Value(0);
    return absl::StripAsciiWhitespace(rest_).empty() ? std::move(node) : std::nullopt;
  }

 private:
  static constexpr int kDeepest = 32;

  bool Take(char mark) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    return absl::ConsumePrefix(&rest_, {&mark, 1});
  }

  Node Scalar(std::string text) const { return {Node::Kind::kScalar, line_, "", std::move(text)}; }

  std::optional<Node> Value(int depth) {
    if (depth > kDeepest) return std::nullopt;
    if (Take('{')) return Items('}', depth);
    if (Take('[')) return Items(']', depth);
    if (Take('(')) return Items(')', depth);
    return rest_.starts_with('\'') || rest_.starts_with('"') ? Quoted() : Bare();
  }

  // A set has braces too, and is a list.
  std::optional<Node> Items(char end, int depth) {
    Node node{end == '}' ? Node::Kind::kMapping : Node::Kind::kList, line_};
    while (!Take(end)) {
      std::optional<Node> item = Value(depth + 1);
      if (item && Take(':')) {
        std::string key = std::move(item->text);
        item = Value(depth + 1);
        if (item) item->key = std::move(key);
      } else {
        node.kind = Node::Kind::kList;
      }
      if (!item || (!Take(',') && !rest_.starts_with(end))) return std::nullopt;
      node.children.push_back(*std::move(item));
    }
    return node;
  }

  std::optional<Node> Quoted() {
    std::string text;
    for (size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        // JSON spells letters out as \u00e9, which Python leaves as they are.
        const auto json = nlohmann::json::parse(rest_.substr(0, at + 1), nullptr, false);
        rest_.remove_prefix(at + 1);
        return Scalar(json.is_string() ? json.get<std::string>() : text);
      }
      if (rest_[at] == '\\' && at + 1 < rest_.size() && absl::StrContains("\\'\"", rest_[at + 1])) {
        ++at;
      }
      text.push_back(rest_[at]);
    }
    return std::nullopt;
  }

  std::optional<Node> Bare() {
    size_t end = 0;
    for (int open = 0; end < rest_.size(); ++end) {
      if (open == 0 && absl::StrContains(",:)]}", rest_[end])) break;
      if (absl::StrContains("([{<", rest_[end])) ++open;
      if (open > 0 && absl::StrContains(")]}>", rest_[end])) --open;
    }
    std::string_view text = absl::StripAsciiWhitespace(rest_.substr(0, end));
    rest_.remove_prefix(end);
    if (text.empty()) return std::nullopt;
    if (text == "None" || text == "null") return Node{Node::Kind::kNull, line_};
    // NumPy and PyTorch wrap a number: np.float64(0.5), tensor(0.5, device='cuda:0').
    const size_t inner = text.find('(') + 1;
    if (inner > 0 && (text.starts_with("np.") || text.starts_with("tensor("))) {
      const std::string_view number = text.substr(inner, text.find_first_of(",)") - inner);
      if (!number.starts_with('[')) text = number;
    }
    return Scalar(std::string(text));
  }

  std::string_view rest_;
  int line_;
};

}  // namespace

std::optional<Node> ParsePythonLiteral(std::string_view text, int line) {
  return LiteralParser(text, line).Whole();
}

}  // namespace fairsweep::tables
