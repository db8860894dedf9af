#include <unistd.h>

#include <CLI/CLI.hpp>
#include <array>
#include <climits>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/process/environment.h"
#include "common/rpc/token.h"
#include "common/service/lifecycle.h"
#include "common/service/metrics_endpoint.h"
#include "worker/daemon/cores.h"
#include "worker/daemon/devices.h"
#include "worker/daemon/worker.h"

namespace fairsweep {
namespace {

constexpr const char* kProgram = "fairsweep-worker";
constexpr int kMaxSlotsPerDevice = 1024;

std::string HostName() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

struct Flags {
  std::string server;
  std::string tls_ca;
  bool insecure = false;
  std::string token_file;
  std::string device = "auto";
  std::optional<int> slots;
  std::string name = HostName();
  std::string cache;
  std::string trainer = ProgramFolder() / "fairsweep-trainer";
  std::string checkpoint_every = "5m";
  std::string grace = "25s";
  std::string metrics_listen;
  std::string ready_file;
};

void DefineFlags(CLI::App& app, Flags& flags) {
  const auto add = [&](const char* name, const char* type, auto& value, const char* help) {
    return app.add_option(name, value, help)->option_text(type);
  };
  add("--server", "HOST:PORT,...", flags.server,
      "The server, or several of one database (default: FAIRSWEEP_SERVER)")
      ->envname("FAIRSWEEP_SERVER")
      ->required();
  add("--tls-ca", "FILE", flags.tls_ca,
      "Certificates to trust in place of the system's (default: FAIRSWEEP_TLS_CA)")
      ->envname("FAIRSWEEP_TLS_CA");
  app.add_flag("--insecure", flags.insecure, "Do without TLS off loopback too");
  add("--token-file", "PATH", flags.token_file, "Holds the token (default: FAIRSWEEP_TOKEN does)");
  add("--device", "DEVICE", flags.device,
      "auto, cpu, cuda or cuda:N (default: auto, which is every GPU, or with none the CPU)");
  add("--slots", "N", flags.slots,
      "Runs at once on each device (default: 1 on a GPU, and on the CPU one for each core)")
      ->check(CLI::Range(1, kMaxSlotsPerDevice));
  add("--name", "NAME", flags.name, "Shown by `fairsweep workers` (default: the host's name)");
  add("--cache", "DIR", flags.cache,
      "Where data, checkpoints and unsent results are kept (default: in the XDG cache folder)");
  add("--trainer", "PATH", flags.trainer, "The trainer (default: fairsweep-trainer, beside this)");
  add("--checkpoint-every", "DURATION", flags.checkpoint_every,
      "Training time between checkpoints; 0s is every step (default: 5m)");
  add("--grace", "DURATION", flags.grace,
      "How long a run that is handed back has to save a checkpoint (default: 25s)");
  add("--metrics-listen", "HOST:PORT", flags.metrics_listen, "Serve /metrics; port 0 picks one");
  add("--ready-file", "PATH", flags.ready_file, "Written once the session is open");
  app.set_version_flag("--version", std::string(kProgram) + " " + std::string(Version()));
  app.footer("Example:\n  fairsweep-worker --server head:7466 --token-file ~/token --slots 4");
}

absl::StatusOr<absl::Duration> ParseDurationFlag(std::string_view flag, std::string_view text) {
  absl::Duration duration;
  if (!absl::ParseDuration(text, &duration) || duration < absl::ZeroDuration() ||
      duration > absl::Hours(1000)) {
    return absl::InvalidArgumentError(absl::StrCat(
        flag, " must be a duration from 0s to 1000h, such as 30s or 5m, not ", Quote(text)));
  }
  return duration;
}

absl::StatusOr<WorkerConfig> Configure(const Flags& flags) {
  if (flags.name.empty() || !IsPrintable(flags.name)) {
    return absl::InvalidArgumentError("--name must be printable text, not " + Quote(flags.name));
  }
  WorkerConfig config = {.name = flags.name, .trainer = flags.trainer, .cache = flags.cache};
  ASSIGN_OR_RETURN(config.checkpoint_every,
                   ParseDurationFlag("--checkpoint-every", flags.checkpoint_every));
  ASSIGN_OR_RETURN(config.grace, ParseDurationFlag("--grace", flags.grace));
  if (config.cache.empty()) {
    ASSIGN_OR_RETURN(config.cache, XdgFolder("XDG_CACHE_HOME", ".cache"));
    config.cache /= "data";
  }
  config.cache = std::filesystem::absolute(config.cache);
  // Better to stop now than to claim runs and fail each of them.
  std::error_code error;
  std::filesystem::create_directories(config.cache, error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot create " + config.cache.string());
  ASSIGN_OR_RETURN(const TrainerDescription trainer, DescribeTrainer(config.trainer));
  config.numerics_version = trainer.numerics_version;
  ASSIGN_OR_RETURN(config.slots,
                   PlanSlots(trainer.devices, flags.device, flags.slots, UsableCores()));
  return config;
}

// The thread never ends, since it is the one that a second signal is delivered to.
std::stop_token StopOnSignal() {
  std::stop_source source;
  std::thread([source]() mutable {
    WaitForStopSignal();
    source.request_stop();
    while (true) pause();
  }).detach();
  return source.get_token();
}

absl::Status Serve(const Flags& flags) {
  InitService();
  const std::stop_token stop = StopOnSignal();
  ASSIGN_OR_RETURN(const std::string token, LoadToken(flags.token_file));
  const ServerOptions server = {.addresses = flags.server,
                                .token = token,
                                .tls_ca = flags.tls_ca,
                                .insecure = flags.insecure};
  ASSIGN_OR_RETURN(const Connection connection, Connection::Open(server));
  ASSIGN_OR_RETURN(const WorkerConfig config, Configure(flags));
  WorkerMetrics metrics(config.slots.size());
  ASSIGN_OR_RETURN(const MetricsEndpoint endpoint,
                   MetricsEndpoint::Start(flags.metrics_listen, metrics.registry()));
  const auto announce = [&] { return WriteReadyFile(flags.ready_file, "", endpoint.url()); };
  return RunWorker(connection, config, metrics, announce, stop);
}

}  // namespace
}  // namespace fairsweep

int main(int argc, char** argv) {
  CLI::App app("Trains a fairsweep server's runs on this machine.", fairsweep::kProgram);
  fairsweep::Flags flags;
  fairsweep::DefineFlags(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return fairsweep::ExitCode(fairsweep::kProgram, fairsweep::Serve(flags));
}
