#include "common/service/lifecycle.h"

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "common/base/files.h"

namespace fairsweep {
namespace {

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void InitService() {
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfo);
  std::signal(SIGPIPE, SIG_IGN);
  const sigset_t signals = StopSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void WaitForStopSignal() {
  sigset_t signals = StopSignals();
  int received = 0;
  sigwait(&signals, &received);
  sigdelset(&signals, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

absl::Status WriteReadyFile(const std::filesystem::path& path, std::string_view address,
                            std::string_view metrics_url, std::string_view socket) {
  if (path.empty()) return absl::OkStatus();
  nlohmann::json ready = {{"address", address}, {"metrics_url", metrics_url}};
  if (!socket.empty()) ready["socket"] = socket;
  return WriteFileAtomically(path, ready.dump() + "\n");
}

void RemoveReadyFile(const std::filesystem::path& path) { unlink(path.c_str()); }

int ExitCode(std::string_view program, const absl::Status& status) {
  if (status.ok()) return 0;
  std::cerr << program << ": " << status.message() << "\n";
  return absl::IsInvalidArgument(status) ? 2 : 1;
}

}  // namespace fairsweep
