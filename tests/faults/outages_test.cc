// Servers and databases that are away, overrun or out of reach.

#include <grpcpp/create_channel.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "absl/strings/match.h"
#include "common/base/files.h"
#include "common/process/wait.h"
#include "common/rpc/convert.h"
#include "common/rpc/protocol.h"
#include "tests/faults/scene.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/scripts.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr absl::Duration kLease = absl::Seconds(4);

Arguments ShortLease() { return {"--lease", absl::FormatDuration(kLease)}; }

bool IsRunning(const Process& process) { return !process.Wait(absl::ZeroDuration()); }

void RestartDatabase(const Scene& scene) {
  Must(scene.postgres().Stop());
  Must(scene.postgres().Start());
  Await([&] { return scene.Call(&Sweeps::ListWorkers).ok(); });
}

TEST(Outages, AHundredClientsShareAFewConnectionsAndLeasesAreStillRenewed) {
  Scene scene(ShortLease());
  scene.Sql("ALTER SYSTEM SET max_connections = 20");
  RestartDatabase(scene);
  ASSERT_EQ(scene.Sql("SHOW max_connections"), "20");
  scene.Submit(Scene::HoldableSpec(1));
  scene.Hold(0);
  scene.StartWorker(scene.WorkerFlags("a"));
  const pid_t trainer = scene.AwaitHeld(0);

  std::atomic<int> served = 0;
  std::vector<std::jthread> clients(100);
  for (std::jthread& client : clients) {
    client = std::jthread([&](const std::stop_token& stop) {
      const Connection own(scene.connection().address(), scene.token());
      v1::GetReportRequest request;
      request.set_sweep("test");
      do {
        ASSERT_EQ(own.Call(&Sweeps::GetReport, request).status(), absl::OkStatus());
      } while (!stop.stop_requested());
      ++served;
    });
  }
  scene.AwaitContact("a", kLease * 1.5);
  // The pool closes no connection that works, so it is at its largest now.
  EXPECT_LE(
      std::stoi(scene.Sql("SELECT count(*) FROM pg_stat_activity "
                          "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()")),
      10);
  for (std::jthread& client : clients) client.request_stop();
  clients.clear();
  EXPECT_EQ(served, 100);
  EXPECT_THAT(Must(ReadFile(scene.postgres().log_file())), Not(HasSubstr("too many clients")));

  kill(trainer, SIGCONT);
  scene.AwaitState(0, v1::RUN_STATE_SUCCEEDED);
  EXPECT_THAT(scene.AttemptStates(0), ElementsAre(kSucceeded));
}

TEST(Outages, ADatabaseThatRestartsOrOutstaysALeaseCostsNoRun) {
  Scene scene(ShortLease());
  scene.Submit(Scene::HoldableSpec(2));
  scene.Hold(0);
  scene.Hold(1);
  const Process& worker = scene.StartWorker(scene.WorkerFlags("a", {"--slots", "2"}));
  const Process watch = Must(Process::Start(scene.Cli({"watch", "test"})));
  const pid_t finisher = scene.AwaitHeld(0);
  const pid_t stayer = scene.AwaitHeld(1);
  RestartDatabase(scene);
  scene.AwaitContact("a", absl::ZeroDuration());

  Must(scene.postgres().Stop());
  kill(finisher, SIGCONT);
  Await([&] { return CountNamed(scene.CacheOf("a"), "result") == 1; });
  SleepFor(kLease * 1.25, {});  // The fault itself: every lease runs out meanwhile.
  Must(scene.postgres().Start());
  scene.AwaitContact("a", kLease * 1.25);
  EXPECT_TRUE(IsRunning(scene.server()));
  EXPECT_TRUE(IsRunning(worker));
  EXPECT_TRUE(IsRunning(watch));

  kill(stayer, SIGCONT);
  EXPECT_EQ(watch.Wait(absl::Minutes(2)).value().code, 0);
  for (const int seed : {0, 1}) EXPECT_THAT(scene.AttemptStates(seed), ElementsAre(kSucceeded));
  scene.ExpectSameAsUnbroken(0);
}

TEST(Outages, AResultOutlivesAWorkerThatIsKilledWhileTheServerIsAway) {
  const Arguments no_expiry = {"--lease", "1h"};
  Scene scene(no_expiry);
  scene.Submit(Scene::HoldableSpec(2));
  scene.Hold(0);
  scene.Hold(1);
  const Process& worker = scene.StartWorker(scene.WorkerFlags("a", {"--slots", "2"}));
  const pid_t finisher = scene.AwaitHeld(0);
  scene.AwaitHeld(1);
  scene.server().Signal(SIGKILL);
  kill(finisher, SIGCONT);
  Await([&] { return CountNamed(scene.CacheOf("a"), "result") == 1; });
  worker.Signal(SIGKILL);
  worker.Wait(absl::Minutes(2));

  scene.StartWorker({"--cache", scene.CacheOf("a")});
  scene.StartServer(no_expiry);
  scene.AwaitState(1, v1::RUN_STATE_SUCCEEDED);
  EXPECT_THAT(scene.AttemptStates(0), ElementsAre(kSucceeded));
  EXPECT_EQ(scene.RunOf(0).worker(), "a");
  EXPECT_THAT(scene.AttemptStates(1), ElementsAre(v1::ATTEMPT_STATE_RELEASED, kSucceeded));
  scene.ExpectSameAsUnbroken(0);
  Await([&] { return CountNamed(scene.CacheOf("a"), "attempt-") == 0; });
}

