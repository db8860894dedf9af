#include "common/planning/run_config.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/data.h"

namespace fairsweep {
namespace {

using nlohmann::json;

absl::StatusOr<int64_t> CountSteps(const json& recipe, const v1::Data& data, const Grid& grid) {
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
  return SpecError(grid.PlaceOf("budget"), "that many epochs are out of range");
}

absl::StatusOr<json> MakeRecipe(const v1::Data& data, const Grid& grid, const GridPoint& point) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) recipe[name] = setting->value;
  ASSIGN_OR_RETURN(const int64_t steps, CountSteps(recipe, data, grid));
  recipe["steps"] = steps;
  recipe.erase("budget");

  const double percent = recipe.value("schedule", 0.0);
  recipe.erase("schedule");
  if (percent == 0) return recipe;
  const auto stage1_steps = static_cast<int64_t>(static_cast<double>(steps) * percent / 100);
  if (stage1_steps < 1 || stage1_steps >= steps) {
    return SpecError(
        grid.PlaceOf("schedule"),
        absl::StrCat("a budget of ", point.at("budget")->text, " is ", Plural(steps, "step"),
                     ", too few to split ", point.at("schedule")->text));
  }
  recipe["stage1_steps"] = stage1_steps;
  if (!recipe.contains("stage2_lr")) recipe["stage2_lr"] = point.at("lr")->value;
  return recipe;
}

// Whether the settings that steps follow from mean what they do for the trainer.
bool HasSteps(const GridPoint& point, const v1::SweepSpec& spec) {
  const auto has = [&](const char* name) {
    return point.contains(name) && !point.at(name)->is_free;
  };
  if (point.contains("steps") || !has("budget") || !has("batch")) return false;
  if (point.at("budget")->value.is_number()) return has("context");
  // An epoch of examples has as many steps at any context.
  return spec.has_data() &&
         (has("context") || (spec.data().has_classification() && !point.contains("context")));
}

}  // namespace

absl::StatusOr<json> MakeTrainerConfig(json config, const v1::SweepSpec& spec, const Grid& grid,
                                       const GridPoint& point) {
  RETURN_IF_ERROR(CheckContext(spec.data(), point.at("context")->value.get<int64_t>()));
  ASSIGN_OR_RETURN(config["recipe"], MakeRecipe(spec.data(), grid, point));
  config["data"].update(DataConfig(spec.data()));
  return config;
}

absl::StatusOr<json> MakeCommandConfig(json config, const v1::SweepSpec& spec, const Grid& grid,
                                       const GridPoint& point) {
  json recipe = json::object();
  for (const auto& [name, setting] : point) recipe[name] = setting->ForCommand();
  if (HasSteps(point, spec)) {
    ASSIGN_OR_RETURN(recipe["steps"], CountSteps(recipe, spec.data(), grid));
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

}  // namespace fairsweep
