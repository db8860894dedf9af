#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "common/architectures/family.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/architecture.h"
#include "common/planning/data.h"
#include "common/planning/rounds.h"
#include "common/planning/selector.h"
#include "common/planning/setting_values.h"
#include "common/planning/solver.h"
#include "common/planning/values.h"
#include "common/rpc/protocol.h"

namespace fairsweep {
namespace {

template <typename Range>
std::vector<std::string> NamesOf(const Range& range) {
  std::vector<std::string> names;
  names.reserve(range.size());
  for (const auto& item : range) names.push_back(item.name);
  return names;
}

absl::StatusOr<OptionValue> ReadOption(const OptionSpec& option, const Value& value) {
  if (option.type == OptionType::kChoiceList) {
    std::vector<std::string> choices;
    for (const Value& item : Items(value)) {
      ASSIGN_OR_RETURN(choices.emplace_back(), ReadChoice(item, "value", option.choices));
    }
    return choices;
  }
  if (option.type == OptionType::kInteger) return ReadInteger(value);
  if (option.type == OptionType::kBoolean) return ReadBoolean(value);
  return ReadChoice(value, "value", option.choices);
}

std::string UnknownOption(const Family& family, const std::string& name) {
  if (FindSetting(name) != nullptr) return "this key belongs in recipe or grid";
  std::vector<std::string> names = NamesOf(family.options);
  names.insert(names.end(), {"parameters", "bytes", "solve"});
  if (family.sizing.pools) names.push_back(family.sizing.pools->share_key);
  return UnknownName(absl::StrCat(family.name, " option"), name, names);
}

absl::Status CheckTunedOption(const Family& family, const v1::Range& range, const SpecPath& path) {
  const std::string& name = range.name();
  const Setting* setting = FindSetting(name);
  const OptionSpec* option = family.FindOption(name);
  const bool is_count =
      setting != nullptr
          ? setting->kind == Setting::Kind::kCount || setting->kind == Setting::Kind::kBudget
          : option != nullptr && option->type == OptionType::kInteger;
  if (is_count && !IsWhole(range) && !IsChoice(range)) {
    return SpecError(path, "it takes whole numbers; use `int`, `log_int` or `choice`");
  }
  if (setting != nullptr || (family.sizing.pools && name == family.sizing.pools->share_key)) {
    return absl::OkStatus();
  }
  if (option == nullptr) {
    std::vector<std::string> names = NamesOf(family.options);
    std::ranges::copy(SettingNames(), std::back_inserter(names));
    return SpecError(path, absl::StrCat(family.name, " cannot receive it: ",
                                        UnknownName("option or setting", name, names)));
  }
  for (const double number : ExtremesOf(range)) {
    ASSIGN_OR_RETURN(const OptionValue value,
                     Located(path, ReadOption(*option, ValueOf(range, number))));
    if (const auto error = CheckOption(*option, value)) return SpecError(path, error->cause);
  }
  return absl::OkStatus();
}

absl::Status CheckTask(const Family& family, const v1::Data& data) {
  const bool classifies = family.task == Task::kClassification;
  if (classifies == data.has_classification()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      family.name + (classifies ? " is a classifier; write `task: classification`"
                                : " is a language model, but the task is classification"));
}

// A variant whose keys have been read, and whose size may be left to solve.
class BuiltIn {
 public:
  BuiltIn(const v1::Architecture& entry, const Family& family)
      : entry_(&entry), family_(&family), path_{"architectures", entry.name()} {}