TEST(Outages, AWorkerAndAClientCarryOnWithTheOtherServer) {
  Scene scene(ShortLease());
  const std::filesystem::path ready = scene.folder().path() / "doomed.json";
  const Process doomed = Must(Process::Start(scene.Service(
      "fairsweep-server", {"--database", scene.postgres().ConnectionString(), "--listen",
                           "127.0.0.1:0", "--ready-file", ready, "--lease", ShortLease()[1]})));
  Await([&] { return exists(ready); });
  const std::string both =
      absl::StrCat(nlohmann::json::parse(Must(ReadFile(ready)))["address"].get<std::string>(), ",",
                   scene.connection().address());
  scene.Submit(Scene::HoldableSpec(2));
  scene.Hold(0);
  const Process watch = Must(Process::Start(scene.Cli({"--server", both, "watch", "test"})));
  scene.StartWorker(scene.WorkerFlags("a", {"--server", both}));
  const pid_t trainer = scene.AwaitHeld(0);

  doomed.Signal(SIGKILL);
  scene.AwaitContact("a", kLease * 1.25);
  kill(trainer, SIGCONT);
  EXPECT_EQ(watch.Wait(absl::Minutes(2)).value().code, 0);
  for (const int seed : {0, 1}) EXPECT_THAT(scene.AttemptStates(seed), ElementsAre(kSucceeded));
  EXPECT_EQ(scene.Json({"--server", both, "runs", "test"})["runs"].size(), 2);
}

TEST(Outages, AWorkerLogsAFailedTlsHandshake) {
  Scene scene;
  Must(RunToCompletion(
      {.arguments = {ToolPath("openssl"), "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                     "/CN=test", "-keyout", "key.pem", "-out", "ca.pem"},
       .folder = scene.folder().path()}));
  scene.StartWorker({"--tls-ca", "ca.pem"});
  Await([&] {
    const std::string log = Must(ReadFile(scene.folder().path() / "fairsweep-worker.log"));
    const size_t warning = log.find("waiting for the server");
    return warning != std::string::npos &&
           absl::StrContainsIgnoreCase(log.substr(warning), "handshake");
  });
}

TEST(Outages, TenMegabytesOfMetricsAndOfLogsReachADefaultClientWhole) {
  constexpr int kReports = 5;
  constexpr int kPointsEach = 16'000;
  constexpr int kLinesEach = 256;
  const std::string name(kMaxMetricNameBytes, 'm');
  const std::string text(kMaxLogLineBytes, 'x');
  const Scene scene({"--lease", "1h"});
  scene.Submit(Scene::HoldableSpec(1));
  // A real worker would cut the log short.
  const Puppet puppet(scene.connection());
  const int64_t attempt = puppet.ClaimOne();
  for (int part = 0; part < kReports; ++part) {
    v1::AttemptReport report;
    report.set_attempt_id(attempt);
    for (int i = 0; i < kPointsEach; ++i) AddPoint(report, name, part * kPointsEach + i, 0.5);
    ASSERT_TRUE(puppet.Report({report}));
    report.clear_points();
    for (int i = 1; i <= kLinesEach; ++i) {
      v1::LogLine& line = *report.add_lines();
      line.set_number(part * kLinesEach + i);
      line.set_text(text);
    }
    ASSERT_TRUE(puppet.Report({report}));
  }

  // Nothing but the proxy differs from gRPC's defaults.
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  Sweeps stub(grpc::CreateCustomChannel(scene.connection().address(),
                                        grpc::InsecureChannelCredentials(), arguments));
  const auto fetch_all = [&](auto method, auto request, auto whole) {
    request.set_run(scene.RunOf(0).id());
    request.set_page_size(1'000'000);
    do {
      decltype(whole) page;
      const auto context = scene.connection().NewContext(absl::Minutes(2));
      Must(FromGrpc((stub.*method)(context.get(), request, &page)));
      whole.MergeFrom(page);
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    EXPECT_GT(whole.ByteSizeLong(), 10'000'000);
    return whole;
  };
  const auto metrics =
      fetch_all(&Sweeps::ListMetrics, v1::ListMetricsRequest(), v1::ListMetricsResponse());
  ASSERT_EQ(metrics.points_size(), kReports * kPointsEach);
  for (int i = 0; i < metrics.points_size(); ++i) ASSERT_EQ(metrics.points(i).step(), i);
  const auto logs = fetch_all(&Sweeps::ListLogs, v1::ListLogsRequest(), v1::ListLogsResponse());
  ASSERT_EQ(logs.lines_size(), kReports * kLinesEach);
  for (int i = 0; i < logs.lines_size(); ++i) {
    ASSERT_EQ(logs.lines(i).number(), i + 1);
    ASSERT_EQ(logs.lines(i).text(), text);
  }
}

}  // namespace
}  // namespace fairsweep
