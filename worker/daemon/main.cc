#include <unistd.h>

#include <CLI/CLI.hpp>
#include <array>
#include <climits>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/log/log.h"
#include "common/architectures/conventions.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/process/environment.h"
#include "common/rpc/secret_files.h"
#include "common/rpc/shared_folder.h"
#include "common/service/flags.h"
#include "common/service/lifecycle.h"
#include "worker/daemon/children/child.h"
#include "worker/daemon/children/keeper.h"
#include "worker/daemon/slots/devices.h"
#include "worker/daemon/slots/gpu_monitor.h"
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
  int64_t cache_limit = WorkerConfig().cache_limit;
  std::string trainer;
  std::string shared;
  bool allow_commands = false;
  std::string local_home;
  std::string checkpoint_every = "5m";
  std::string grace = "25s";
  std::optional<std::string> exit_when_idle;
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
  add("--cache-limit", "SIZE", flags.cache_limit,
      "How much data the cache keeps that no run is using (default: 10GiB)")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true));
  add("--trainer", "PATH", flags.trainer,
      "The trainer (default: fairsweep-trainer, beside this; with none it serves commands)");
  add("--shared", "DIR", flags.shared,
      "The folder for files over 1 GiB that clients and workers share (default: FAIRSWEEP_SHARED)");
  app.add_flag("--allow-commands", flags.allow_commands,
               "Run submitters' own programs, as this user and with no sandbox");
  // Hidden: it is for the local stack.
  add("--local-home", "DIR", flags.local_home, "")->group("");
  add("--checkpoint-every", "DURATION", flags.checkpoint_every,
      "Training time between checkpoints; 0s is every step (default: 5m)");
  add("--grace", "DURATION", flags.grace,
      "How long a run that is handed back has to save a checkpoint (default: 25s)");
  add("--exit-when-idle", "DURATION", flags.exit_when_idle,
      "Stop after this long with no run; 0s is as soon as the server has none (default: never)");
  add("--metrics-listen", "HOST:PORT", flags.metrics_listen, "Serve /metrics; port 0 picks one");
  add("--ready-file", "PATH", flags.ready_file, "Written once the session is open");
  app.set_version_flag("--version", std::string(kProgram) + " " + std::string(Version()));
  app.footer("Example:\n  fairsweep-worker --server head:7466 --token-file ~/token --slots 4");
}

absl::StatusOr<WorkerConfig> Configure(const Flags& flags) {
  if (flags.name.empty() || !IsPrintable(flags.name)) {
    return absl::InvalidArgumentError("--name must be printable text, not " + Quote(flags.name));
  }
  WorkerConfig config = {.name = flags.name,
                         .trainer = flags.trainer,
                         .cache = flags.cache,
                         .cache_limit = flags.cache_limit,
                         .home = {flags.local_home}};
  const auto parse = [](std::string_view flag, std::string_view text) {
    return ParseDurationFlag(flag, text, absl::ZeroDuration(), absl::Hours(1000));
  };
  ASSIGN_OR_RETURN(config.checkpoint_every, parse("--checkpoint-every", flags.checkpoint_every));
  ASSIGN_OR_RETURN(config.grace, parse("--grace", flags.grace));
  if (flags.exit_when_idle) {
    ASSIGN_OR_RETURN(config.idle_limit, parse("--exit-when-idle", *flags.exit_when_idle));
  }
  ASSIGN_OR_RETURN(config.shared, SharedFolder::Named(flags.shared));
  // The link, not its target, so that the keeper is this very program even after an upgrade.
  if (flags.allow_commands) config.commands = CommandConfig{"/proc/self/exe"};
  if (config.cache.empty()) {
    ASSIGN_OR_RETURN(config.cache, XdgFolder("XDG_CACHE_HOME", ".cache"));
    config.cache /= "data";
  }
  config.cache = std::filesystem::absolute(config.cache);
  // Better to stop now than to take runs and fail each of them.
  RETURN_IF_ERROR(CreateFolders(config.cache));
  TrainerDescription trainer = {.numerics_version = kNumericsVersion};
  if (config.trainer.empty()) config.trainer = ProgramFolder() / "fairsweep-trainer";
  if (std::error_code error;
      flags.trainer.empty() && flags.allow_commands && !exists(config.trainer, error)) {
    LOG(INFO) << "there is no " << config.trainer << ", so this worker serves only commands";
    config.trainer.clear();
    trainer.devices = DevicesForCommands();
  } else {
    ASSIGN_OR_RETURN(trainer, DescribeTrainer(config.trainer));
  }
  config.numerics_version = trainer.numerics_version;
  ASSIGN_OR_RETURN(config.slots,
                   PlanSlots(trainer.devices, flags.device, flags.slots, UsableCores()));
  return config;
}

// The thread never ends, since it is the one that a later SIGINT is delivered to.
std::stop_token StopOnSignal() {
  std::stop_source source;
  std::thread([source]() mutable {
    WaitForStopSignal();
    source.request_stop();
    while (true) pause();
  }).detach();
  return source.get_token();
}

GpuMonitor WatchGpus(const WorkerConfig& config) {
  absl::StatusOr<GpuMonitor> gpus = GpuMonitor::Open(config.slots);
  LOG_IF(WARNING, !gpus.ok()) << "/metrics will lack the GPUs: " << gpus.status().message();
  return std::move(gpus).value_or(GpuMonitor());
}

absl::Status Serve(const Flags& flags) {
  InitService();
  RemoveReadyFile(flags.ready_file);
  const std::stop_token stop = StopOnSignal();
  ASSIGN_OR_RETURN(const std::string token, LoadToken(flags.token_file));
  const ServerOptions server = {.addresses = flags.server,
                                .token = token,
                                .tls_ca = flags.tls_ca,
                                .insecure = flags.insecure};
  ASSIGN_OR_RETURN(const Connection connection, Connection::Open(server));
  const absl::StatusOr<WorkerConfig> config = Configure(flags);
  if (!config.ok()) {
    // A job's signal may have ended the trainer while it described itself.
    const bool is_stop = IsPartOfStop(absl::IsCancelled(config.status()), stop);
    return is_stop ? absl::OkStatus() : config.status();
  }
  const auto metrics = std::make_shared<WorkerMetrics>(
      config->slots.size(), flags.metrics_listen.empty() ? GpuMonitor() : WatchGpus(*config));
  ASSIGN_OR_RETURN(const MetricsEndpoint endpoint,
                   MetricsEndpoint::Start(flags.metrics_listen, metrics));
  const auto announce = [&] { return WriteReadyFile(flags.ready_file, "", endpoint.url()); };
  return RunWorker(connection, *config, *metrics, announce, stop);
}

}  // namespace
}  // namespace fairsweep

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == fairsweep::kKeeperFlag) {
    return fairsweep::ExitCode(fairsweep::kProgram, fairsweep::RunKeeper());
  }
  CLI::App app("Trains a fairsweep server's runs on this machine.", fairsweep::kProgram);
  fairsweep::Flags flags;
  fairsweep::DefineFlags(app, flags);
  return fairsweep::ParseAndServe(app, argc, argv, [&] { return fairsweep::Serve(flags); });
}
