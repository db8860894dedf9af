#include "worker/trainer/protocol/run.h"

#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "common/architectures/conventions.h"
#include "common/architectures/family.h"
#include "worker/trainer/protocol/reporter.h"

namespace fairsweep::trainer {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr int64_t kMaxInteger = std::numeric_limits<int64_t>::max();
// Far above real use, and low enough that sizes and step arithmetic cannot overflow.
constexpr int64_t kMaxCount = int64_t{1} << 32;
constexpr int64_t kMaxSteps = int64_t{1} << 53;

const Family& ParseFamily(const Field& field) {
  if (const Family* family = FindFamily(field.Text())) return *family;
  std::string names;
  for (const Family& family : AllFamilies()) names += (names.empty() ? "" : ", ") + family.name;
  field.Refuse("one of " + names);
}

OptionValue ParseOptionValue(const Field& field) {
  if (field.json().is_boolean()) return field.json().get<bool>();
  if (field.json().is_string()) return field.Text();
  if (!field.json().is_array()) return field.Integer(0, kMaxInteger);
  std::vector<std::string> list;
  for (const Field& element : field.Elements()) list.push_back(element.Text());
  return list;
}

Options ParseOptions(const Family& family, const Field& field) {
  Options given;
  for (const std::string& name : field.Keys()) given[name] = ParseOptionValue(field.Require(name));
  const auto resolved = ResolveOptions(family, given);
  if (const auto* options = std::get_if<Options>(&resolved)) return *options;
  throw BadInput(std::get<OptionError>(resolved).cause);
}

// It takes more than a sweep may ask for, such as a rate of 0.
std::vector<double> ParseSetting(const Setting& setting, const Field& field) {
  if (setting.kind == Setting::Kind::kChoice) {
    return {static_cast<double>(field.Choice(setting.choices))};
  }
  if (setting.kind == Setting::Kind::kCount) {
    return {
        static_cast<double>(field.Integer(1, setting.name == "context" ? kMaxContext : kMaxCount))};
  }
  const bool is_pair = setting.kind == Setting::Kind::kPair;
  std::vector<double> numbers;
  for (const Field& number : is_pair ? field.Elements() : std::vector{field}) {
    numbers.push_back(number.Real(setting.range.min, setting.range.max));
    if (setting.range.without_max && numbers.back() == setting.range.max) {
      number.Refuse("below " + FormatReal(setting.range.max));
    }
  }
  if (is_pair && numbers.size() != 2) field.Refuse("a list of two numbers");
  return numbers;
}

std::optional<Split> ParseSplit(const Field& field, const Recipe& recipe) {
  const std::optional<Field> stage2_lr = field.Find("stage2_lr");
  if (!stage2_lr && !field.Find("stage1_steps")) return std::nullopt;
  if (recipe.precision != Precision::kTernary) {
    throw BadInput("recipe.stage1_steps and recipe.stage2_lr need the precision ternary");
  }
  return Split{.stage1_steps = field.Require("stage1_steps").Integer(1, recipe.steps - 1),
               .stage2_lr = stage2_lr ? stage2_lr->Real(0, kUnbounded) : recipe.lr};
}

Recipe ParseRecipe(const Field& field) {
  Recipe recipe;
  std::vector<std::string> keys = {"steps", "stage1_steps", "stage2_lr"};
  for (const Setting& setting : AllSettings()) {
    if (!setting.Get(recipe).empty()) keys.push_back(setting.name);
  }
  field.AllowOnly(keys);
  recipe.steps = field.Require("steps").Integer(1, kMaxSteps);
  for (const Setting& setting : AllSettings()) {
    if (auto key = field.Find(setting.name)) setting.Set(recipe, ParseSetting(setting, *key));
  }
  recipe.split = ParseSplit(field, recipe);
  return recipe;
}

// The hash is for the worker, whose cache has checked it already.
std::string ParsePath(const Field& field) {
  field.AllowOnly({"path", "sha256"});
  return field.Require("path").Text();
}

int64_t ParseVocabulary(const Field& data) {
  const std::optional<Field> tokenizer = data.Find("tokenizer");
  if (tokenizer && tokenizer->Choice({"bytes", "chars", "wordpiece", "gpt2"}) != 0) {
    return data.Require("vocabulary").Integer(1, kMaxVocabulary);
  }
  constexpr int64_t kBytes = 256;
  if (auto key = data.Find("vocabulary"); key && key->json() != kBytes) {
    key->Refuse("256 for bytes");
  }
  return kBytes;
}

std::vector<CorruptedCopy> ParseCorrupted(const Field& field, bool has_test) {
  std::vector<CorruptedCopy> copies;
  std::set<std::string> metrics = {CorruptedAccuracyName(0)};
  for (const Field& copy : field.Elements()) {
    copy.AllowOnly({"rate", "path", "sha256", "test"});
    const Field rate = copy.Require("rate");
    copies.push_back({rate.Real(0, 1), copy.Require("path").Text(),
                      has_test ? ParsePath(copy.Require("test")) : ""});
    if (!metrics.insert(CorruptedAccuracyName(copies.back().rate)).second) {
      rate.Refuse("above 0, and unlike the other rates");
    }
  }
  return copies;
}

// `run` has its settings.
void ParseData(const Field& field, Run& run) {
  field.AllowOnly(
      {"tokenizer", "vocabulary", "train", "valid", "test", "classes", "corrupted", "embedding"});
  Data& data = run.data;
  data.vocabulary = ParseVocabulary(field);
  data.train_path = ParsePath(field.Require("train"));
  data.valid_path = ParsePath(field.Require("valid"));
  if (auto key = field.Find("test")) data.test_path = ParsePath(*key);
  if (run.classifies()) {
    data.classes = field.Require("classes").Integer(2, kMaxVocabulary);
    if (auto key = field.Find("corrupted")) {
      data.corrupted = ParseCorrupted(*key, !data.test_path.empty());
    }
  } else if (field.Find("classes") || field.Find("corrupted")) {
    throw BadInput("data.classes and data.corrupted are for classifiers, and " + run.family->name +
                   " is a language model");
  }
  if (run.BuildManifest().FrozenCount() > 0) {
    data.embedding_path = ParsePath(field.Require("embedding"));
  } else if (field.Find("embedding")) {
    throw BadInput("data.embedding is only for a model with a frozen embedding");
  }
}

Checkpoints ParseCheckpoints(const Field& field) {
  field.AllowOnly({"folder", "every_seconds", "resume_from", "resume_is_optional"});
  Checkpoints checkpoints;
  const Field folder = field.Require("folder");
  checkpoints.folder = folder.Text();
  if (checkpoints.folder.empty()) folder.Refuse("a path");
  if (auto key = field.Find("every_seconds")) checkpoints.every_seconds = key->Real(0, kUnbounded);
  if (auto key = field.Find("resume_from")) checkpoints.resume_from = key->Text();
  if (auto key = field.Find("resume_is_optional")) {
    if (!key->json().is_boolean()) key->Refuse("true or false");
    checkpoints.resume_is_optional = key->json().get<bool>();
  }
  return checkpoints;
}

nlohmann::json RecipeToJson(const Recipe& recipe) {
  nlohmann::json json = {{"steps", recipe.steps}};
  for (const Setting& setting : AllSettings()) {
    const std::vector<double> numbers = setting.Get(recipe);
    if (numbers.empty() || (!setting.is_in_every_id && numbers == setting.Get({}))) continue;
    nlohmann::json& value = json[setting.name];
    value =
        setting.kind == Setting::Kind::kPair ? nlohmann::json(numbers) : nlohmann::json(numbers[0]);
    if (setting.kind == Setting::Kind::kCount) value = static_cast<int64_t>(numbers[0]);
    if (setting.kind == Setting::Kind::kChoice) {
      value = setting.choices[static_cast<size_t>(numbers[0])];
    }
  }
  if (recipe.split) {
    json["stage1_steps"] = recipe.split->stage1_steps;
    json["stage2_lr"] = recipe.split->stage2_lr;
  }
  return json;
}

}  // namespace

