#pragma once

#include <vector>

namespace fairsweep::trainer {

// Settings for the whole process, which only main() should make.

// Has malloc keep freed memory. By default it hands activations back to the kernel after every
// micro-batch, and takes a page fault on each page when the next one begins.
void RetainFreedMemory();

// Makes this process the kernel's first choice when memory runs out, ahead of the worker.
void VolunteerForOutOfMemoryKill();

// Has a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
void SurviveFileSizeLimit();

// Starts a thread that ends the process, even in mid-step, once its parent is gone or nothing reads
// its standard output. The end of standard input is no such sign: runs may still be waiting.
void ExitWhenOrphaned();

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
