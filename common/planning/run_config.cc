#include "common/planning/run_config.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/data.h"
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

absl::StatusOr<int64_t> CountSteps(const json& recipe, const v1::Data& data, const Point& point) {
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

absl::StatusOr<json> MakeRecipe(const v1::Data& data, const Point& point) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) {
    if (!IsUnsaid(name, *setting, /*for_command=*/false)) recipe[name] = setting->value;
  }
  ASSIGN_OR_RETURN(const int64_t steps, CountSteps(recipe, data, point));
  recipe["steps"] = steps;
  recipe.erase("budget");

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
bool HasSteps(const Point& point, const v1::SweepSpec& spec) {
  const auto has = [&](const char* name) {
    return point.contains(name) && !point.at(name)->is_free;
  };
  if (point.contains("steps") || !has("budget") || !has("batch")) return false;
  if (point.at("budget")->value.is_number()) return has("context");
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

absl::StatusOr<json> MakeTrainerConfig(json config, const v1::SweepSpec& spec, const Point& point) {
  RETURN_IF_ERROR(CheckContext(spec.data(), point.at("context")->value.get<int64_t>()));
  ASSIGN_OR_RETURN(config["recipe"], MakeRecipe(spec.data(), point));
  config["data"].update(DataConfig(spec.data()));
  return config;
}

absl::StatusOr<json> MakeCommandConfig(json config, const v1::SweepSpec& spec, const Point& point) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) {
    if (!IsUnsaid(name, *setting, /*for_command=*/true)) recipe[name] = setting->ForCommand();
  }
  if (HasSteps(point, spec)) {
    ASSIGN_OR_RETURN(recipe["steps"], CountSteps(recipe, spec.data(), point));
  }
  if (point.contains("schedule") && !point.at("schedule")->is_free) {
    recipe["schedule"] = point.at("schedule")->text;
  }
  if (point.contains("budget") && recipe["budget"].is_object()) {
    recipe.emplace("epochs", recipe["budget"]["epochs"]);
    recipe["budget"] = point.at("budget")->text;
  }
  config["recipe"] = std::move(recipe);
  if (spec.has_data()) config["data"] = DataConfig(spec.data());
  return config;
}

}  // namespace

absl::StatusOr<Blueprint> DrawAt(const ResolvedArchitecture& architecture,
                                 const v1::SweepSpec& spec, const Point& point,
                                 const std::map<std::string, Value>& tuned) {
  const int64_t context = architecture.is_command ? 0 : point.at("context")->value.get<int64_t>();
  const v1::Data& data = spec.data();
  ASSIGN_OR_RETURN(
      Blueprint blueprint,
      architecture.draw({data.vocabulary(), context, data.classification().labels_size()}, tuned));
  if (blueprint.cell.parameters() > kMaxParameters) {
    return SpecError({"architectures", architecture.source->name()},
                     absl::StrCat(blueprint.cell.parameters(), " parameters are over the limit of ",
                                  FormatCount(kMaxParameters), " in one model"));
  }
  RETURN_IF_ERROR(google::protobuf::util::JsonStringToMessage(blueprint.config["options"].dump(),
                                                              blueprint.cell.mutable_options()));
  return blueprint;
}

absl::StatusOr<json> CompleteConfig(const ResolvedArchitecture& architecture, json config,
                                    const v1::SweepSpec& spec, const Point& point) {
  if (!architecture.is_command) return MakeTrainerConfig(std::move(config), spec, point);
  ASSIGN_OR_RETURN(config, MakeCommandConfig(std::move(config), spec, point));
  RETURN_IF_ERROR(CheckShapedPlaceholders(*architecture.source, config));
  return config;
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
