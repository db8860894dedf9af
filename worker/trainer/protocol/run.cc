#include "worker/trainer/protocol/run.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "common/architectures/registry.h"
#include "worker/trainer/protocol/fields.h"

namespace fairsweep::trainer {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr int64_t kMaxInteger = std::numeric_limits<int64_t>::max();
// Far above real use, and low enough that sizes and step arithmetic cannot overflow.
constexpr int64_t kMaxBatch = int64_t{1} << 32;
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
  auto resolved = ResolveOptions(family, given);
  if (const auto* error = std::get_if<OptionError>(&resolved)) throw BadInput(error->cause);
  return std::get<Options>(std::move(resolved));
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
    recipe.lr_curve = static_cast<LrCurve>(key->Choice({"cosine", "linear", "constant"}));
  }
  if (auto key = field.Find("final_lr_ratio")) recipe.final_lr_ratio = key->Real(0, 1);
  if (auto key = field.Find("warmup")) recipe.warmup = key->Real(0, 1);
  if (auto key = field.Find("betas")) recipe.betas = ParseBetas(*key);
  if (auto key = field.Find("weight_decay")) recipe.weight_decay = key->Real(0, kUnbounded);
  if (auto key = field.Find("clip")) recipe.clip = key->Real(0, kUnbounded);
  if (auto key = field.Find("precision")) {
    recipe.precision = static_cast<Precision>(key->Choice({"fp32", "bf16", "ternary"}));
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

nlohmann::json ParseJson(std::string_view text) {
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string what = error.what();  // "[json.exception.KIND.ID] CAUSE"
    throw BadInput("the run is not valid JSON:" + what.substr(what.find(']') + 1));
  }
}

}  // namespace

Run ParseRun(std::string_view text) {
  const nlohmann::json document = ParseJson(text);
  const Field root(document);
  root.AllowOnly({"family", "options", "recipe", "data", "seed", "device"});
  Run run;
  run.family = &ParseFamily(root.Require("family"));
  run.options = ParseOptions(*run.family, root.Require("options"));
  run.recipe = ParseRecipe(root.Require("recipe"));
  run.data = ParseData(root.Require("data"));
  if (auto key = root.Find("seed")) run.seed = key->Integer(0, kMaxInteger);
  if (auto key = root.Find("device")) run.device = key->Text();
  return run;
}

}  // namespace fairsweep::trainer
