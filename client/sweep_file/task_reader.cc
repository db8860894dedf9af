#include "client/sweep_file/task_reader.h"

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/input/shapes.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

// Null if it is given in neither place.
absl::StatusOr<const Node*> FindAtTopOrInData(const Node& root, std::string_view key) {
  const Node* data = root.Find("data");
  const Node* inner = data == nullptr ? nullptr : FindGiven(*data, key);
  const Node* outer = FindGiven(root, key);
  if (inner == nullptr || outer == nullptr) return inner == nullptr ? outer : inner;
  return ErrorAt(outer->line,
                 absl::StrCat(Quote(key), " is also under 'data', on line ", inner->line));
}

absl::StatusOr<std::vector<double>> ReadRates(const Node& node) {
  std::set<double> rates;
  for (const Node& item : ItemsOf(node)) {
    ASSIGN_OR_RETURN(const double rate, ReadWith(ParseReal, item, "corruption"));
    if (rate < 0 || rate > 1) {
      return ErrorAt(item.line, absl::StrCat("corruption: ", Quote(item.text),
                                             " is out of range; write a rate as 10% or 0.1"));
    }
    // The clean examples are scored in any case.
    if (rate > 0) rates.insert(rate);
  }
  return std::vector(rates.begin(), rates.end());
}

absl::Status ReadKey(const Node& node, data::ClassificationTask& task) {
  if (node.key == "corruption") {
    ASSIGN_OR_RETURN(task.rates, ReadRates(node));
  } else if (node.key == "corruption_unit") {
    ASSIGN_OR_RETURN(const std::string unit, ReadWord(node, node.key, {"char", "token"}));
    task.unit = unit == "char" ? data::CorruptionUnit::kChar : data::CorruptionUnit::kToken;
  } else {
    std::string& column = node.key == "text" ? task.columns.text : task.columns.label;
    ASSIGN_OR_RETURN(column, ReadScalar(node, "data." + node.key));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<data::ClassificationTask>> ReadTask(const Node& root) {
  std::optional<data::ClassificationTask> task;
  ASSIGN_OR_RETURN(const Node* named, FindAtTopOrInData(root, "task"));
  if (named != nullptr) {
    ASSIGN_OR_RETURN(const std::string name,
                     ReadWord(*named, "task", {"language_model", "classification"}));
    if (name == "classification") task.emplace();
  }
  for (const char* key : {"text", "label", "corruption", "corruption_unit"}) {
    ASSIGN_OR_RETURN(const Node* node, FindAtTopOrInData(root, key));
    if (node == nullptr) continue;
    if (!task) return ErrorAt(node->line, Quote(key) + " needs `task: classification`");
    RETURN_IF_ERROR(ReadKey(*node, *task));
  }
  return task;
}

}  // namespace fairsweep
