#include "client/sweep_file/wandb_parameters.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/sweep_file/shapes.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"
#include "common/settings/settings.h"

namespace fairsweep {
namespace {

constexpr int64_t kMostListed = 100;

// W&B reads YAML 1.1.
std::optional<bool> TruthOf(const Node& node) {
  const std::string word = absl::AsciiStrToLower(node.text);
  if (node.is_quoted || !IsAmong(word, "true yes on false no off")) return std::nullopt;
  return IsAmong(word, "true yes on");
}

bool IsBareNumber(const Node& node) {
  double number = 0;
  return !node.is_quoted && absl::SimpleAtod(node.text, &number) && std::isfinite(number);
}

absl::StatusOr<std::string> ValueText(const Node& node, WandbParameter& parameter) {
  if (node.is(Node::Kind::kMapping)) {
    return ErrorAt(
        node.line,
        absl::StrCat(
            "parameters.", parameter.name,
            ": a mapping as a value has no equal here; make each of its keys a parameter"));
  }
  parameter.needs_python |= !node.is(Node::Kind::kScalar) || TruthOf(node);
  if (node.is(Node::Kind::kNull)) return "null";
  if (const std::optional<bool> truth = TruthOf(node)) return *truth ? "true" : "false";
  if (IsBareNumber(node)) return node.text;
  if (node.is(Node::Kind::kScalar)) return YamlText(node.text);
  std::vector<std::string> items;
  for (const Node& item : node.children) {
    ASSIGN_OR_RETURN(items.emplace_back(), ValueText(item, parameter));
  }
  return absl::StrCat("[", absl::StrJoin(items, ", "), "]");
}

absl::Status ReadListed(const Node& values, bool is_one, WandbParameter& parameter) {
  const std::span<const Node> items = is_one ? std::span(&values, 1) : ItemsOf(values);
  std::vector<std::string> texts;
  for (const Node& item : items) {
    ASSIGN_OR_RETURN(texts.emplace_back(), ValueText(item, parameter));
  }
  if (texts.empty()) {
    return ErrorAt(values.line, absl::StrCat("parameters.", parameter.name, " has no values"));
  }
  parameter.kind = texts.size() == 1 ? WandbParameter::Kind::kFixed : WandbParameter::Kind::kValues;
  parameter.text =
      texts.size() == 1 ? texts[0] : absl::StrCat("[", absl::StrJoin(texts, ", "), "]");
  parameter.is_boolean =
      std::ranges::all_of(items, [](const Node& item) { return TruthOf(item).has_value(); });
  parameter.has_boolean =
      std::ranges::any_of(items, [](const Node& item) { return TruthOf(item).has_value(); });
  parameter.is_text = std::ranges::all_of(items, [](const Node& item) {
    return item.is(Node::Kind::kScalar) && !TruthOf(item) && !IsBareNumber(item);
  });
  // A built-in setting has limits of its own, and does not take what this program might.
  const Setting* setting = FindSetting(parameter.key);
  if (setting != nullptr && std::ranges::any_of(items, [&](const Node& item) {
        return !ReadSetting(*setting, TextValue(item.text)).ok();
      })) {
    parameter.key += "_value";
  }
  return absl::OkStatus();
}

absl::StatusOr<double> FigureOf(const Node& node, const std::string& what, const char* key,
                                std::optional<double> otherwise = std::nullopt) {
  if (const Node* given = FindGiven(node, key)) {
    return ReadWith(ParseReal, *given, absl::StrCat(what, ".", key));
  }
  if (otherwise) return *otherwise;
  return ErrorAt(node.line, absl::StrCat(what, ": give `value`, `values`, or `min` and `max`"));
}

void ListSteps(double first, double last, double step, WandbParameter& parameter) {
  std::vector<std::string> values;
  for (int64_t i = std::llround(first / step); i <= std::llround(last / step); ++i) {
    values.push_back(absl::StrFormat("%.12g", static_cast<double>(i) * step));
  }
  parameter.kind = WandbParameter::Kind::kValues;
  parameter.text = absl::StrCat("[", absl::StrJoin(values, ", "), "]");
}

absl::Status ReadDistribution(const Node& node, bool is_grid, WandbParameter& parameter) {
  const std::string what = "parameters." + parameter.name;
  const auto is_whole = [&](const char* key) {
    int64_t whole = 0;
    return node.Find(key) != nullptr && absl::SimpleAtoi(node.Find(key)->text, &whole);
  };
  std::string name = is_whole("min") && is_whole("max") ? "int_uniform" : "uniform";
  if (const Node* given = FindGiven(node, "distribution")) name = given->text;
  std::string_view shape = name;
  const bool is_rounded = absl::ConsumePrefix(&shape, "q_") || absl::ConsumePrefix(&shape, "int_");
  const bool is_inverse = absl::ConsumePrefix(&shape, "inv_");
  const bool is_log = absl::ConsumePrefix(&shape, "log_");
  if (!IsAmong(shape, "uniform uniform_values normal")) {
    return ErrorAt(node.line, absl::StrCat(what, ": the distribution ", Quote(name),
                                           " has no equal here; give it `min` and `max` instead"));
  }
  double low = 0;
  double high = 0;
  if (shape == "normal") {
    ASSIGN_OR_RETURN(const double mean, FigureOf(node, what, "mu", 0));
    ASSIGN_OR_RETURN(const double deviation, FigureOf(node, what, "sigma", 1));
    low = mean - 2 * deviation;
    high = mean + 2 * deviation;
    parameter.comment =
        absl::StrCat("It was ", name, "; this is even, over two deviations each way.");
  } else {
    ASSIGN_OR_RETURN(low, FigureOf(node, what, "min"));
    ASSIGN_OR_RETURN(high, FigureOf(node, what, "max"));
  }
  if (is_log && shape != "uniform_values") {  // Its ends are logarithms.
    std::tie(low, high) = is_inverse ? std::pair(std::exp(-high), std::exp(-low))
                                     : std::pair(std::exp(low), std::exp(high));
  }
  ASSIGN_OR_RETURN(const double step, FigureOf(node, what, "q", 1));
  if (low > high || step <= 0 || !std::isfinite(high)) {
    return ErrorAt(node.line, what + ": its range is empty or endless");
  }
  if (const Setting* setting = FindSetting(parameter.key);
      setting != nullptr && !(ReadSetting(*setting, TextValue(FormatReal(low))).ok() &&
                              ReadSetting(*setting, TextValue(FormatReal(high))).ok())) {
    parameter.key += "_value";
  }
  const bool is_few = (high - low) / step < kMostListed;
  if (is_rounded && !is_log && is_few && (is_grid || step != 1)) {
    ListSteps(low, high, step, parameter);
    return absl::OkStatus();
  }
  const bool is_integer = is_rounded && step == std::floor(step);
  if (is_rounded && step != 1) {
    absl::StrAppend(&parameter.comment, "It is not rounded to multiples of ", step, ".");
  }
  const auto end = [&](double value) {
    return is_integer ? absl::StrCat(std::llround(value)) : absl::StrFormat("%.6g", value);
  };
  std::string_view kind = is_integer ? "int" : "uniform";
  if (is_log) kind = is_integer ? "log_int" : "log";
  parameter.kind = WandbParameter::Kind::kRange;
  parameter.text = absl::StrCat("{", kind, ": [", end(low), ", ", end(high), "]}");
  return absl::OkStatus();
}

absl::Status AddParameters(const Node& parameters, const std::string& prefix, bool is_grid,
                           std::vector<WandbParameter>& all) {
  RETURN_IF_ERROR(ExpectMapping(parameters, "parameters", "{lr: {values: [0.01, 0.1]}}"));
  for (const Node& node : parameters.children) {
    WandbParameter parameter = {.name = prefix + node.key, .key = prefix + node.key};
    RETURN_IF_ERROR(ExpectMapping(node, "parameters." + parameter.name, "{values: [1, 2]}"));
    if (const Node* nested = node.Find("parameters")) {
      RETURN_IF_ERROR(AddParameters(*nested, parameter.name + ".", is_grid, all));
      continue;
    }
    if (!ReadFreeName(parameter.key).ok() || IsAmong(parameter.key, "train valid test")) {
      parameter.key += "_value";
    }
    const Node* one = node.Find("value");
    if (const Node* values = one != nullptr ? one : node.Find("values")) {
      RETURN_IF_ERROR(ReadListed(*values, one != nullptr, parameter));
    } else {
      RETURN_IF_ERROR(ReadDistribution(node, is_grid, parameter));
    }
    if (node.Find("probabilities") != nullptr) {
      parameter.comment = "Its `probabilities` are dropped: all are as likely.";
    }
    all.push_back(std::move(parameter));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<WandbParameter>> ReadWandbParameters(const Node& parameters,
                                                                bool is_grid) {
  std::vector<WandbParameter> all;
  RETURN_IF_ERROR(AddParameters(parameters, "", is_grid, all));
  return all;
}

std::string YamlText(std::string_view text) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) || absl::StrContains("_./-", letter);
  };
  const bool is_bare = !text.empty() && absl::ascii_isalpha(text[0]) &&
                       std::ranges::all_of(text, is_plain) &&
                       !IsAmong(absl::AsciiStrToLower(text), "true false null");
  return is_bare ? std::string(text)
                 : nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false,
                                             nlohmann::json::error_handler_t::replace);
}

}  // namespace fairsweep
