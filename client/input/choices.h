#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "fairsweep/v1/run.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"
#include "fairsweep/v1/token_service.pb.h"

namespace fairsweep {

// The words that users write for the API's enums, in any letter case and with '_' or '-'.
// An error is InvalidArgument, and names the nearest word.

absl::StatusOr<v1::Goal> ParseGoal(std::string_view word);
absl::StatusOr<v1::ResultPoint> ParseResultPoint(std::string_view word);
absl::StatusOr<v1::Rule> ParseRule(std::string_view word);
absl::StatusOr<v1::Correction> ParseCorrection(std::string_view word);
absl::StatusOr<v1::RunState> ParseRunState(std::string_view word);
absl::StatusOr<v1::Role> ParseRole(std::string_view word);

}  // namespace fairsweep
