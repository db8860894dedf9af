#pragma once

#include <stop_token>

namespace fairsweep {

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
