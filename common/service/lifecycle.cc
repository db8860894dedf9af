#include "common/service/lifecycle.h"

#include <unistd.h>

#include <csignal>
#include <exception>
#include <iostream>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/rpc/connection.h"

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

absl::StatusOr<MetricsEndpoint> MetricsEndpoint::Start(
    const std::string& listen, std::shared_ptr<prometheus::Collectable> metrics) {
  MetricsEndpoint endpoint;
  if (listen.empty()) return endpoint;
  ASSIGN_OR_RETURN(const Address address, Address::Parse(listen));
  // Each connection holds a thread, and a silent one must not make a liveness probe fail.
  constexpr size_t kThreads = 4;
  try {
    endpoint.exposer_ = std::make_unique<prometheus::Exposer>(listen, kThreads);
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", listen, "; is the port in use?"));
  }
  endpoint.metrics_ = std::move(metrics);
  endpoint.exposer_->RegisterCollectable(endpoint.metrics_);
  endpoint.url_ = absl::StrCat("http://", address.host, ":",
                               endpoint.exposer_->GetListeningPorts().front(), "/metrics");
  return endpoint;
}

}  // namespace fairsweep
