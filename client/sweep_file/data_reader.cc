#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/data/prepare.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/sweep_file.h"
#include "client/tokenizers/gpt2.h"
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

// A sweep file's `task`, and the keys that go with it at the top or under `data`. Nothing for
// language modelling. Errors come from ErrorAt.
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

absl::StatusOr<data::TokenizerChoice> ReadTokenizer(const Node& node, const Places& places) {
  constexpr std::string_view kWhat = "data.tokenizer";
  const bool has_place = node.is(Node::Kind::kMapping) && node.children.size() == 1;
  const Node name =
      has_place ? Node{Node::Kind::kScalar, node.line, node.key, node.children[0].key} : node;
  data::TokenizerChoice choice;
  ASSIGN_OR_RETURN(choice.name, ReadWord(name, kWhat, {"bytes", "chars", "wordpiece", "gpt2"}));
  const bool is_gpt2 = choice.name == "gpt2";
  if (!is_gpt2 && choice.name != "wordpiece") {
    if (!has_place) return choice;
    return ErrorAt(node.line, absl::StrCat(kWhat, ": ", choice.name, " takes no file"));
  }
  if (!has_place || node.children[0].is(Node::Kind::kNull)) {
    return ErrorAt(node.line, absl::StrCat(kWhat, ": say where its vocabulary is, as in ",
                                           is_gpt2 ? "{gpt2: FOLDER}" : "{wordpiece: vocab.txt}"));
  }
  ASSIGN_OR_RETURN(const std::filesystem::path place, places.ReadPath(node.children[0], kWhat));
  if (is_gpt2) {
    ASSIGN_OR_RETURN(choice.files, At(node, kWhat, tokenizers::FindGpt2Files(place)));
  } else {
    std::error_code ignored;  // Reading reports it.
    choice.files = {is_directory(place, ignored) ? place / "vocab.txt" : place};
  }
  return choice;
}

absl::StatusOr<data::Sources> ReadSources(const Node& node, const Places& places) {
  RETURN_IF_ERROR(ExpectMapping(node, "data", "{train: corpus.txt}"));
  const auto is_file = [](const Node& child) {
    return child.is(Node::Kind::kScalar) && absl::StrContains(child.text, '.') &&
           !IsAmong(child.key, "valid test");
  };
  if (node.children.size() > 1 && node.Find("train") == nullptr &&
      std::ranges::all_of(node.children, is_file)) {
    return ErrorAt(node.line,
                   "data: 'train' is missing; named data sets are written `NAME: {train: FILE}`");
  }
  RETURN_IF_ERROR(ExpectKeys(node, {"train", "valid", "test", "tokenizer", "task", "text", "label",
                                    "corruption", "corruption_unit"}));
  data::Sources sources;
  if (const Node* tokenizer = FindGiven(node, "tokenizer")) {
    ASSIGN_OR_RETURN(sources.tokenizer, ReadTokenizer(*tokenizer, places));
  }
  const Node* train = node.Find("train");
  if (train == nullptr) return ErrorAt(node.line, "data: 'train' is missing");
  // One split often lies in another's folder, and must not count in both.
  const Node* test = FindGiven(node, "test");
  if (test != nullptr) {
    ASSIGN_OR_RETURN(sources.test, places.ReadFiles(*test, "data.test"));
  }
  if (const Node* valid = FindGiven(node, "valid")) {
    ASSIGN_OR_RETURN(sources.valid, places.ReadFiles(*valid, "data.valid", sources.test));
  }
  data::Files held_out = sources.valid;
  held_out.insert(held_out.end(), sources.test.begin(), sources.test.end());
  ASSIGN_OR_RETURN(sources.train, places.ReadFiles(*train, "data.train", held_out));
  if (const absl::Status apart = CheckTestIsApart(sources); test != nullptr && !apart.ok()) {
    return ErrorAt(test->line, absl::StrCat("data.test: ", apart.message()));
  }
  return sources;
}

absl::StatusOr<std::optional<v1::Data>> ReadOneDataSet(const Node& root, const Places& places,
                                                       data::Staging& staging,
                                                       const data::Notify& notify) {
  ASSIGN_OR_RETURN(const std::optional<data::ClassificationTask> task, ReadTask(root));
  const Node* node = root.Find("data");
  if (node == nullptr) {
    if (!task) return std::nullopt;
    return ErrorAt(root.Find("task")->line, "a classification needs `data: {train: TABLE}`");
  }
  ASSIGN_OR_RETURN(const data::Sources sources, ReadSources(*node, places));
  absl::StatusOr<v1::Data> staged = task ? StageClassification(sources, *task, staging, notify)
                                         : StageCorpus(sources, staging, notify);
  if (!staged.ok()) {
    return ErrorAt(LineOf(root, PathOf(staged.status())), staged.status().message());
  }
  if (task && FindGiven(*node, "tokenizer") == nullptr) {
    notify(
        "the texts are read as bytes; for BERT's tokens, add `tokenizer: {wordpiece: vocab.txt}` "
        "under `data`");
  }
  return *std::move(staged);
}

}  // namespace

absl::Status ReadData(const Node& root, const Places& places, data::Staging& staging,
                      const data::Notify& notify, v1::SweepSpec& spec) {
  const Node* node = root.Find("data");
  const auto is_named = [](const Node& child) {
    return child.is(Node::Kind::kMapping) && child.key != "tokenizer" &&
           child.Find("train") != nullptr;
  };
  if (node == nullptr || std::ranges::none_of(node->children, is_named)) {
    ASSIGN_OR_RETURN(std::optional<v1::Data> data, ReadOneDataSet(root, places, staging, notify));
    if (data) *spec.mutable_data() = *std::move(data);
    return absl::OkStatus();
  }
  // The keys beside the names hold for each data set that does not give them itself.
  const auto is_shared = [](const Node& child) {
    return IsAmong(child.key, "tokenizer task text label corruption corruption_unit");
  };
  for (const Node& named : node->children) {
    if (is_named(named) || is_shared(named)) continue;
    return ErrorAt(
        named.line,
        absl::StrCat("data.", named.key, ": beside named data sets, write it as one, as in `",
                     IsAmong(named.key, "train valid test") ? "NAME" : named.key,
                     ": {train: FILE}`"));
  }
  for (const Node& named : node->children | std::views::filter(is_named)) {
    Node alone = root;
    Node& own = *std::ranges::find(alone.children, "data", &Node::key) = named;
    own.key = "data";
    for (const Node& key : node->children) {
      if (!is_named(key) && named.Find(key.key) == nullptr) own.children.push_back(key);
    }
    const data::Notify tell = [&](std::string_view note) {
      notify(absl::StrCat(named.key, ": ", note));
    };
    ASSIGN_OR_RETURN(std::optional<v1::Data> data, ReadOneDataSet(alone, places, staging, tell));
    (*spec.add_datasets() = std::move(data).value_or(v1::Data())).set_name(named.key);
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
