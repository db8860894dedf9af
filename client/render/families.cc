#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/render/listings.h"
#include "client/render/table.h"
#include "client/render/words.h"

namespace fairsweep {
namespace {

using google::protobuf::Value;

std::string TypeName(OptionType type) {
  switch (type) {
    case OptionType::kInteger:
      return "integer";
    case OptionType::kBoolean:
      return "boolean";
    case OptionType::kChoice:
      return "choice";
    case OptionType::kChoiceList:
      return "choice_list";
  }
  return "";
}

Value ToValue(const OptionValue& held) {
  Value value;
  if (const auto* integer = std::get_if<int64_t>(&held)) {
    value.set_number_value(static_cast<double>(*integer));
  } else if (const auto* flag = std::get_if<bool>(&held)) {
    value.set_bool_value(*flag);
  } else if (const auto* choice = std::get_if<std::string>(&held)) {
    value.set_string_value(*choice);
  } else {
    for (const std::string& item : std::get<std::vector<std::string>>(held)) {
      value.mutable_list_value()->add_values()->set_string_value(item);
    }
  }
  return value;
}

v1::FamilyOption Key(std::string name, std::string type, std::string help) {
  v1::FamilyOption key;
  key.set_name(std::move(name));
  key.set_type(std::move(type));
  key.set_help(std::move(help));
  return key;
}

v1::FamilyOption DescribeOption(const OptionSpec& spec) {
  v1::FamilyOption option = Key(spec.name, TypeName(spec.type), spec.help);
  if (spec.type == OptionType::kInteger) {
    option.set_min(spec.min);
    option.set_max(spec.max);
  }
  option.mutable_choices()->Assign(spec.choices.begin(), spec.choices.end());
  option.set_required(spec.required());
  if (spec.default_value) *option.mutable_default_value() = ToValue(*spec.default_value);
  if (spec.default_multiple) {
    option.set_default_factor(spec.default_multiple->factor);
    option.set_default_option(spec.default_multiple->option);
  }
  return option;
}

void AddSolverKeys(const Family& family, v1::FamilyDescription& description) {
  const Sizing& sizing = family.sizing;
  *description.add_solver_keys() =
      Key("parameters", "count", "The size to solve for, such as 60K; a list makes tiers");

  v1::FamilyOption solve = Key("solve", "choice", "The option that is solved");
  if (family.FindOption(sizing.fine_option) != nullptr) {
    absl::StrAppend(solve.mutable_help(), "; ", sizing.fine_option, " fine-tunes, unless given");
  }
  for (const OptionSpec& option : family.options) {
    if (option.type == OptionType::kInteger) solve.add_choices(option.name);
  }
  solve.mutable_default_value()->set_string_value(sizing.option);
  *description.add_solver_keys() = std::move(solve);

  if (sizing.pools) {
    *description.add_solver_keys() =
        Key(sizing.pools->share_key, "share",
            absl::StrCat("Of both pools' parameters; solves ", sizing.pools->second_option));
  }
}

std::string ValuesText(const v1::FamilyOption& option) {
  if (option.has_min()) return absl::StrCat(option.min(), " to ", FormatThousands(option.max()));
  if (option.type() == "boolean") return "true, false";
  if (option.type() == "share") return "above 0, up to 1";
  if (option.choices().empty()) return "a " + option.type();
  return absl::StrCat(option.type() == "choice_list" ? "a list of " : "",
                      absl::StrJoin(option.choices(), ", "));
}

std::string DefaultText(const v1::FamilyOption& option) {
  if (option.required()) return "required";
  if (option.has_default_option()) {
    return absl::StrCat(option.default_factor(), " x ", option.default_option());
  }
  const Value& value = option.default_value();
  if (value.has_number_value()) return absl::StrCat(static_cast<int64_t>(value.number_value()));
  if (value.has_bool_value()) return value.bool_value() ? "true" : "false";
  if (!value.has_list_value()) return value.string_value();
  if (value.list_value().values_size() == option.choices_size()) return "all";
  return absl::StrJoin(value.list_value().values(), ", ", [](std::string* out, const Value& item) {
    out->append(item.string_value());
  });
}

std::string RenderFamily(const v1::FamilyDescription& family) {
  Table table;
  for (const char* title : {"  key", "values", "default", "meaning"}) table.AddColumn(title);
  const auto add = [&](const v1::FamilyOption& option, std::string values) {
    table.AddRow({option.name(), std::move(values), DefaultText(option), option.help()},
                 /*is_indented=*/true);
  };
  for (const v1::FamilyOption& option : family.options()) add(option, ValuesText(option));
  for (const v1::FamilyOption& key : family.solver_keys()) {
    // Those of `solve` are the rows above, and would double the table's width.
    add(key, key.choices().empty() ? ValuesText(key) : "a whole-number option");
  }
  return absl::StrCat(family.name(), " (", absl::StrReplaceAll(family.task(), {{"_", " "}}),
                      "): ", family.help(), "\n", table.Render());
}

}  // namespace

v1::FamilyDescription DescribeFamily(const Family& family) {
  v1::FamilyDescription description;
  description.set_name(family.name);
  description.set_task(family.task == Task::kClassification ? "classification" : "language_model");
  description.set_help(family.help);
  for (const OptionSpec& spec : family.options) *description.add_options() = DescribeOption(spec);
  AddSolverKeys(family, description);
  return description;
}

std::string RenderFamilies(const v1::FamilyList& list) {
  return absl::StrJoin(list.families(), "\n",
                       [](std::string* out, const v1::FamilyDescription& family) {
                         out->append(RenderFamily(family));
                       });
}

}  // namespace fairsweep
