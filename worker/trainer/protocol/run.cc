#include "worker/trainer/protocol/run.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "common/architectures/numerics.h"
#include "common/architectures/registry.h"

namespace fairsweep::trainer {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr int64_t kMaxInteger = std::numeric_limits<int64_t>::max();
// Far above real use, and low enough that sizes and step arithmetic cannot overflow.
constexpr int64_t kMaxBatch = int64_t{1} << 32;
constexpr int64_t kMaxSteps = int64_t{1} << 53;

// In the order of their enums.
const std::initializer_list<std::string_view> kLrCurves = {"cosine", "linear", "constant"};
const std::initializer_list<std::string_view> kPrecisions = {"fp32", "bf16", "ternary"};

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

std::array<double, 2> ParseBetas(const Field& field) {
  const std::vector<Field> betas = field.Elements();
  if (betas.size() != 2) field.Refuse("a list of two numbers");
  for (const Field& beta : betas) {
    if (beta.Real(0, 1) == 1) beta.Refuse("below 1");
  }
  return {betas[0].Real(0, 1), betas[1].Real(0, 1)};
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
  field.AllowOnly({"context", "batch", "steps", "lr", "lr_curve", "final_lr_ratio", "warmup",
                   "betas", "weight_decay", "clip", "precision", "stage1_steps", "stage2_lr"});
  Recipe recipe;
  recipe.steps = field.Require("steps").Integer(1, kMaxSteps);
  if (auto key = field.Find("context")) recipe.context = key->Integer(1, kMaxContext);
  if (auto key = field.Find("batch")) recipe.batch = key->Integer(1, kMaxBatch);
  if (auto key = field.Find("lr")) recipe.lr = key->Real(0, kUnbounded);
  if (auto key = field.Find("lr_curve")) {
    recipe.lr_curve = static_cast<LrCurve>(key->Choice(kLrCurves));
  }
  if (auto key = field.Find("final_lr_ratio")) recipe.final_lr_ratio = key->Real(0, 1);
  if (auto key = field.Find("warmup")) recipe.warmup = key->Real(0, 1);
  if (auto key = field.Find("betas")) recipe.betas = ParseBetas(*key);
  if (auto key = field.Find("weight_decay")) recipe.weight_decay = key->Real(0, kUnbounded);
  if (auto key = field.Find("clip")) recipe.clip = key->Real(0, kUnbounded);
  if (auto key = field.Find("precision")) {
    recipe.precision = static_cast<Precision>(key->Choice(kPrecisions));
  }
  recipe.split = ParseSplit(field, recipe);
  return recipe;
}

// The hash is for the worker, whose cache has checked it already.
std::string ParsePath(const Field& field) {
  field.AllowOnly({"path", "sha256"});
  return field.Require("path").Text();
}

Data ParseData(const Field& field) {
  field.AllowOnly({"tokenizer", "vocabulary", "train", "valid"});
  Data data;
  if (auto key = field.Find("tokenizer")) key->Choice({"bytes"});
  if (auto key = field.Find("vocabulary"); key && key->json() != data.vocabulary) {
    key->Refuse("256 for bytes");
  }
  data.train_path = ParsePath(field.Require("train"));
  data.valid_path = ParsePath(field.Require("valid"));
  return data;
}

Checkpoints ParseCheckpoints(const Field& field) {
  field.AllowOnly({"folder", "every_seconds", "resume_from"});
  Checkpoints checkpoints;
  const Field folder = field.Require("folder");
  checkpoints.folder = folder.Text();
  if (checkpoints.folder.empty()) folder.Refuse("a path");
  if (auto key = field.Find("every_seconds")) checkpoints.every_seconds = key->Real(0, kUnbounded);
  if (auto key = field.Find("resume_from")) checkpoints.resume_from = key->Text();
  return checkpoints;
}

nlohmann::json RecipeToJson(const Recipe& recipe) {
  nlohmann::json json = {{"context", recipe.context},
                         {"batch", recipe.batch},
                         {"steps", recipe.steps},
                         {"lr", recipe.lr},
                         {"lr_curve", std::data(kLrCurves)[static_cast<int>(recipe.lr_curve)]},
                         {"final_lr_ratio", recipe.final_lr_ratio},
                         {"warmup", recipe.warmup},
                         {"betas", recipe.betas},
                         {"weight_decay", recipe.weight_decay},
                         {"clip", recipe.clip},
                         {"precision", std::data(kPrecisions)[static_cast<int>(recipe.precision)]}};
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
  root.AllowOnly(
      {"family", "options", "recipe", "data", "seed", "device", "checkpoints", "numerics_version"});
  // The worker told the server of the trainer that it found at its start, which may have changed.
  if (auto key = root.Find("numerics_version");
      key && key->Integer(0, kMaxInteger) != kNumericsVersion) {
    throw BadInput(
        "the run is for another version of the trainer's arithmetic; restart the worker");
  }
  Run run = ParseSettings(root);
  run.data = ParseData(root.Require("data"));
  if (auto key = root.Find("device")) run.device = key->Text();
  if (auto key = root.Find("checkpoints")) run.checkpoints = ParseCheckpoints(*key);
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
