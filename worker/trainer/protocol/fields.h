// Strict reading of JSON, with errors that name the key at fault. Everything throws BadInput.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fairsweep::trainer {

// `subject` names the text in the error.
nlohmann::json ParseJson(std::string_view text, const std::string& subject);

// A value and the way to it, such as "recipe.betas[1]". The document must outlive it.
class Field {
 public:
  explicit Field(const nlohmann::json& value, std::string path = "")
      : value_(&value), path_(std::move(path)) {}

  const nlohmann::json& json() const { return *value_; }

  // Objects.
  std::vector<std::string> Keys() const;
  void AllowOnly(const std::vector<std::string>& keys) const;
  std::optional<Field> Find(const std::string& key) const;
  Field Require(const std::string& key) const;

  std::vector<Field> Elements() const;

  // Ranges include both ends.
  int64_t Integer(int64_t min, int64_t max) const;
  double Real(double min, double max) const;
  std::string Text() const;
  // Returns the text's index in `choices`.
  size_t Choice(const std::vector<std::string>& choices) const;

  // Throws "PATH must be EXPECTED, not VALUE".
  [[noreturn]] void Refuse(const std::string& expected) const;

 private:
  std::string PathOf(const std::string& key) const;

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace fairsweep::trainer
