#include "common/scripts/placeholders.h"

#include <algorithm>
#include <cstdint>
#include <format>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

// Such as "03d" and ".1e", but not the rest of {lr:0.1} or {lr:rate}, which are some program's own.
bool LooksLikeFormat(std::string_view format) {
  const size_t type = format.find_first_not_of("0123456789.,_+#<>^");
  if (type == std::string_view::npos) {
    return format.size() == 2 && format[0] == '0' && absl::ascii_isdigit(format[1]);
  }
  return type + 1 == format.size() && (absl::ascii_isalpha(format[type]) || format[type] == '%');
}

bool IsShape(std::string_view shape) {
  if (absl::ConsumePrefix(&shape, ":")) return LooksLikeFormat(shape);
  return shape == "!s" || shape == "!r" || (shape.starts_with('?') && shape.size() > 1);
}

// Such text is Python's code, as after -c, and the forms are then its own.
bool HasFormatStrings(std::string_view text) {
  for (size_t at = text.find('f'); at != std::string_view::npos; at = text.find('f', at + 1)) {
    const std::string_view rest = absl::StripPrefix(text.substr(at + 1), "\\");
    if ((rest.starts_with('"') || rest.starts_with('\'')) &&
        (at == 0 || absl::StrContains(" \t\n(=,+[", text[at - 1]))) {
      return true;
    }
  }
  return absl::StrContains(text, ".format(");
}

std::string PlainText(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string PythonText(const nlohmann::json& value) {
  if (value.is_null()) return "None";
  if (value.is_boolean()) return value == true ? "True" : "False";
  if (!value.is_array()) return value.dump();
  std::string items;
  for (const nlohmann::json& item : value) {
    absl::StrAppend(&items, items.empty() ? "" : ", ", PythonText(item));
  }
  return absl::StrCat("[", items, "]");
}

// Throws std::format_error. C++ took these forms from Python.
std::string Formatted(const nlohmann::json& value, const std::string& shape) {
  const std::string format = absl::StrCat("{", shape, "}");
  if (!value.is_number()) {
    const std::string text = PlainText(value);
    return std::vformat(format, std::make_format_args(text));
  }
  if (value.is_number_integer() && !absl::StrContains("eEfFgG", shape.back())) {
    const auto whole = value.get<int64_t>();
    return std::vformat(format, std::make_format_args(whole));
  }
  const auto real = value.get<double>();
  return std::vformat(format, std::make_format_args(real));
}

absl::StatusOr<std::string> TextFor(const Placeholder& placeholder, const nlohmann::json& value) {
  const std::string& shape = placeholder.shape;
  const auto refuse = [&](std::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat(placeholder.text, " ", cause));
  };
  if (shape.empty() || (shape == "!s" && value.is_string())) return PlainText(value);
  if (shape.starts_with('!')) return PythonText(value);
  if (shape.starts_with('?')) {
    if (!value.is_boolean()) return refuse("needs true or false, not " + value.dump());
    return value == true ? shape.substr(1) : "";
  }
  try {
    return Formatted(value, shape);
  } catch (const std::format_error&) {
    return refuse(
        absl::StrCat("cannot format ", value.dump(), "; write a form such as :03d or :.1e"));
  }
}

}  // namespace

std::vector<Placeholder> PlaceholdersIn(std::string_view text) {
  std::vector<Placeholder> found;
  const bool is_code = HasFormatStrings(text);
  for (size_t open = text.find('{'); open != std::string_view::npos;
       open = text.find('{', open + 1)) {
    const size_t close = text.find_first_of("{}", open + 1);
    if (close == std::string_view::npos || text[close] != '}') continue;
    Placeholder& placeholder = found.emplace_back(text.substr(open, close - open + 1));
    std::string_view key = text.substr(open + 1, close - open - 1);
    const bool is_plain = is_code || (open > 0 && text[open - 1] == '$');
    placeholder.spreads = !is_plain && absl::ConsumePrefix(&key, "*");
    const size_t mark = std::min(key.find_first_of(":!?"), key.size());
    if (!is_plain && IsShape(key.substr(mark))) {
      placeholder.shape = key.substr(mark);
      key = key.substr(0, mark);
    }
    placeholder.key = key;
  }
  return found;
}

absl::StatusOr<std::string> FillText(std::string_view text, const nlohmann::json& values) {
  std::string filled;
  size_t done = 0;
  for (const Placeholder& placeholder : PlaceholdersIn(text)) {
    if (!values.contains(placeholder.key)) continue;
    if (placeholder.spreads) {
      return absl::InvalidArgumentError(
          absl::StrCat(placeholder.text, " must be an argument of its own"));
    }
    ASSIGN_OR_RETURN(const std::string value, TextFor(placeholder, values[placeholder.key]));
    const auto start = static_cast<size_t>(placeholder.text.data() - text.data());
    absl::StrAppend(&filled, text.substr(done, start - done), value);
    done = start + placeholder.text.size();
  }
  return absl::StrCat(filled, text.substr(done));
}

absl::StatusOr<std::vector<std::string>> FillArgument(std::string_view argument,
                                                      const nlohmann::json& values) {
  const std::vector<Placeholder> found = PlaceholdersIn(argument);
  if (found.size() != 1 || found[0].text != argument || !values.contains(found[0].key)) {
    ASSIGN_OR_RETURN(std::string filled, FillText(argument, values));
    return std::vector{std::move(filled)};
  }
  const nlohmann::json& value = values[found[0].key];
  std::vector<std::string> words;
  for (const nlohmann::json& item :
       found[0].spreads&& value.is_array() ? value : nlohmann::json::array({value})) {
    ASSIGN_OR_RETURN(words.emplace_back(), TextFor(found[0], item));
  }
  std::erase(words, "");
  return words;
}

}  // namespace fairsweep
