#pragma once

#include <stop_token>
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

inline bool HasResult(const v1::AttemptEnding& ending) {
  return ending.state() == v1::ATTEMPT_STATE_SUCCEEDED ||
         ending.state() == v1::ATTEMPT_STATE_DIVERGED;
}

// How other threads cut an attempt short. Each request includes the milder ones, and is visible
// before they are. Thread-safe, and copies share their state.
class AttemptControl {
 public:
  // Checkpoint it and hand it back.
  void Release() { release_.request_stop(); }
  // Hand it back without waiting any longer for a checkpoint.
  void Hurry() {
    hurry_.request_stop();
    Release();
  }
  // Kill it and report nothing.
  void Cancel() {
    cancel_.request_stop();
    Hurry();
  }

  std::stop_token released() const { return release_.get_token(); }
  std::stop_token hurried() const { return hurry_.get_token(); }
  std::stop_token cancelled() const { return cancel_.get_token(); }

 private:
  std::stop_source release_;
  std::stop_source hurry_;
  std::stop_source cancel_;
};

}  // namespace fairsweep
