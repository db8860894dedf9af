#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/scripts/metric_pattern.h"
#include "worker/daemon/output/mapping_scanner.h"

namespace fairsweep {

// Reads lines by a sweep's `read_metrics`. Not thread-safe.
class ProseScanner {
 public:
  // `patterns` maps metrics' names to patterns.
  static absl::StatusOr<ProseScanner> Of(const nlohmann::json& patterns);

  // The metrics in a line, if it has any, with the step that was last printed.
  std::optional<PrintedMapping> Scan(std::string_view line);

 private:
  std::map<std::string, MetricPattern> patterns_;
  std::map<std::string, PrintedMember> steps_;
};

}  // namespace fairsweep
