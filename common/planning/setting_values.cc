#include "common/planning/setting_values.h"

#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

absl::Status OutOfRange(std::string_view value, std::string_view range) {
  return absl::InvalidArgumentError(absl::StrCat(value, " is out of range; it must be ", range));
}

absl::StatusOr<SettingValue> ReadCount(const Value& value, int64_t max,
                                       std::string (*format)(int64_t)) {
  ASSIGN_OR_RETURN(const int64_t count, ReadInteger(value));
  if (count < 1 || count > max) {
    return OutOfRange(format(count), absl::StrCat("from 1 to ", format(max)));
  }
  return SettingValue{format(count), count};
}

absl::StatusOr<SettingValue> ReadWithin(const Value& value, const Setting::Range& range) {
  ASSIGN_OR_RETURN(const double real, ReadReal(value));
  // "3m" is as likely to mean thousandths as millions.
  if (value.string_value().find_first_of("kKmMbB") != std::string::npos) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quote(value.string_value()),
                     ": K, M and B are for counts; write this in a form such as 3e-4"));
  }
  if (real < range.min || real > range.max || (range.without_min && real == range.min) ||
      (range.without_max && real == range.max)) {
    return OutOfRange(FormatReal(real), range.words);
  }
  SettingValue checked{FormatReal(real), real};
  if (int64_t whole = 0; absl::SimpleAtoi(*ReadText(value), &whole)) checked.as_written = whole;
  return checked;
}

// `number` is in lower case, and may end in the prefix of "TFLOPs".
absl::StatusOr<SettingValue> ReadFlops(std::string_view number) {
  constexpr std::string_view kPrefixes = "kmgtpe";
  number = absl::StripAsciiWhitespace(number);
  const size_t prefix = number.empty() ? std::string_view::npos : kPrefixes.find(number.back());
  if (prefix != std::string_view::npos) {
    number = absl::StripAsciiWhitespace(number.substr(0, number.size() - 1));
  }
  ASSIGN_OR_RETURN(double flops, ParseReal(number));
  if (prefix != std::string_view::npos) flops = std::round(flops * std::pow(1000, prefix + 1));
  if (flops < 1 || flops >= 1e30) return OutOfRange(FormatReal(flops), "from 1 to 1e30 FLOPs");
  const std::string text =
      absl::StrReplaceAll(absl::StrFormat("%.9g", flops), {{"e+0", "e"}, {"e+", "e"}});
  return SettingValue{text + " flops", {{"flops", *ParseReal(text)}}};
}

// The value is a number of tokens, {"epochs": N} or {"flops": N}.
absl::StatusOr<SettingValue> ReadBudget(const Value& value) {
  const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(value.string_value()));
  std::string_view number = text;
  if (text.ends_with("flop/s")) {
    return absl::InvalidArgumentError("that is a speed; write the FLOPs in all, as in 2 TFLOPs");
  }
  if (absl::ConsumeSuffix(&number, "flops") || absl::ConsumeSuffix(&number, "flop")) {
    return ReadFlops(number);
  }
  if (!absl::ConsumeSuffix(&number, "epochs") && !absl::ConsumeSuffix(&number, "epoch")) {
    return ReadCount(value, kMaxBudget, FormatCount);
  }
  ASSIGN_OR_RETURN(const SettingValue epochs,
                   ReadWithin(TextValue(number), {.without_min = true, .words = "above 0"}));
  return SettingValue{absl::StrCat(epochs.text, epochs.value == 1 ? " epoch" : " epochs"),
                      {{"epochs", epochs.ForCommand()}}};
}

absl::StatusOr<SettingValue> ReadPair(const Value& value, const Setting::Range& range) {
  std::vector<Value> items = Items(value);
  if (value.has_string_value()) {  // The canonical text, as `--where betas=0.9,0.95` gives it.
    items.clear();
    for (const auto part : absl::StrSplit(value.string_value(), ',')) {
      items.push_back(TextValue(part));
    }
  }
  if (items.size() != 2) {
    return absl::InvalidArgumentError("expected two numbers, as in [0.9, 0.95]");
  }
  ASSIGN_OR_RETURN(const SettingValue first, ReadWithin(items[0], range));
  ASSIGN_OR_RETURN(const SettingValue second, ReadWithin(items[1], range));
  return SettingValue{.text = absl::StrCat(first.text, ",", second.text),
                      .value = {first.value, second.value},
                      .as_written = {first.ForCommand(), second.ForCommand()}};
}

