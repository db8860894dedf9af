#include "worker/trainer/protocol/fields.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {
namespace {

std::string Join(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() ? "" : ", ").append(word);
  return text;
}

}  // namespace

nlohmann::json ParseJson(std::string_view text, const std::string& subject) {
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string what = error.what();  // "[json.exception.KIND.ID] CAUSE"
    throw BadInput(subject + " is not valid JSON:" + what.substr(what.find(']') + 1));
  }
}

std::vector<std::string> Field::Keys() const {
  if (!value_->is_object()) Refuse("an object");
  std::vector<std::string> keys;
  for (const auto& item : value_->items()) keys.push_back(item.key());
  return keys;
}

void Field::AllowOnly(const std::vector<std::string>& keys) const {
  for (const std::string& key : Keys()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      throw BadInput("unknown key " + PathOf(key) + "; the keys are " + Join(keys));
    }
  }
}

std::optional<Field> Field::Find(const std::string& key) const {
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return Field(*found, PathOf(key));
}

Field Field::Require(const std::string& key) const {
  if (std::optional<Field> field = Find(key)) return *field;
  throw BadInput(PathOf(key) + " is missing");
}

std::vector<Field> Field::Elements() const {
  if (!value_->is_array()) Refuse("a list");
  std::vector<Field> elements;
  for (const nlohmann::json& element : *value_) {
    elements.emplace_back(element, path_ + "[" + std::to_string(elements.size()) + "]");
  }
  return elements;
}

int64_t Field::Integer(int64_t min, int64_t max) const {
  const bool fits = value_->is_number_unsigned() ? std::in_range<int64_t>(value_->get<uint64_t>())
                                                 : value_->is_number_integer();
  if (!fits || value_->get<int64_t>() < min || value_->get<int64_t>() > max) {
    Refuse("a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return value_->get<int64_t>();
}

double Field::Real(double min, double max) const {
  if (!value_->is_number() || value_->get<double>() < min || value_->get<double>() > max) {
    Refuse("a number from " + FormatReal(min) +
           (std::isinf(max) ? " up" : " to " + FormatReal(max)));
  }
  return value_->get<double>();
}

std::string Field::Text() const {
  if (!value_->is_string()) Refuse("text");
  return value_->get<std::string>();
}

size_t Field::Choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, Text());
  if (found == choices.end()) Refuse("one of " + Join(choices));
  return found - choices.begin();
}

void Field::Refuse(const std::string& expected) const {
  // A nested value may be too long to read, and too deep to print.
  const std::string actual =
      value_->is_structured() ? std::string("this ") + value_->type_name() : value_->dump();
  throw BadInput((path_.empty() ? "a run" : path_) + " must be " + expected + ", not " + actual);
}

std::string Field::PathOf(const std::string& key) const {
  return path_.empty() ? key : path_ + "." + key;
}

}  // namespace fairsweep::trainer
