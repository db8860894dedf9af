#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/planning/comparison.h"
#include "common/planning/setting_values.h"
#include "common/planning/values.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// One key's value at a point, and where that comes from.
struct Coordinate : SettingValue {
  enum class Source : uint8_t { kAxis, kRecipe, kDefault };

  Source source = Source::kDefault;
};

// The keys that apply to one cell, with their values. Points share those.
using Point = std::map<std::string, std::shared_ptr<const Coordinate>>;

// A spec's `recipe` and `grid`, checked, with defaults filled in.
class Grid {
 public:
  // Errors are SpecErrors.
  static absl::StatusOr<Grid> Read(const v1::SweepSpec& spec, std::vector<std::string>& notes);

  // The product of the axes' lengths, which bounds Points().size() without expanding anything.
  double Volume() const;

  // Every distinct point, the last axis varying fastest. A key that is no setting applies to
  // commands only, and an axis does not multiply the points that it does not apply to.
  std::vector<Point> Points(bool for_command) const;

  // The point with these values, which the grid need not list, and with those of tuned keys.
  absl::StatusOr<Point> PointAt(const Axes& axes, bool for_command,
                                const std::map<std::string, Value>& tuned = {}) const;

  bool IsGiven(const std::string& name) const;

 private:
  struct Entry {
    std::string name;
    std::vector<std::shared_ptr<const Coordinate>> values;
  };

  absl::Status AddAxis(const v1::Axis& axis, std::vector<std::string>& notes);
  absl::Status AddShared(const std::string& name, const Value& value,
                         std::vector<std::string>& notes);
  absl::Status CheckKey(const SpecPath& path, std::vector<std::string>& notes) const;
  absl::StatusOr<std::shared_ptr<const Coordinate>> ReadAt(const std::string& name,
                                                           const Value& value,
                                                           Coordinate::Source source) const;
  bool Applies(const std::string& name, const Point& point, bool for_command) const;
  const Entry* Find(const std::string& name) const;

  bool has_command_ = false;
  bool has_built_in_ = false;
  bool has_data_sets_ = false;
  bool has_costs_ = false;
  std::vector<Entry> entries_;
};

}  // namespace fairsweep
