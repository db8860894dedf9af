#include "common/architectures/option.h"

#include <algorithm>

namespace fairsweep {
namespace {

bool IsValid(const OptionSpec& spec, const OptionValue& value) {
  if (value.index() != static_cast<size_t>(spec.type)) return false;
  const auto is_choice = [&](const std::string& text) {
    return std::ranges::find(spec.choices, text) != spec.choices.end();
  };
  if (const auto* integer = std::get_if<int64_t>(&value)) {
    return spec.min <= *integer && *integer <= spec.max;
  }
  if (const auto* choice = std::get_if<std::string>(&value)) return is_choice(*choice);
  if (const auto* list = std::get_if<std::vector<std::string>>(&value)) {
    return !list->empty() && std::ranges::all_of(*list, is_choice);
  }
  return true;
}

std::string Join(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

std::string DescribeValid(const OptionSpec& spec) {
  switch (spec.type) {
    case OptionType::kInteger:
      return "a whole number from " + std::to_string(spec.min) + " to " + std::to_string(spec.max);
    case OptionType::kBoolean:
      return "true or false";
    case OptionType::kChoice:
      return "one of " + Join(spec.choices);
    case OptionType::kChoiceList:
      return "a list of one or more of " + Join(spec.choices);
  }
  return "";
}

std::string Describe(const OptionValue& value) {
  if (const auto* integer = std::get_if<int64_t>(&value)) return std::to_string(*integer);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* choice = std::get_if<std::string>(&value)) return "'" + *choice + "'";
  return "[" + Join(std::get<std::vector<std::string>>(value)) + "]";
}

}  // namespace

std::optional<OptionError> CheckOption(const OptionSpec& spec, const OptionValue& value) {
  if (IsValid(spec, value)) return std::nullopt;
  return OptionError{spec.name,
                     spec.name + " must be " + DescribeValid(spec) + ", not " + Describe(value)};
}

int64_t IntegerOption(const Options& options, std::string_view name) {
  return std::get<int64_t>(options.at(std::string(name)));
}

bool BooleanOption(const Options& options, std::string_view name) {
  return std::get<bool>(options.at(std::string(name)));
}

const std::string& ChoiceOption(const Options& options, std::string_view name) {
  return std::get<std::string>(options.at(std::string(name)));
}

const std::vector<std::string>& ChoiceListOption(const Options& options, std::string_view name) {
  return std::get<std::vector<std::string>>(options.at(std::string(name)));
}

}  // namespace fairsweep
