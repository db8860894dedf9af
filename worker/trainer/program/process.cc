#include "worker/trainer/program/process.h"

#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace fairsweep::trainer {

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

}  // namespace fairsweep::trainer
