#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/architectures/manifest.h"
#include "common/architectures/option.h"

namespace fairsweep {

// An architecture family: its options, and the manifest that they lead to.

// Within these and the options' own ranges, no count comes near the end of int64_t.
inline constexpr int64_t kMaxVocabulary = int64_t{1} << 24;
inline constexpr int64_t kMaxContext = int64_t{1} << 24;

enum class Task : uint8_t { kLanguageModel, kClassification };

// What a model's size and cost depend on, beside its options.
struct DataShape {
  int64_t vocabulary = 0;
  int64_t context = 0;
  // 0 unless the task is classification.
  int64_t classes = 0;
  // The tokens that a classifier's example has on average. Only costs depend on it.
  int64_t mean_length = 0;
  Packing packing = Packing::kFp32;
};

// What the size solver may move to land on a parameter count. Counts rise with each of these.
struct Sizing {
  // Two pools of parameters, whose names contain these marks, kept in a ratio that the user gives.
  struct Pools {
    // The solver's key for the first pool's share of both.
    std::string share_key;
    std::string first_mark;
    std::string second_mark;
    // Sizes the second pool, which is absent at 0.
    std::string second_option;
  };

  // Solved unless `solve` names another.
  std::string option = "width";
  // Moved too where that is too coarse, unless the user has given it. May be empty.
  std::string fine_option = "ffn";
  std::optional<Pools> pools;
};

struct Family {
  std::string name;
  std::string help;
  Task task = Task::kLanguageModel;
  std::vector<OptionSpec> options;
  Sizing sizing;

  // Optional. Checks rules that span options, and resets any option that cannot affect the model
  // to its default. ResolveOptions calls it with every option present and in range.
  std::optional<OptionError> (*reconcile)(Options& options) = nullptr;

  // Takes resolved options, and a vocabulary and context from 1 to the limits above.
  Manifest (*manifest)(const Options& options, const DataShape& data) = nullptr;

  // Null if the family has no such option.
  const OptionSpec* FindOption(std::string_view option) const;
};

// Returns every option of the family, checked, with defaults filled in. The result is canonical,
// because it goes into the run's hash: two ways of writing one model resolve to equal options,
// and resolving them again changes nothing.
std::variant<Options, OptionError> ResolveOptions(const Family& family, const Options& given);

// Every built-in family. They live as long as the program, and are safe to share between threads.
std::span<const Family> AllFamilies();

// Null if there is no family of that name.
const Family* FindFamily(std::string_view name);

}  // namespace fairsweep
