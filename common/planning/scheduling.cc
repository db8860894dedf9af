#include "common/planning/scheduling.h"

#include <google/protobuf/util/time_util.h>

#include <array>
#include <string>

#include "common/base/status_macros.h"
#include "common/planning/spec_error.h"
#include "common/planning/values.h"

namespace fairsweep {

absl::StatusOr<v1::Scheduling> ResolveScheduling(v1::Scheduling scheduling) {
  if (scheduling.priority() < -1000 || scheduling.priority() > 1000) {
    return SpecError({"priority"}, "out of range; it must be from -1000 to 1000");
  }
  const std::array<std::string, 3> devices{"any", "cpu", "cuda"};
  if (scheduling.device().empty()) scheduling.set_device(devices[0]);
  ASSIGN_OR_RETURN(
      *scheduling.mutable_device(),
      Located({"device"}, ReadChoice(TextValue(scheduling.device()), "device", devices)));
  constexpr int64_t kYear = int64_t{365} * 24 * 3600;
  const google::protobuf::Duration& timeout = scheduling.timeout();
  if (scheduling.has_timeout() && (!google::protobuf::util::TimeUtil::IsDurationValid(timeout) ||
                                   timeout.seconds() < 1 || timeout.seconds() > kYear)) {
    return SpecError({"timeout"}, "out of range; it must be from a second to 365 days");
  }
  return scheduling;
}

}  // namespace fairsweep
