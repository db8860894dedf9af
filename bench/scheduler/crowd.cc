#include <future>
#include <stop_token>

#include "absl/strings/str_format.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "common/process/wait.h"
#include "tests/support/cluster.h"
#include "tests/support/puppet.h"

namespace fairsweep::bench {
namespace {

constexpr int kWorkers = 1000;
// Every tenth worker has a GPU that the sweep does not want, and so waits in long polls throughout.
constexpr int kIdleEvery = 10;
constexpr absl::Duration kTick = absl::Seconds(5);  // The daemon's, at the default lease.
constexpr int kTicksInRun = 12;

// Returns how many of its attempts were taken away.
int Simulate(const Cluster& cluster, int number, const std::stop_token& stop) {
  SleepFor(kTick * number / kWorkers);
  const Puppet worker(Connection(cluster.connection().address(), cluster.token()), 1,
                      number % kIdleEvery == 0 ? "cuda" : "cpu");
  int revoked = 0;
  for (int step = number % kTicksInRun; !stop.stop_requested(); step = 0) {
    const std::vector<v1::Assignment> claimed = worker.Claim(1, "", kTick);
    if (claimed.empty()) {
      worker.Renew({});
      continue;
    }
    const int64_t attempt = claimed[0].attempt_id();
    bool is_held = true;
    for (; is_held && step < kTicksInRun && SleepFor(kTick, stop); ++step) {
      v1::AttemptReport report;
      report.set_attempt_id(attempt);
      for (const char* name : {"train_loss", "lr", "grad_norm"}) AddPoint(report, name, step, 1);
      is_held = worker.Renew({attempt}) && worker.Report({report});
    }
    if (!is_held || !worker.Succeed(attempt, 1)) ++revoked;
  }
  return revoked;
}

}  // namespace

bool Crowd(absl::Duration duration) {
  Cluster cluster;
  v1::SweepSpec spec =
      FreshSpec(10, static_cast<int>(kWorkers * (2 + duration / (kTick * kTicksInRun)) / 10));
  spec.mutable_scheduling()->set_device("cpu");
  cluster.Submit(spec);

  const std::stop_source stop;
  std::vector<std::future<int>> workers;
  workers.reserve(kWorkers);
  for (int number = 0; number < kWorkers; ++number) {
    workers.push_back(
        std::async(std::launch::async, Simulate, std::cref(cluster), number, stop.get_token()));
  }
  SleepFor(kTick + duration);
  const std::string online =
      cluster.Sql("SELECT count(*) FROM workers WHERE last_seen_at + lease > now()");
  stop.request_stop();
  int revoked = 0;
  for (auto& worker : workers) revoked += worker.get();

  const int lost = std::max(
      revoked, std::stoi(cluster.Sql("SELECT count(*) FROM attempts WHERE state = 'lost'")));
  const double megabytes = PeakMegabytes(cluster.server().pid());
  return Show(absl::StrFormat("%d workers for %s", kWorkers, absl::FormatDuration(duration)),
              absl::StrFormat("%s online, %s attempts, %d leases lost, server %.0f MB", online,
                              cluster.Sql("SELECT count(*) FROM attempts"), lost, megabytes),
              "0 lost, < 500 MB", std::stoi(online) == kWorkers && lost == 0 && megabytes < 500);
}

}  // namespace fairsweep::bench