  absl::Status Read(Variant variant, const v1::Data& data) {
    const auto solve = variant.options.extract("solve");
    const auto& pools = family_->sizing.pools;
    const auto share = variant.options.extract(pools ? pools->share_key : "solve");
    for (const auto& [name, value] : variant.options) {
      const OptionSpec* option = family_->FindOption(name);
      if (option == nullptr) return SpecError(path_ / name, UnknownOption(*family_, name));
      ASSIGN_OR_RETURN(given_[name], Located(path_ / name, ReadOption(*option, value)));
    }
    RETURN_IF_ERROR(ReadEmbedding(data));
    if (!variant.parameters && !variant.bytes) {
      if (!solve && !share) return absl::OkStatus();
      return SpecError(path_ / (solve ? solve : share).key(), "this key needs `parameters`");
    }
    size_key_ = variant.bytes ? kBytesAxis : kParametersAxis;
    SizeTarget target{.count = variant.bytes.value_or(variant.parameters.value_or(0)),
                      .is_bytes = variant.bytes.has_value()};
    ASSIGN_OR_RETURN(target.option,
                     ReadSolve(solve ? solve.mapped() : TextValue(family_->sizing.option)));
    if (pools && share) {
      ASSIGN_OR_RETURN(target.share, Located(path_ / share.key(),
                                             ReadShare(share.mapped(), *pools, target.option)));
    }
    target_ = std::move(target);
    return absl::OkStatus();
  }

  absl::StatusOr<Blueprint> operator()(const DataShape& data) const {
    ASSIGN_OR_RETURN(const SolvedSize size, Size(data));
    const Manifest manifest = family_->manifest(size.options, data);
    Blueprint blueprint;
    v1::Cell& cell = blueprint.cell;
    cell.set_parameters(manifest.ParameterCount());
    cell.set_full_precision_parameters(manifest.FullPrecisionCount());
    cell.set_embedding_parameters(manifest.EmbeddingCount());
    cell.set_frozen_parameters(manifest.FrozenCount());
    cell.set_packed_bytes(manifest.PackedBytes(data.packing));
    cell.set_flops_per_token(manifest.FlopsPerToken());
    cell.set_state_bytes(manifest.StateBytes(data.packing));
    cell.mutable_solved()->Assign(size.moved.begin(), size.moved.end());
    blueprint.config["family"] = family_->name;
    for (const auto& [name, value] : size.options) {
      blueprint.config["options"][name] =
          std::visit([](const auto& held) { return nlohmann::json(held); }, value);
    }
    if (entry_->has_frozen_embedding()) {
      blueprint.config["data"]["embedding"]["sha256"] = entry_->frozen_embedding().blob().sha256();
    }
    return blueprint;
  }

 private:
  absl::Status ReadEmbedding(const v1::Data& data) {
    const SpecPath path = path_ / "embedding";
    const auto choice = given_.find("embedding");
    const bool is_frozen = choice != given_.end() && choice->second == OptionValue("frozen");
    if (is_frozen != entry_->has_frozen_embedding()) {
      return SpecError(path, "a frozen embedding is written as `embedding: {frozen: FILE}`");
    }
    if (!is_frozen) return absl::OkStatus();
    const v1::FrozenEmbedding& embedding = entry_->frozen_embedding();
    RETURN_IF_ERROR(CheckBlob(embedding.blob(), path));
    if (embedding.vocabulary() != data.vocabulary()) {
      return SpecError(path, absl::StrCat("it has ", Plural(embedding.vocabulary(), "row"),
                                          ", but the tokenizer ", data.tokenizer(), " has ",
                                          Plural(data.vocabulary(), "token")));
    }
    const int64_t row_bytes = embedding.blob().size_bytes() / embedding.vocabulary();
    if (embedding.blob().size_bytes() % (4 * embedding.vocabulary()) != 0 ||
        row_bytes / 4 != embedding.width()) {
      return SpecError(path, "its size does not match its shape");
    }
    if (given_.try_emplace("width", embedding.width()).first->second ==
        OptionValue(embedding.width())) {
      return absl::OkStatus();
    }
    return SpecError(path_ / "width",
                     absl::StrCat("it must be the frozen embedding's, ", embedding.width()));
  }

