#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/input/document.h"
#include "client/tables/json_tree.h"
#include "client/tables/text.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep::tables {
namespace {

// A long key over many members would otherwise fill memory with its copies.
constexpr size_t kMaxNameBytes = 1000;

// Weights & Biases wraps each setting as {"value": 0.1, "desc": null}.
const Node* Unwrap(const Node& node) {
  return node.children.size() == (node.Find("desc") ? 2 : 1) ? node.Find("value") : nullptr;
}

// MLflow's API lists metrics, parameters and tags as [{"key": "lr", "value": "0.1"}, ...].
bool IsListOfPairs(const Node& node) {
  return node.is(Node::Kind::kList) && !node.children.empty() &&
         std::ranges::all_of(node.children,
                             [](const Node& item) { return item.Find("key") != nullptr; });
}

std::string TextOf(const Node& node) {
  if (node.is(Node::Kind::kNull) || node.is(Node::Kind::kScalar)) return node.text;
  const bool list = node.is(Node::Kind::kList);
  const std::string items =
      absl::StrJoin(node.children, ", ", [&](std::string* out, const Node& item) {
        absl::StrAppend(out, item.key, list ? "" : ": ", TextOf(item));
      });
  return absl::StrCat(list ? "[" : "{", items, list ? "]" : "}");
}

std::string Under(std::string_view parent, std::string_view key) {
  return absl::StrCat(parent, parent.empty() ? "" : ".", Trim(key));
}

}  // namespace

absl::Status Flattener::Put(const std::string& name, const Node& value) {
  if (name.size() > kMaxNameBytes) {
    return ErrorAt(value.line, absl::StrCat("the name ", Quote(name), " is over the limit of ",
                                            kMaxNameBytes, " bytes"));
  }
  if (value.is(Node::Kind::kMapping)) {
    if (const Node* inner = Unwrap(value); inner && !name.empty()) return Put(name, *inner);
    for (const Node& member : value.children) {
      RETURN_IF_ERROR(Put(Under(name, member.key), member));
    }
  } else if (IsListOfPairs(value)) {
    for (const Node& pair : value.children) {
      const std::string key = Under(name, pair.Find("key")->text);
      if (const Node* inner = pair.Find("value")) RETURN_IF_ERROR(Put(key, *inner));
      if (const Node* step = pair.Find("step")) {
        RETURN_IF_ERROR(Put(absl::StrCat(key, kStepSuffix), *step));
      }
    }
  } else if (!row_.emplace(ColumnOf(name), TextOf(value)).second) {
    return ErrorAt(value.line, absl::StrCat("this row has ", Quote(name), " twice"));
  }
  return absl::OkStatus();
}

void Flattener::PutIndex(std::string_view label) {
  row_.emplace(ColumnOf(std::string(kIndexColumn)), label);
}

void Flattener::EndRow(int line) {
  const auto is_empty = [](const auto& field) { return Trim(field.second).empty(); };
  if (!std::ranges::all_of(row_, is_empty)) {
    table_.rows.Add(line);
    for (const auto& [column, text] : row_) table_.rows.Set(column, Trim(text));
  }
  row_.clear();
}

size_t Flattener::ColumnOf(const std::string& name) {
  const auto [entry, is_new] = columns_.try_emplace(name, table_.columns.size());
  if (is_new) table_.columns.emplace_back(Trim(name));
  return entry->second;
}

}  // namespace fairsweep::tables
