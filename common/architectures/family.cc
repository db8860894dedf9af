#include "common/architectures/family.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "common/architectures/conventions.h"
#include "common/architectures/families.h"

namespace fairsweep {
namespace {

OptionError UnknownOption(const Family& family, const std::string& name) {
  std::string cause = family.name + " has no option '" + name + "'; it has ";
  for (const OptionSpec& spec : family.options) {
    cause += spec.name + (&spec == &family.options.back() ? "" : ", ");
  }
  return {name, cause};
}

OptionValue DefaultOf(const OptionSpec& spec, const Options& earlier) {
  if (spec.default_value) return *spec.default_value;
  return spec.default_multiple->factor * IntegerOption(earlier, spec.default_multiple->option);
}

// A list of choices is a set, so neither order nor repeats may reach the hash.
OptionValue Canonical(const OptionSpec& spec, const OptionValue& value) {
  const auto* list = std::get_if<std::vector<std::string>>(&value);
  if (list == nullptr) return value;
  std::vector<std::string> chosen = spec.choices;
  std::erase_if(chosen, [&](const auto& choice) { return std::ranges::count(*list, choice) == 0; });
  return chosen;
}

}  // namespace

const OptionSpec* Family::FindOption(std::string_view option) const {
  const auto found = std::ranges::find(options, option, &OptionSpec::name);
  return found == options.end() ? nullptr : &*found;
}

std::variant<Options, OptionError> ResolveOptions(const Family& family, const Options& given) {
  for (const auto& [name, value] : given) {
    if (family.FindOption(name) == nullptr) return UnknownOption(family, name);
  }
  Options resolved;
  for (const OptionSpec& spec : family.options) {
    const auto found = given.find(spec.name);
    if (found == given.end() && spec.required()) {
      return OptionError{spec.name, family.name + " needs the option " + spec.name};
    }
    const OptionValue value = found == given.end() ? DefaultOf(spec, resolved) : found->second;
    if (auto error = CheckOption(spec, value)) return *std::move(error);
    resolved.emplace(spec.name, Canonical(spec, value));
  }
  if (family.reconcile != nullptr) {
    if (auto error = family.reconcile(resolved)) return *std::move(error);
  }
  return resolved;
}

std::span<const Family> AllFamilies() {
#define FAIRSWEEP_ENTRY(Name) Name##Family(),
  static const auto* const kFamilies =
      new std::vector<Family>{FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_ENTRY)};
#undef FAIRSWEEP_ENTRY
  return *kFamilies;
}

const Family* FindFamily(std::string_view name) {
  const std::span<const Family> families = AllFamilies();
  const auto found = std::ranges::find(families, name, &Family::name);
  return found == families.end() ? nullptr : &*found;
}

std::string CorruptedAccuracyName(double rate) {
  constexpr int kDigits = 6;  // Few enough to hide the rounding of 100 * rate.
  std::array<char, 32> percent{};
  const auto written = std::to_chars(percent.data(), percent.data() + percent.size(), 100 * rate,
                                     std::chars_format::general, kDigits);
  return std::string(kCorruptedAccuracyPrefix).append(percent.data(), written.ptr);
}

std::string TestName(std::string_view metric) {
  if (constexpr std::string_view kPrefix = "val_"; metric.starts_with(kPrefix)) {
    metric.remove_prefix(kPrefix.size());
  }
  return std::string("test_").append(metric);
}

}  // namespace fairsweep