  absl::StatusOr<std::string> ReadSolve(const Value& value) const {
    std::vector<std::string> sizes;
    for (const OptionSpec& option : family_->options) {
      if (option.type == OptionType::kInteger) sizes.push_back(option.name);
    }
    ASSIGN_OR_RETURN(std::string name,
                     Located(path_ / "solve", ReadChoice(value, "size option", sizes)));
    if (!given_.contains(name)) return name;
    if (name == "width" && entry_->has_frozen_embedding()) {
      return SpecError(path_ / size_key_,
                       "the frozen embedding sets the width; write `solve: ffn`");
    }
    return SpecError(
        path_ / name,
        absl::StrCat("`", size_key_, "` solves for ", name,
                     ", which is already set; leave it out, or name another with `solve`"));
  }

  absl::StatusOr<double> ReadShare(const Value& value, const Sizing::Pools& pools,
                                   const std::string& solved) const {
    ASSIGN_OR_RETURN(const double share, ReadReal(value));
    if (share <= 0 || share > 1) {
      return absl::InvalidArgumentError("out of range; it must be above 0, up to 1");
    }
    if (given_.contains(pools.second_option) || solved == pools.second_option) {
      return absl::InvalidArgumentError(
          absl::StrCat("it decides ", pools.second_option, ", so that cannot be given or solved"));
    }
    return share;
  }

  absl::StatusOr<SolvedSize> Size(const DataShape& data) const {
    if (target_) return Located(path_ / size_key_, SolveSize(*family_, given_, data, *target_));
    auto options = ResolveOptions(*family_, given_);
    if (const auto* error = std::get_if<OptionError>(&options)) {
      return SpecError(path_ / error->option, error->cause);
    }
    return SolvedSize{std::get<Options>(std::move(options))};
  }

  const v1::Architecture* entry_;
  const Family* family_;
  SpecPath path_;
  Options given_;
  std::string size_key_;
  std::optional<SizeTarget> target_;
};

}  // namespace

absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveBuiltIn(const v1::Architecture& entry,
                                                                 const v1::SweepSpec& spec,
                                                                 std::vector<std::string>& notes) {
  const v1::Data& data = spec.data();
  const SpecPath path{"architectures", entry.name()};
  if (entry.family().empty()) return SpecError(path, "give it a 'family' or a 'command'");
  if (!entry.files().empty()) return SpecError(path / "files", "only a command takes files");
  ASSIGN_OR_RETURN(const std::string name,
                   Located(path / "family", ReadChoice(TextValue(entry.family()), "family",
                                                       NamesOf(AllFamilies()))));
  const Family& family = *FindFamily(name);
  if (const absl::Status suits = CheckTask(family, data); !suits.ok()) {
    return SpecError(path / "family", suits.message());
  }
  for (const v1::Range& range : RangesOf(spec, entry)) {
    RETURN_IF_ERROR(CheckTunedOption(family, range, PathOfRange(entry, range.name())));
  }
  const auto is_list = [&](const std::string& key) {
    const OptionSpec* option = family.FindOption(key);
    return option != nullptr && option->type == OptionType::kChoiceList;
  };
  ASSIGN_OR_RETURN(const std::vector<Variant> variants, ExpandLists(entry, is_list, notes));
  std::vector<ResolvedArchitecture> architectures;
  for (const Variant& variant : variants) {
    for (const v1::Data* each : DataSetsOf(spec)) {
      RETURN_IF_ERROR(BuiltIn(entry, family).Read(variant, *each));
    }
    const auto draw = [&entry, &family, &data, variant](
                          const DataShape& shape,
                          const std::map<std::string, Value>& tuned) -> absl::StatusOr<Blueprint> {
      Variant whole = variant;
      whole.options.insert(tuned.begin(), tuned.end());
      BuiltIn model(entry, family);
      RETURN_IF_ERROR(model.Read(std::move(whole), data));
      return model(shape);
    };
    architectures.push_back({.source = &entry,
                             .name = variant.name,
                             .family = family.name,
                             .parameters = variant.parameters,
                             .bytes = variant.bytes,
                             .draw = draw});
  }
  return architectures;
}

}  // namespace fairsweep
