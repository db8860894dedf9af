#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/settings.h"
#include "common/planning/spec_error.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The settings that apply at one point of a grid. The values belong to the Grid.
using GridPoint = std::map<std::string, const SettingValue*>;

// A spec's `recipe` and `grid`, checked, with defaults filled in.
class Grid {
 public:
  // Errors are SpecErrors.
  static absl::StatusOr<Grid> Read(const v1::SweepSpec& spec, std::vector<std::string>& notes);

  // The product of the axes' lengths, which bounds Points().size() without expanding anything.
  double Volume() const;

  // Every distinct point, the last axis varying fastest. `schedule` applies to ternary points only,
  // `stage2_lr` to split schedules only, and a key that is no setting to commands only. An axis
  // does not multiply the points that it does not apply to.
  std::vector<GridPoint> Points(bool for_command) const;

  bool IsAxis(const std::string& name) const;
  bool IsGiven(const std::string& name) const;

  // Where the spec gives the setting, or would.
  SpecPath PlaceOf(const std::string& name) const;

 private:
  enum class Source : uint8_t { kGrid, kRecipe, kDefault };
  struct Entry {
    std::string name;
    Source source;
    std::vector<SettingValue> values;
  };

  absl::Status AddAxis(const v1::Axis& axis, std::vector<std::string>& notes);
  absl::Status AddShared(const std::string& name, const Value& value,
                         std::vector<std::string>& notes);
  absl::StatusOr<Setting> SettingAt(const SpecPath& path, std::vector<std::string>& notes) const;
  bool Applies(const Entry& entry, const GridPoint& point, bool for_command) const;
  const Entry* Find(const std::string& name) const;

  bool has_command_ = false;
  bool has_built_in_ = false;
  std::vector<Entry> entries_;
};

}  // namespace fairsweep
