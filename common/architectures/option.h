// The typed options of an architecture family.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fairsweep {

enum class OptionType : uint8_t { kInteger, kBoolean, kChoice, kChoiceList };

// One alternative for each OptionType, in the same order.
using OptionValue = std::variant<int64_t, bool, std::string, std::vector<std::string>>;
using Options = std::map<std::string, OptionValue, std::less<>>;

// A default such as "4 × width". `option` is an integer that its family lists earlier.
struct MultipleOf {
  std::string option;
  int64_t factor = 1;
};

struct OptionSpec {
  std::string name;
  OptionType type = OptionType::kInteger;
  std::string help;

  // kInteger only; both ends are allowed.
  int64_t min = 0;
  int64_t max = 0;
  // kChoice and kChoiceList only, in canonical order.
  std::vector<std::string> choices;

  // At most one is set.
  std::optional<OptionValue> default_value;
  std::optional<MultipleOf> default_multiple;

  bool required() const { return !default_value && !default_multiple; }
};

struct OptionError {
  std::string option;  // The name to point the user at.
  std::string cause;   // Stands alone, as in "heads (5) must divide width (52)".
};

// Says what is wrong with `value`, if anything is.
std::optional<OptionError> CheckOption(const OptionSpec& spec, const OptionValue& value);

// For options that have been resolved. They throw on a name or type that the family lacks.
int64_t IntegerOption(const Options& options, std::string_view name);
bool BooleanOption(const Options& options, std::string_view name);
const std::string& ChoiceOption(const Options& options, std::string_view name);
const std::vector<std::string>& ChoiceListOption(const Options& options, std::string_view name);

}  // namespace fairsweep
