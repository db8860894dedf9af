#include "common/settings/settings.h"

#include <algorithm>
#include <ranges>
#include <type_traits>

namespace fairsweep {
namespace {

using enum Setting::Kind;

constexpr Setting::Range kPositive = {.without_min = true, .words = "above 0"};
constexpr Setting::Range kNotNegative = {.words = "0 or more"};

std::vector<Setting> MakeSettings() {
  return {
      {.name = "budget",
       .kind = kBudget,
       .phrase = "a budget of {} tokens",
       .needs_no_name = true,
       .is_in_every_id = true},
      {.name = "context",
       .kind = kCount,
       .member = &Recipe::context,
       .range = {1, 1 << 16},
       .phrase = "a context of {} tokens",
       .phrase_for_classifiers = "examples cut to {} tokens",
       .default_for_classifiers = "128",
       .is_in_every_id = true},
      {.name = "batch",
       .kind = kCount,
       .member = &Recipe::batch,
       .range = {1, 1 << 20},
       .phrase = "batches of {} sequences",
       .phrase_for_classifiers = "batches of {} examples",
       .is_in_every_id = true},
      {.name = "lr",
       .kind = kReal,
       .member = &Recipe::lr,
       .range = kPositive,
       .phrase = "a peak learning rate of {}",
       .is_in_every_id = true},
      {.name = "lr_curve",
       .kind = kChoice,
       .member = &Recipe::lr_curve,
       .choices = {"cosine", "linear", "constant"},
       .phrase = "a {} learning-rate curve",
       .is_in_every_id = true},
      {.name = "final_lr_ratio",
       .kind = kReal,
       .member = &Recipe::final_lr_ratio,
       .range = {.max = 1, .words = "from 0 to 1"},
       .phrase = "a final rate of {} times the peak",
       .is_in_every_id = true},
      {.name = "warmup",
       .kind = kReal,
       .member = &Recipe::warmup,
       .range = {.max = 1, .words = "a share of the steps, 0 to 1"},
       .phrase = "warm-up over {} of the steps",
       .is_in_every_id = true},
      {.name = "betas",
       .kind = kPair,
       .member = &Recipe::betas,
       .range = {.max = 1, .without_max = true, .words = "at least 0 and below 1"},
       .phrase = "β = ({})",
       .is_in_every_id = true},
      {.name = "weight_decay",
       .kind = kReal,
       .member = &Recipe::weight_decay,
       .range = kNotNegative,
       .phrase = "weight decay {}",
       .is_in_every_id = true},
      {.name = "clip",
       .kind = kReal,
       .member = &Recipe::clip,
       .range = kNotNegative,
       .phrase = "gradients clipped to norm {}",
       .phrase_at_zero = "no gradient clipping",
       .is_in_every_id = true},
      {.name = "precision",
       .kind = kChoice,
       .member = &Recipe::precision,
       .choices = {"fp32", "bf16", "ternary"},
       .phrase = "{} precision",
       .needs_no_name = true,
       .is_in_every_id = true},
      {.name = "schedule",
       .kind = kSchedule,
       .phrase = "schedule {}",
       .default_text = "scratch",
       .only_if = {{.setting = "precision", .value = "ternary", .words = "is ternary"}},
       .needs_no_name = true,
       .is_in_every_id = true},
      {.name = "stage2_lr",
       .kind = kReal,
       .range = kPositive,
       .phrase = "a second-stage rate of {}",
       .only_if = {{.setting = "schedule",
                    .value = "scratch",
                    .has = false,
                    .words = "has a split schedule"}},
       .is_in_every_id = true},
  };
}

}  // namespace

std::vector<double> Setting::Get(const Recipe& recipe) const {
  const auto get = [&]<typename Member>(Member pointer) -> std::vector<double> {
    if constexpr (!std::is_member_pointer_v<Member>) {
      return {};
    } else if constexpr (std::ranges::range<decltype(recipe.*pointer)>) {
      return {(recipe.*pointer).begin(), (recipe.*pointer).end()};
    } else {
      return {static_cast<double>(recipe.*pointer)};
    }
  };
  return std::visit(get, member);
}

void Setting::Set(Recipe& recipe, std::span<const double> numbers) const {
  const auto set = [&]<typename Member>(Member pointer) {
    if constexpr (std::is_member_pointer_v<Member>) {
      using Type = std::remove_reference_t<decltype(recipe.*pointer)>;
      if constexpr (std::ranges::range<Type>) {
        std::ranges::copy(numbers, (recipe.*pointer).begin());
      } else {
        recipe.*pointer = static_cast<Type>(numbers.front());
      }
    }
  };
  std::visit(set, member);
}

std::span<const Setting> AllSettings() {
  static const auto* const settings = new std::vector(MakeSettings());
  return *settings;
}

std::vector<std::string> SettingNames() {
  const auto names = AllSettings() | std::views::transform(&Setting::name);
  return {names.begin(), names.end()};
}

const Setting* FindSetting(std::string_view name) {
  const auto found = std::ranges::find(AllSettings(), name, &Setting::name);
  return found == AllSettings().end() ? nullptr : &*found;
}

}  // namespace fairsweep
