#include "worker/trainer/system/process.h"

#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace fairsweep::trainer {
namespace {

// Any thread may take the signal.
std::atomic<int> received = 0;
static_assert(decltype(received)::is_always_lock_free, "a signal handler sets it");

}  // namespace

void RetainFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc documents.
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void VolunteerForOutOfMemoryKill() {
  // The maximum, which needs no privilege. Of several trainers the largest still goes first.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

void SurviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

void ExitWhenOrphaned() {
  // PR_SET_PDEATHSIG will not do: it fires when the thread that spawned us ends, not the process.
  std::thread([parent = getppid()] {
    // Asking for no events still reports errors and hang-ups. The parent is watched as well because
    // another process may have inherited the pipe's other end.
    constexpr int kIntervalMilliseconds = 200;
    pollfd output{.fd = STDOUT_FILENO, .events = 0};
    while (getppid() == parent && poll(&output, 1, kIntervalMilliseconds) <= 0) {
    }
    std::_Exit(EXIT_FAILURE);
  }).detach();
}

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
