// The keys of `recipe` and `grid`, for the planner, the trainer and the methods paragraph.
// Standard library only.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fairsweep {

enum class Precision : uint8_t { kFp32, kBf16, kTernary };
enum class LrCurve : uint8_t { kCosine, kLinear, kConstant };

// Full precision first, then ternary for the remaining steps.
struct Split {
  int64_t stage1_steps = 0;
  double stage2_lr = 0;
};

// How the trainer trains. The initial values are the settings' defaults.
struct Recipe {
  int64_t context = 256;
  int64_t batch = 256;
  int64_t steps = 0;
  double lr = 3e-4;
  LrCurve lr_curve = LrCurve::kCosine;
  double final_lr_ratio = 0.1;
  double warmup = 0.0333;  // A share of each stage's steps.
  std::array<double, 2> betas = {0.9, 0.95};
  double weight_decay = 0.1;
  double clip = 1;  // 0 turns clipping off.
  Precision precision = Precision::kFp32;
  std::optional<Split> split;  // Only with kTernary.
};

inline constexpr int64_t kMaxBudget = 1'000'000'000'000'000;

struct Setting {
  // What a budget and a schedule come to depends on other settings, so the planner works it out.
  enum class Kind : uint8_t { kCount, kReal, kPair, kChoice, kBudget, kSchedule };

  struct Range {
    double min = 0;
    double max = std::numeric_limits<double>::infinity();
    bool without_min = false;
    bool without_max = false;
    // Completes "it must be".
    std::string_view words;
  };

  // It applies only where an earlier setting applies, and has or lacks a value.
  struct Condition {
    std::string_view setting;
    std::string_view value;
    bool has = true;
    // Completes "no cell".
    std::string_view words;
  };

  std::string name;
  Kind kind;
  // Its member of Recipe, if it has one. A choice's enum is in the order of `choices`.
  std::variant<std::monostate, int64_t Recipe::*, double Recipe::*, std::array<double, 2> Recipe::*,
               LrCurve Recipe::*, Precision Recipe::*>
      member;
  Range range;
  std::vector<std::string> choices;
  // For the methods paragraph, with {} for the value. The others take its place if they are set.
  std::string_view phrase;
  std::string_view phrase_at_zero;
  std::string_view phrase_for_classifiers;
  // As it would be written, in place of the member's.
  std::string_view default_text;
  std::string_view default_for_classifiers;
  std::optional<Condition> only_if;
  // Whether its values say what they are, as "ternary" does and "3e-3" does not.
  bool needs_no_name = false;
  // For the settings of the first release. Any other stays out of a run's config, and so of its id,
  // while it has its default, which must therefore be what the trainer did before.
  bool is_in_every_id = false;

  // The member as numbers: two for a pair, a choice's position, and none if there is no member.
  std::vector<double> Get(const Recipe& recipe) const;
  void Set(Recipe& recipe, std::span<const double> numbers) const;
};

std::span<const Setting> AllSettings();
std::vector<std::string> SettingNames();

// Null if there is no setting of that name.
const Setting* FindSetting(std::string_view name);

}  // namespace fairsweep
