#include <algorithm>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/input/document.h"

namespace fairsweep {
namespace {

const Node* Descend(const Node& node, std::string_view step) {
  if (const Node* value = node.Find(step)) return value;
  size_t position = 0;
  if (!absl::SimpleAtoi(step, &position)) return nullptr;
  if (node.is(Node::Kind::kList)) {
    return position < node.children.size() ? &node.children[position] : nullptr;
  }
  return position == 0 ? &node : nullptr;  // A single value stands for a list of one.
}

constexpr std::string_view kLocatedPayload = "fairsweep/located";

}  // namespace

const Node* Node::Find(std::string_view name) const {
  if (!is(Kind::kMapping)) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

int LineOf(const Node& root, const SpecPath& path) {
  const Node* node = &root;
  for (const std::string& step : path) {
    const Node* next = Descend(*node, step);
    if (next == nullptr) break;
    node = next;
  }
  return node->line;
}

absl::Status ErrorAt(int line, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(line, ": ", cause));
}

absl::Status InFile(const std::filesystem::path& file, const absl::Status& error) {
  absl::Status located(error.code(), absl::StrCat(file.string(), ":", error.message()));
  located.SetPayload(kLocatedPayload, absl::Cord());
  return located;
}

bool StartsWithLocation(const absl::Status& status) {
  return status.GetPayload(kLocatedPayload).has_value();
}

}  // namespace fairsweep
