#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/values.h"

namespace fairsweep {

inline constexpr int64_t kMaxBudget = 1'000'000'000'000'000;

// One checked value of a setting.
struct SettingValue {
  // Canonical: every spelling of the value has this text, which is what a cell's axes hold.
  std::string text;
  nlohmann::json value;
  // It is for a command to interpret.
  bool is_free = false;
  // What a command gets, if not `value`: a whole number that was written as one is an integer.
  nlohmann::json as_written;

  const nlohmann::json& ForCommand() const { return as_written.is_null() ? value : as_written; }
};

// A key of `recipe` or `grid`.
struct Setting {
  std::string name;
  std::function<absl::StatusOr<SettingValue>(const Value&)> read;
  // What `read` is given when the spec has no such key. Unset if the setting has no fixed default.
  Value fallback;
  // Whether one value is itself a list of two.
  bool is_pair = false;

  // The values in a grid's or a selector's list: [0.9, 0.95] is one value of `betas`, not two.
  std::vector<Value> Alternatives(std::vector<Value> items) const;
};

std::span<const Setting> AllSettings();

// Null if there is no setting of that name.
const Setting* FindSetting(std::string_view name);

// A key and a value that only a command gives meaning to. Text that JSON would read as a number or
// a truth value becomes one, unless it is a LiteralValue, and a list stays a list.
absl::StatusOr<std::string> ReadFreeName(const std::string& name);
absl::StatusOr<SettingValue> ReadFreeValue(const Value& value);

// Text that stays text as a free value: {"text": "1.10"} where it would read as something else.
Value LiteralValue(const std::string& text);

}  // namespace fairsweep
