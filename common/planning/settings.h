#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/values.h"

namespace fairsweep {

// One checked value of a setting.
struct SettingValue {
  // Canonical: every spelling of the value has this text, which is what a cell's axes hold.
  std::string text;
  nlohmann::json value;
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

}  // namespace fairsweep
