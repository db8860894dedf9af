#include "worker/trainer/system/stop_request.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace fairsweep::trainer {
namespace {

// Any thread may take the signal.
std::atomic<int> received = 0;
static_assert(decltype(received)::is_always_lock_free, "a signal handler sets it");

}  // namespace

StopRequest::~StopRequest() {
  for (const int number : deferred_) std::signal(number, SIG_DFL);
  if (!pending()) return;
  std::raise(received);
  std::_Exit(128 + received);  // A container's first process outlives its own signal.
}

void StopRequest::Defer() {
  for (const int number : {SIGTERM, SIGINT}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_handler = [](int signal) { received = signal; };
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
    deferred_.push_back(number);
  }
}

bool StopRequest::pending() const { return !deferred_.empty() && received != 0; }

}  // namespace fairsweep::trainer
