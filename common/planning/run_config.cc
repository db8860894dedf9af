#include "common/planning/run_config.h"

#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

absl::Status CheckTokenFile(const v1::TokenFile& file, const char* key) {
  if (file.token_count() <= 0) return SpecError({"data", key}, "the corpus is missing or empty");
  if (!IsSha256Hex(file.sha256())) {
    return SpecError({"data", key}, "sha256 must be 64 lower-case hexadecimal digits");
  }
  return absl::OkStatus();
}

absl::Status CheckWindowFits(const v1::TokenFile& file, const char* key, int64_t context) {
  if (file.token_count() > context) return absl::OkStatus();
  return SpecError({"data", key},
                   absl::StrCat("the corpus has ", Plural(file.token_count(), "token"),
                                ", which is shorter than one window of ", context + 1,
                                " (context + 1); use more text or a smaller context"));
}

absl::StatusOr<nlohmann::json> MakeRecipe(const Grid& grid, const GridPoint& point) {
  nlohmann::json recipe;
  for (const auto& [name, setting] : point) recipe[name] = setting->value;
  const int64_t step_tokens = recipe["batch"].get<int64_t>() * recipe["context"].get<int64_t>();
  const int64_t steps = (recipe["budget"].get<int64_t>() + step_tokens - 1) / step_tokens;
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

}  // namespace

absl::StatusOr<v1::Data> ResolveData(v1::Data data) {
  if (data.tokenizer().empty()) data.set_tokenizer("bytes");
  const std::array<std::string, 1> tokenizers{"bytes"};
  ASSIGN_OR_RETURN(*data.mutable_tokenizer(),
                   Located({"data", "tokenizer"},
                           ReadChoice(TextValue(data.tokenizer()), "tokenizer", tokenizers)));
  RETURN_IF_ERROR(CheckTokenFile(data.train(), "train"));
  RETURN_IF_ERROR(CheckTokenFile(data.valid(), "valid"));
  return data;
}

absl::StatusOr<nlohmann::json> MakeRunConfig(const ResolvedArchitecture& architecture,
                                             const Grid& grid, const GridPoint& point,
                                             const v1::Data& data) {
  const auto context = point.at("context")->value.get<int64_t>();
  RETURN_IF_ERROR(CheckWindowFits(data.train(), "train", context));
  RETURN_IF_ERROR(CheckWindowFits(data.valid(), "valid", context));
  nlohmann::json config;
  config["family"] = architecture.family->name;
  config["options"] = architecture.OptionsJson();
  ASSIGN_OR_RETURN(config["recipe"], MakeRecipe(grid, point));
  config["data"] = {{"tokenizer", data.tokenizer()},
                    {"vocabulary", kByteVocabulary},
                    {"train", {{"sha256", data.train().sha256()}}},
                    {"valid", {{"sha256", data.valid().sha256()}}}};
  return config;
}

}  // namespace fairsweep
