#pragma once

#include <gmock/gmock.h>

#include <string_view>

#include "absl/strings/str_join.h"
#include "common/planning/plan.h"
#include "common/planning/values.h"
#include "tests/support/must.h"

namespace fairsweep {

// `path` is the place in the sweep file, as in "grid.lr.1".
inline void ExpectRefused(const v1::SweepSpec& spec, std::string_view path,
                          std::string_view cause) {
  const absl::Status status = PlanSweep(spec).status();
  EXPECT_THAT(status, IsError(absl::StatusCode::kInvalidArgument, std::string(cause))) << path;
  EXPECT_EQ(absl::StrJoin(PathOf(status), "."), path) << cause;
}

}  // namespace fairsweep