Run ParseRun(std::string_view text) {
  const nlohmann::json document = ParseJson(text, "the run");
  const Field root(document);
  root.AllowOnly({"family", "options", "recipe", "data", "seed", "device", "checkpoints",
                  "numerics_version", "rungs", "halt_at"});
  // The worker told the server of the trainer that it found at its start, which may have changed.
  if (auto key = root.Find("numerics_version");
      key && key->Integer(0, kMaxInteger) != kNumericsVersion) {
    throw BadInput(
        "the run is for another version of the trainer's arithmetic; restart the worker");
  }
  Run run = ParseSettings(root);
  ParseData(root.Require("data"), run);
  if (auto key = root.Find("device")) run.device = key->Text();
  if (auto key = root.Find("checkpoints")) run.checkpoints = ParseCheckpoints(*key);
  if (auto key = root.Find("rungs")) {
    for (const Field& step : key->Require("steps").Elements()) {
      run.rungs.push_back(step.Integer(1, run.recipe.steps - 1));
    }
  }
  if (auto key = root.Find("halt_at")) run.halt_at = key->Integer(1, run.recipe.steps - 1);
  return run;
}

nlohmann::json SettingsToJson(const Run& run) {
  nlohmann::json options = nlohmann::json::object();
  for (const auto& [name, value] : run.options) {
    options[name] = std::visit([](const auto& held) { return nlohmann::json(held); }, value);
  }
  return {{"family", run.family->name},
          {"options", options},
          {"recipe", RecipeToJson(run.recipe)},
          {"seed", run.seed}};
}

Run ParseSettings(const Field& field) {
  Run run;
  run.family = &ParseFamily(field.Require("family"));
  run.options = ParseOptions(*run.family, field.Require("options"));
  run.recipe = ParseRecipe(field.Require("recipe"));
  if (auto key = field.Find("seed")) run.seed = key->Integer(0, kMaxInteger);
  return run;
}

}  // namespace fairsweep::trainer
