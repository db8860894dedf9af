#include "common/planning/architecture.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/selector.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"

namespace fairsweep {
namespace {

constexpr size_t kMaxVariants = 1000;

// Each distinct value once, with its canonical text.
using Choices = std::vector<std::pair<std::string, Value>>;

absl::StatusOr<std::string> ReadTier(const Value& value) {
  ASSIGN_OR_RETURN(const int64_t count, ReadInteger(value));
  if (count >= 1 && count <= kMaxParameters) return FormatCount(count);
  return absl::InvalidArgumentError(
      absl::StrCat("out of range; it must be from 1 to ", FormatCount(kMaxParameters)));
}

absl::StatusOr<std::string> ReadByteTier(const Value& value) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  ASSIGN_OR_RETURN(const int64_t bytes, ParseBytes(text));
  return FormatBytes(bytes);
}

using ReadCanonical = absl::StatusOr<std::string> (*)(const Value&);

absl::StatusOr<std::string> ReadAnyText(const Value& value) {
  ASSIGN_OR_RETURN(SettingValue checked, ReadFreeValue(value));
  return std::move(checked.text);
}

absl::StatusOr<Choices> ReadChoices(const SpecPath& path, const Value& list, ReadCanonical read,
                                    size_t so_far, std::vector<std::string>& notes) {
  const std::vector<Value> items = Items(list);
  if (items.empty()) return SpecError(path, "the list of values is empty");
  if (so_far * items.size() > kMaxVariants) {
    return SpecError(path, absl::StrCat("the lists are over the limit of ", kMaxVariants,
                                        " architectures from one entry"));
  }

  Choices choices;
  for (int position = 0; const Value& item : items) {
    ASSIGN_OR_RETURN(std::string text,
                     Located(list.has_list_value() ? path / position++ : path, read(item)));
    if (std::ranges::count(choices, text, &Choices::value_type::first) == 0) {
      choices.emplace_back(std::move(text), item);
    } else {
      notes.push_back(absl::StrCat("architectures.", path[1], ".", path[2], " repeats the value ",
                                   text, "; it counts once"));
    }
  }
  return choices;
}

}  // namespace

absl::StatusOr<std::vector<Variant>> ExpandLists(
    const v1::Architecture& entry, absl::FunctionRef<bool(const std::string&)> is_list,
    std::vector<std::string>& notes) {
  const SpecPath path{"architectures", entry.name()};
  std::vector<Variant> variants{{.name = entry.name()}};
  const auto multiply = [&](const std::string& key, const Value& list, ReadCanonical read,
                            const auto& set) -> absl::Status {
    ASSIGN_OR_RETURN(const Choices choices,
                     ReadChoices(path / key, list, read, variants.size(), notes));
    std::vector<Variant> product;
    for (const Variant& variant : variants) {
      for (const auto& [text, value] : choices) {
        set(product.emplace_back(variant), value);
        if (choices.size() > 1 && read == ReadAnyText) {
          absl::StrAppend(&product.back().name, "/", key, "=", text);
        }
      }
    }
    variants = std::move(product);
    return absl::OkStatus();
  };

  std::map<std::string, Value> fields = SortedFields(entry.options());
  const auto tiers = fields.extract(kParametersAxis);
  const auto byte_tiers =
      entry.command().empty() ? fields.extract(kBytesAxis) : decltype(fields)::node_type();
  if (tiers && byte_tiers) {
    return SpecError(path / kBytesAxis, "give `parameters` or `bytes`, and not both");
  }
  for (const auto& [key, value] : fields) {
    const auto set = [&](Variant& variant, const Value& item) { variant.options[key] = item; };
    if (value.has_list_value() && !is_list(key)) {
      RETURN_IF_ERROR(multiply(key, value, ReadAnyText, set));
    } else {
      for (Variant& variant : variants) set(variant, value);
    }
  }
  if (tiers) {
    RETURN_IF_ERROR(multiply(
        tiers.key(), tiers.mapped(), ReadTier,
        [](Variant& variant, const Value& item) { variant.parameters = *ReadInteger(item); }));
  } else if (byte_tiers) {
    RETURN_IF_ERROR(multiply(
        kBytesAxis, byte_tiers.mapped(), ReadByteTier,
        [](Variant& variant, const Value& item) { variant.bytes = *ParseBytes(*ReadText(item)); }));
  }
  return variants;
}

absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  constexpr size_t kMaxArchitectures = 10'000;
  if (spec.architectures().empty()) {
    return SpecError({"architectures"}, "a sweep needs at least one architecture");
  }
  std::vector<ResolvedArchitecture> all;
  std::set<std::string> taken;
  for (const v1::Architecture& entry : spec.architectures()) {
    const SpecPath path{"architectures", entry.name()};
    RETURN_IF_ERROR(Located(path, ReadLabel(entry.name())).status());
    ASSIGN_OR_RETURN(std::vector<ResolvedArchitecture> variants,
                     entry.command().empty() ? ResolveBuiltIn(entry, spec, notes)
                                             : ResolveCommand(entry, spec, notes));
    std::set<std::string> names{entry.name()};  // A variant's tiers share its name.
    for (const ResolvedArchitecture& variant : variants) names.insert(variant.name);
    taken.merge(names);
    if (!names.empty()) {
      return SpecError(path, absl::StrCat("the name ", Quote(*names.begin()), " is used twice"));
    }
    std::ranges::move(variants, std::back_inserter(all));
    if (all.size() > kMaxArchitectures) {
      return SpecError(path, absl::StrCat("the sweep is over the limit of ", kMaxArchitectures,
                                          " architectures"));
    }
  }
  const bool has_tiers = HasTiers(spec, kParametersAxis);
  const bool has_byte_tiers = HasTiers(spec, kBytesAxis);
  for (ResolvedArchitecture& one : all) {
    if (has_tiers && one.parameters) one.tiers[kParametersAxis] = FormatCount(*one.parameters);
    if (has_byte_tiers && one.bytes) one.tiers[kBytesAxis] = FormatBytes(*one.bytes);
  }
  RETURN_IF_ERROR(CheckCosts(spec, all));
  return all;
}

}  // namespace fairsweep
