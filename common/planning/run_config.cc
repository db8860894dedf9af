#include "common/planning/run_config.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/data.h"
#include "common/planning/selector.h"
#include "google/protobuf/util/json_util.h"

namespace fairsweep {
namespace {

using nlohmann::json;

SpecPath PlaceOf(const Point& point, const std::string& name) {
  return {point.at(name)->source == Coordinate::Source::kAxis ? "grid" : "recipe", name};
}

// Whether to leave it out of a config, so that a new setting changes no run's id.
bool IsUnsaid(const std::string& name, const Coordinate& value, bool for_command) {
  const Setting* setting = FindSetting(name);
  if (setting == nullptr || setting->is_in_every_id) return false;
  if (for_command) return value.source == Coordinate::Source::kDefault;
  const std::optional<SettingValue> usual = DefaultOf(*setting);
  return usual && usual->value == value.value;
}

const v1::Data& DataAt(const v1::SweepSpec& spec, const Point& point) {
  return DataCalled(spec, point.contains(kDatasetAxis) ? &point.at(kDatasetAxis)->text : nullptr);
}

// The tokens in one row of a batch, on average. An example is cut to the context.
int64_t MeanLength(const v1::Data& data, int64_t context) {
  if (!data.has_classification()) return context;
  const int64_t mean = (data.train().token_count() + data.train().example_count() / 2) /
                       data.train().example_count();
  return context > 0 ? std::min(mean, context) : mean;
}

// 0 if that is not known.
double FlopsOfStep(const v1::Cell& cell, const v1::Data& data, const Point& point) {
  const auto count = [&](const char* name) {
    return point.contains(name) && !point.at(name)->is_free ? point.at(name)->value.get<int64_t>()
                                                            : 0;
  };
  return cell.flops_per_token() *
         static_cast<double>(count("batch") * MeanLength(data, count("context")));
}

bool BuysFlops(const Point& point) {
  return point.contains("budget") && point.at("budget")->value.contains("flops");
}

absl::StatusOr<int64_t> CountSteps(const json& recipe, const v1::Data& data, const Point& point,
                                   double step_flops) {
  if (BuysFlops(point)) {
    const double steps = std::floor(point.at("budget")->value["flops"].get<double>() / step_flops);
    if (steps >= 1 && steps <= static_cast<double>(kMaxBudget)) return static_cast<int64_t>(steps);
    return SpecError(PlaceOf(point, "budget"),
                     absl::StrCat(point.at("budget")->text,
                                  steps < 1 ? " buy less than one step, which takes "
                                            : " buy too many steps, at ",
                                  RoundFlops(step_flops)));
  }
  const auto batch = recipe["batch"].get<int64_t>();
  const int64_t step_tokens = batch * recipe.value("context", int64_t{1});
  const json& budget = recipe["budget"];
  if (budget.is_number()) return (budget.get<int64_t>() + step_tokens - 1) / step_tokens;
  const double steps_in_epoch =
      data.has_classification()
          ? static_cast<double>(data.train().example_count()) / static_cast<double>(batch)
          : static_cast<double>(data.train().token_count()) / static_cast<double>(step_tokens);
  // A whole number of steps must not be rounded up for the last bit of a product.
  const double steps = std::ceil(budget["epochs"].get<double>() * steps_in_epoch * (1 - 1e-14));
  if (steps >= 1 && steps <= static_cast<double>(kMaxBudget)) return static_cast<int64_t>(steps);
  return SpecError(PlaceOf(point, "budget"), "that many epochs are out of range");
}

absl::StatusOr<json> MakeRecipe(const v1::Data& data, const Point& point, double step_flops) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) {
    if (!IsUnsaid(name, *setting, /*for_command=*/false)) recipe[name] = setting->value;
  }
  ASSIGN_OR_RETURN(const int64_t steps, CountSteps(recipe, data, point, step_flops));
  recipe["steps"] = steps;
  recipe.erase("budget");
  recipe.erase(kDatasetAxis);

  const double percent = recipe.value("schedule", 0.0);
  recipe.erase("schedule");
  if (percent == 0) return recipe;
  const auto stage1_steps = static_cast<int64_t>(static_cast<double>(steps) * percent / 100);
  if (stage1_steps < 1 || stage1_steps >= steps) {
    return SpecError(
        PlaceOf(point, "schedule"),
        absl::StrCat("a budget of ", point.at("budget")->text, " is ", Plural(steps, "step"),
                     ", too few to split ", point.at("schedule")->text));
  }
  recipe["stage1_steps"] = stage1_steps;
  if (!recipe.contains("stage2_lr")) recipe["stage2_lr"] = point.at("lr")->value;
  return recipe;
}

// Whether the settings that steps follow from mean what they do for the trainer.
bool HasSteps(const Point& point, const v1::SweepSpec& spec, double step_flops) {
  const auto has = [&](const char* name) {
    return point.contains(name) && !point.at(name)->is_free;
  };
  if (point.contains("steps") || !has("budget") || !has("batch")) return false;
  if (point.at("budget")->value.is_number()) return has("context");
  if (BuysFlops(point)) return step_flops > 0;
  // An epoch of examples has as many steps at any context.
  return spec.has_data() &&
         (has("context") || (spec.data().has_classification() && !point.contains("context")));
}

// The JSON library's own output for numbers is not promised to stay the same; to_chars's is.
void AppendReal(double value, std::string& out) {
  std::array<char, 512> buffer{};
  const auto format =
      value == std::floor(value) ? std::chars_format::fixed : std::chars_format::scientific;
  out.append(buffer.data(),
             std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr);
}

