#include "worker/daemon/exits.h"

#include <csignal>

#include "common/process/wait.h"

namespace fairsweep {

bool EndedByStopSignal(const ExitStatus& exit) {
  return exit.code == 128 + SIGTERM || exit.code == 128 + SIGINT;
}

bool IsPartOfStop(bool met_stop_signal, const std::stop_token& stop) {
  if (met_stop_signal) SleepFor(kStopSignalLag, stop);
  return stop.stop_requested();
}

std::string DescribeExit(const ExitStatus& exit) {
  if (exit.signal != SIGKILL) return exit.Describe();
  return exit.Describe() + ", which often means that the machine ran out of memory";
}

}  // namespace fairsweep
