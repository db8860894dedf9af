#pragma once

#include <string>
#include <utility>

#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

inline v1::AttemptEnding MakeEnding(v1::AttemptState state, std::string cause = "") {
  v1::AttemptEnding ending;
  ending.set_state(state);
  ending.set_error(std::move(cause));
  return ending;
}

inline v1::AttemptEnding Failure(std::string cause) {
  return MakeEnding(v1::ATTEMPT_STATE_FAILED, std::move(cause));
}

}  // namespace fairsweep
