#include <CLI/CLI.hpp>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>

#include "absl/log/log.h"
#include "absl/strings/str_cat.h"
#include "common/base/version.h"
#include "common/rpc/secret_files.h"
#include "common/rpc/shared_folder.h"
#include "common/service/flags.h"
#include "common/service/lifecycle.h"
#include "server/api/rpc_server.h"
#include "server/store/database.h"
#include "server/upkeep/upkeep.h"

namespace fairsweep {
namespace {

constexpr const char* kProgram = "fairsweep-server";
constexpr size_t kShortestToken = 16;

struct Flags {
  std::string database;
  ListenOptions listen{.address = "127.0.0.1:7466"};
  std::filesystem::path token_file;
  std::string metrics_listen;
  std::string grafana_url;
  std::filesystem::path ready_file;
  std::string lease = "30s";
  std::string blob_grace = "1h";
  std::filesystem::path shared;
  LocalHome home;
  int connections = 10;
  RetryLimits retry_limits;
};

void DefineFlags(CLI::App& app, Flags& flags) {
  app.option_defaults()->always_capture_default();
  app.set_version_flag("--version", absl::StrCat(kProgram, " ", Version()));
  app.add_option("--database", flags.database, "PostgreSQL, as a libpq connection string or URL")
      ->envname("FAIRSWEEP_DATABASE")
      ->required();
  app.add_option("--listen", flags.listen.address, "HOST:PORT for gRPC; port 0 picks a free one");
  app.add_option("--token-file", flags.token_file,
                 "The administrator's token; or set FAIRSWEEP_TOKEN");
  app.add_option("--tls-cert", flags.listen.tls_certificate,
                 "The server's certificate chain, in PEM");
  app.add_option("--tls-key", flags.listen.tls_key, "Its private key, in PEM");
  app.add_flag("--insecure", flags.listen.insecure, "Allow listening off loopback, unencrypted");
  app.add_option("--health-listen", flags.listen.health_address,
                 "HOST:PORT for gRPC health checks alone, without TLS");
  app.add_option("--metrics-listen", flags.metrics_listen, "HOST:PORT for Prometheus's /metrics");
  app.add_option("--grafana-url", flags.grafana_url,
                 "Where users find Grafana, for links to dashboards")
      ->envname("FAIRSWEEP_GRAFANA_URL");
  app.add_option("--ready-file", flags.ready_file,
                 "Write the addresses here, as JSON, once serving");
  app.add_option("--lease", flags.lease, "How long a silent worker keeps its runs");
  app.add_option("--blob-grace", flags.blob_grace, "How long an upload waits to be used");
  app.add_option("--shared", flags.shared,
                 "The shared folder, to clear of unused checkpoints; or set FAIRSWEEP_SHARED");
  // Hidden: they are for the local stack.
  app.add_option("--local-home", flags.home.path)->group("");
  app.add_option("--socket", flags.listen.socket)->group("");
  app.add_option("--connections", flags.connections, "The most connections to PostgreSQL")
      ->check(CLI::Range(4, 1000));
  app.add_option("--retries", flags.retry_limits.after_failure, "Further tries after a failure")
      ->check(CLI::Range(0, 1'000'000));
  app.add_option("--lease-retries", flags.retry_limits.after_lost_lease,
                 "Further tries after a lost lease")
      ->check(CLI::Range(0, 1'000'000));
  app.footer("Example:\n  fairsweep-server --database postgresql:///fairsweep --token-file token");
}

absl::Status Serve(const Flags& flags) {
  RemoveReadyFile(flags.ready_file);
  UpkeepOptions options{.retry_limits = flags.retry_limits, .home = flags.home};
  const auto parse = [](std::string_view flag, std::string_view text) {
    return ParseDurationFlag(flag, text, absl::Seconds(1), absl::Hours(24));
  };
  ASSIGN_OR_RETURN(options.lease, parse("--lease", flags.lease));
  ASSIGN_OR_RETURN(options.blob_grace, parse("--blob-grace", flags.blob_grace));
  ASSIGN_OR_RETURN(options.shared, SharedFolder::Named(flags.shared));
  ASSIGN_OR_RETURN(const Listener listener, Listener::From(flags.listen));
  ASSIGN_OR_RETURN(const Grafana grafana, Grafana::At(flags.grafana_url));
  ASSIGN_OR_RETURN(const std::string token, LoadToken(flags.token_file));
  if (token.size() < kShortestToken) {
    return absl::InvalidArgumentError(
        absl::StrCat("the token must have at least ", kShortestToken, " characters"));
  }

  // One more connection listens for announcements of work.
  constexpr int kLeaseConnections = 2;
  store::Database database(flags.database, flags.connections - kLeaseConnections - 1);
  store::Database lease_database(flags.database, kLeaseConnections);
  RETURN_IF_ERROR(database.Write(&store::Migrate));

  InitService();
  const auto metrics =
      std::make_shared<ServerMetrics>(!flags.metrics_listen.empty(), database, lease_database);
  ASSIGN_OR_RETURN(const auto endpoint, MetricsEndpoint::Start(flags.metrics_listen, metrics));
  const store::WorkSignal work_signal(flags.database);
  Gate gate(lease_database, token);
  std::stop_source stop;
  const Backend backend{.database = database,
                        .lease_database = lease_database,
                        .work_signal = work_signal,
                        .gate = gate,
                        .metrics = *metrics,
                        .lease = options.lease,
                        .retry_limits = flags.retry_limits,
                        .grafana = grafana,
                        .home = flags.home,
                        .stop = stop.get_token()};
  ASSIGN_OR_RETURN(const auto server, RpcServer::Start(listener, backend));
  const Upkeep upkeep(database, lease_database, *metrics, options);
  RETURN_IF_ERROR(
      WriteReadyFile(flags.ready_file, server->address(), endpoint.url(), flags.listen.socket));
  LOG(INFO) << "listening on " << server->address();

  WaitForStopSignal();
  LOG(INFO) << "stopping";
  stop.request_stop();
  return absl::OkStatus();
}

}  // namespace
}  // namespace fairsweep

int main(int argc, char** argv) {
  CLI::App app("Schedules sweeps onto workers, stores their runs and judges them.",
               fairsweep::kProgram);
  fairsweep::Flags flags;
  fairsweep::DefineFlags(app, flags);
  return fairsweep::ParseAndServe(app, argc, argv, [&] { return fairsweep::Serve(flags); });
}