void AppendCanonical(const nlohmann::json& json, std::string& out) {
  if (json.is_number_float()) {
    AppendReal(json.get<double>(), out);
  } else if (json.is_structured()) {
    out += json.is_object() ? '{' : '[';
    const char* separator = "";
    for (const auto& [key, value] : json.items()) {  // An object keeps its keys sorted.
      out += std::exchange(separator, ",");
      if (json.is_object()) absl::StrAppend(&out, nlohmann::json(key).dump(), ":");
      AppendCanonical(value, out);
    }
    out += json.is_object() ? '}' : ']';
  } else {
    out += json.dump();
  }
}

absl::StatusOr<json> MakeTrainerConfig(json config, const v1::Data& data, const Point& point,
                                       double step_flops) {
  RETURN_IF_ERROR(CheckContext(data, point.at("context")->value.get<int64_t>()));
  ASSIGN_OR_RETURN(config["recipe"], MakeRecipe(data, point, step_flops));
  config["data"].update(DataConfig(data));
  return config;
}

absl::StatusOr<json> MakeCommandConfig(json config, const v1::SweepSpec& spec, const Point& point,
                                       double step_flops) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) {
    if (!IsUnsaid(name, *setting, /*for_command=*/true)) recipe[name] = setting->ForCommand();
  }
  if (HasSteps(point, spec, step_flops)) {
    ASSIGN_OR_RETURN(recipe["steps"], CountSteps(recipe, DataAt(spec, point), point, step_flops));
  } else if (BuysFlops(point) && !point.contains("steps") &&
             !absl::StrContains(config.dump(), "{budget")) {
    return SpecError(PlaceOf(point, "budget"),
                     "to turn FLOPs into a command's steps, give its `flops_per_token` under "
                     "`costs`, and `batch` and `context`; or pass it {budget}");
  }
  if (point.contains("schedule") && !point.at("schedule")->is_free) {
    recipe["schedule"] = point.at("schedule")->text;
  }
  if (point.contains("budget") && recipe["budget"].is_object()) {
    if (!BuysFlops(point)) recipe.emplace("epochs", recipe["budget"]["epochs"]);
    recipe["budget"] = point.at("budget")->text;
  }
  config["recipe"] = std::move(recipe);
  if (spec.has_data()) config["data"] = DataConfig(DataAt(spec, point));
  return config;
}

}  // namespace

absl::StatusOr<Blueprint> DrawAt(const ResolvedArchitecture& architecture,
                                 const v1::SweepSpec& spec, const Point& point,
                                 const std::map<std::string, Value>& tuned) {
  const int64_t context = architecture.is_command ? 0 : point.at("context")->value.get<int64_t>();
  const v1::Data& data = DataAt(spec, point);
  DataShape shape{data.vocabulary(), context, data.classification().labels_size(),
                  MeanLength(data, context)};
  if (!architecture.is_command && point.at("precision")->text != "fp32") {
    shape.packing = point.at("precision")->text == "bf16" ? Packing::kBf16 : Packing::kTernary;
  }
  ASSIGN_OR_RETURN(Blueprint blueprint, architecture.draw(shape, tuned));
  if (blueprint.cell.parameters() > kMaxParameters) {
    return SpecError({"architectures", architecture.source->name()},
                     absl::StrCat(blueprint.cell.parameters(), " parameters are over the limit of ",
                                  FormatCount(kMaxParameters), " in one model"));
  }
  RETURN_IF_ERROR(google::protobuf::util::JsonStringToMessage(blueprint.config["options"].dump(),
                                                              blueprint.cell.mutable_options()));
  return blueprint;
}

absl::StatusOr<Blueprint> CompleteBlueprint(const ResolvedArchitecture& architecture,
                                            Blueprint blueprint, const v1::SweepSpec& spec,
                                            const Point& point) {
  auto& [cell, config] = blueprint;
  const double step_flops = FlopsOfStep(cell, DataAt(spec, point), point);
  if (architecture.is_command) {
    ASSIGN_OR_RETURN(config, MakeCommandConfig(std::move(config), spec, point, step_flops));
    RETURN_IF_ERROR(CheckShapedPlaceholders(*architecture.source, config));
  } else {
    ASSIGN_OR_RETURN(config,
                     MakeTrainerConfig(std::move(config), DataAt(spec, point), point, step_flops));
  }
  cell.set_steps(StepsOf(config));
  cell.set_train_flops(step_flops * static_cast<double>(cell.steps()));
  return blueprint;
}

int64_t StepsOf(const json& config) {
  // A command's `steps` may be a key of the user's, with any value.
  const json steps = config["recipe"].value("steps", json());
  return steps.is_number_integer() && steps > 0 && steps <= kMaxBudget ? steps.get<int64_t>() : 0;
}

RunHasher::RunHasher(const nlohmann::json& config, int numerics_version)
    : prefix_("fairsweep run 1\n") {
  AppendCanonical(config, prefix_);
  absl::StrAppend(&prefix_, "\nnumerics ", numerics_version, "\n");
}

std::string RunHasher::Hash(int64_t seed) const {
  return Sha256Hex(absl::StrCat(prefix_, "seed ", seed, "\n"));
}

std::optional<SharedStart> SharedStartOf(const nlohmann::json& config, int numerics_version) {
  const auto recipe = config.find("recipe");
  if (config.contains("command") || recipe == config.end() || !recipe->contains("stage1_steps")) {
    return std::nullopt;
  }
  nlohmann::json first = config;
  first["recipe"].erase("stage2_lr");
  for (const char* key : {"corrupted", "test"}) {  // Only the last step reads these.
    if (first.contains("data")) first["data"].erase(key);
  }
  return SharedStart{RunHasher(first, numerics_version), recipe->at("stage1_steps").get<int64_t>()};
}

}  // namespace fairsweep
