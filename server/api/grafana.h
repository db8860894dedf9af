#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace fairsweep {

// Links to the dashboards of deploy/grafana.
class Grafana {
 public:
  // `url` is where users' browsers find Grafana, or empty if there is none. Errors are
  // InvalidArgument.
  static absl::StatusOr<Grafana> At(std::string_view url);

  // Empty if there is no Grafana.
  std::string SweepUrl(std::string_view sweep_id) const;

 private:
  std::string root_;
};

}  // namespace fairsweep