// The value is the percentage of steps trained in full precision.
absl::StatusOr<SettingValue> ReadSchedule(const Value& value) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(text), "scratch")) {
    return SettingValue{"scratch", 0.0};
  }
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('/', 1));
  const double first = ParseReal(parts.first).value_or(0);
  const double second = ParseReal(parts.second).value_or(0);
  if (first <= 0 || second <= 0 || first >= 100 || std::abs(first + second - 100) > 1e-9) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quote(text), " is neither 'scratch' nor a split such as 90/10, whose parts add up to 100"));
  }
  return SettingValue{absl::StrCat(FormatReal(first), "/", FormatReal(second)), first};
}

// The number or truth value that `text` is in JSON, or a discarded value.
nlohmann::json Typed(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  // Nothing else is parsed, so that nothing nests.
  const bool may_be =
      lower.find_first_of("-0123456789") == 0 || lower == "true" || lower == "false";
  return nlohmann::json::parse(may_be ? lower : "", nullptr, /*allow_exceptions=*/false);
}

}  // namespace

absl::StatusOr<SettingValue> ReadSetting(const Setting& setting, const Value& value) {
  switch (setting.kind) {
    case Setting::Kind::kCount:
      return ReadCount(value, static_cast<int64_t>(setting.range.max),
                       [](int64_t count) { return absl::StrCat(count); });
    case Setting::Kind::kReal:
      return ReadWithin(value, setting.range);
    case Setting::Kind::kPair:
      return ReadPair(value, setting.range);
    case Setting::Kind::kBudget:
      return ReadBudget(value);
    case Setting::Kind::kSchedule:
      return ReadSchedule(value);
    case Setting::Kind::kChoice:
      break;
  }
  // "unknown curve", for lr_curve.
  const std::string noun = setting.name.substr(setting.name.rfind('_') + 1);
  ASSIGN_OR_RETURN(const std::string choice, ReadChoice(value, noun, setting.choices));
  return SettingValue{choice, choice};
}

std::optional<SettingValue> DefaultOf(const Setting& setting, bool classifies) {
  const auto format = [&](std::string* out, double number) {
    out->append(setting.choices.empty() ? FormatReal(number)
                                        : setting.choices[static_cast<size_t>(number)]);
  };
  std::string text(classifies ? setting.default_for_classifiers : "");
  if (text.empty()) text = setting.default_text;
  if (text.empty()) text = absl::StrJoin(setting.Get({}), ",", format);
  if (text.empty()) return std::nullopt;
  SettingValue value = *ReadSetting(setting, TextValue(text));
  value.as_written = nullptr;
  return value;
}

std::vector<Value> Alternatives(std::string_view key, std::vector<Value> items) {
  const Setting* setting = FindSetting(key);
  const bool is_pair = setting != nullptr && setting->kind == Setting::Kind::kPair;
  const bool bare_pair = is_pair && !items.empty() && !items.front().has_list_value() &&
                         !absl::StrContains(items.front().string_value(), ',');
  if (!bare_pair) return items;
  Value pair;
  pair.mutable_list_value()->mutable_values()->Add(items.begin(), items.end());
  return {pair};
}

absl::StatusOr<std::string> ReadFreeName(const std::string& name) {
  if (name == "seed" || name == "seeds") {
    return absl::InvalidArgumentError("write 'seeds' at the top level");
  }
  if (name == "device") {
    return absl::InvalidArgumentError(
        "{device} is always the worker's; write 'device' at the top level, or rename this key");
  }
  if (name == "architecture" || name == "family" || name == "parameters") {
    return absl::InvalidArgumentError("this key belongs under architectures");
  }
  return ReadLabel(name);
}

absl::StatusOr<SettingValue> ReadFreeValue(const Value& value) {
  if (value.has_list_value()) {
    SettingValue list{.value = nlohmann::json::array(), .is_free = true};
    for (const Value& item : value.list_value().values()) {
      ASSIGN_OR_RETURN(SettingValue checked, ReadFreeValue(item));
      absl::StrAppend(&list.text, list.value.empty() ? "" : ",", checked.text);
      list.value.push_back(std::move(checked.value));
    }
    list.text = absl::StrCat("[", list.text, "]");
    return list;
  }
  if (value.has_null_value()) return SettingValue{"null", nullptr, /*is_free=*/true};
  ASSIGN_OR_RETURN(const std::string text, ReadText(value));
  if (text.empty()) return SettingValue{"''", "", /*is_free=*/true};
  const nlohmann::json typed = Typed(text);
  if (typed.is_discarded() || value.has_struct_value()) {
    return SettingValue{text, text, /*is_free=*/true};
  }
  return SettingValue{typed.is_number_float() ? FormatReal(typed.get<double>()) : typed.dump(),
                      typed, /*is_free=*/true};
}

Value LiteralValue(const std::string& text) {
  if (Typed(text).is_discarded()) return TextValue(text);
  Value value;
  (*value.mutable_struct_value()->mutable_fields())["text"] = TextValue(text);
  return value;
}

}  // namespace fairsweep
