#pragma once

#include <vector>

namespace fairsweep::trainer {

// Lets a run put off SIGTERM and SIGINT until it has saved its work. Until Defer() they end the
// process at once, as usual. Only one may exist at a time.
class StopRequest {
 public:
  StopRequest() = default;
  // Ends the process by the signal that was put off, if any.
  ~StopRequest();

  StopRequest(const StopRequest&) = delete;
  StopRequest& operator=(const StopRequest&) = delete;

  // A signal that the process was started to ignore stays ignored.
  void Defer();
  bool pending() const;

 private:
  std::vector<int> deferred_;
};

}  // namespace fairsweep::trainer
