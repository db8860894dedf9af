#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/values.h"
#include "common/settings/settings.h"

namespace fairsweep {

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

absl::StatusOr<SettingValue> ReadSetting(const Setting& setting, const Value& value);

// Unset if the setting has none.
std::optional<SettingValue> DefaultOf(const Setting& setting, bool classifies = false);

// The values in a grid's or a selector's list: [0.9, 0.95] is one value of `betas`, not two.
std::vector<Value> Alternatives(std::string_view key, std::vector<Value> items);

// A key and a value that only a command gives meaning to. Text that JSON would read as a number or
// a truth value becomes one, unless it is a LiteralValue, and a list stays a list.
absl::StatusOr<std::string> ReadFreeName(const std::string& name);
absl::StatusOr<SettingValue> ReadFreeValue(const Value& value);

// Text that stays text as a free value: {"text": "1.10"} where it would read as something else.
Value LiteralValue(const std::string& text);

}  // namespace fairsweep
