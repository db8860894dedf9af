#include <algorithm>
#include <array>
#include <future>

#include "absl/strings/str_format.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"

namespace fairsweep::bench {
namespace {

constexpr int kRounds = 3;

struct Fleet {
  int workers;
  int slots;  // Each.
};

// The first shows the server's capacity, as Optuna's best number of processes shows Optuna's. In
// the last no worker has anything of its own to batch.
constexpr std::array<Fleet, 3> kFleets{{{4, 16}, {1, 8}, {8, 1}}};
constexpr std::array<int, 2> kOptunaProcesses{2, 8};

struct Job {
  const char* unit;
  int points;  // In each run, besides its result.
  // Enough for either side to take a few seconds.
  int our_runs;
  int their_runs;
  // For each fleet, or 0.
  std::array<double, kFleets.size()> targets;
};

// Claims and ends runs until none is left.
void Drain(const Puppet& worker, int slots, int points) {
  for (auto claimed = worker.Claim(slots); !claimed.empty();) {
    std::vector<v1::AttemptReport> reports;
    for (const v1::Assignment& assignment : claimed) {
      v1::AttemptReport& report = reports.emplace_back(SuccessReport(assignment.attempt_id(), 1));
      for (int step = 0; step < points; ++step) {
        AddPoint(report, "train_loss", step, 1.0 / (step + 1));
      }
    }
    claimed = worker.ReportAndClaim(reports, slots);
  }
}

// Submitting is timed too, as Optuna makes its trials as it goes.
double OurRunsPerSecond(const Cluster& cluster, const Job& job, Fleet fleet) {
  std::vector<Puppet> workers;
  workers.reserve(fleet.workers);
  for (int i = 0; i < fleet.workers; ++i) {
    workers.emplace_back(Connection(cluster.connection().address(), cluster.token()), fleet.slots);
  }
  std::string sweep;
  const double seconds = SecondsOf([&] {
    sweep = cluster.Submit(FreshSpec(10, job.our_runs / 10)).sweep().id();
    std::vector<std::future<void>> threads;
    threads.reserve(workers.size());
    for (const Puppet& worker : workers) {
      threads.push_back(
          std::async(std::launch::async, Drain, std::cref(worker), fleet.slots, job.points));
    }
    for (auto& thread : threads) thread.get();
  });
  const std::string stored =
      cluster.Sql(absl::StrCat("SELECT count(*) FROM sweep_runs JOIN metric_points USING "
                               "(attempt_id) WHERE state = 'succeeded'"
                               " AND sweep_id = ",
                               sweep));
  if (std::stoi(stored) != job.our_runs * (job.points + 1)) {
    Must(absl::DataLossError("results are missing"));
  }
  return job.our_runs / seconds;
}

double TheirRunsPerSecond(const Cluster& cluster, const Job& job, const std::string& python,
                          int processes) {
  const ProcessResult result = Must(RunToCompletion(
      {.arguments = {python, SourcePath("bench/optuna_peer.py"),
                     cluster.postgres().ConnectionString() + " dbname=optuna",
                     absl::StrCat(processes), absl::StrCat(job.their_runs / processes),
                     absl::StrCat(job.points)}},
      absl::Minutes(10)));
  if (!result.status.ok()) Must(absl::UnknownError(result.err));
  return std::stod(result.out);
}

bool Compare(const Cluster& cluster, const Job& job, const std::string& python) {
  std::vector<double> theirs(kRounds);
  std::array<std::vector<double>, kFleets.size()> ours;
  const double units = std::max(job.points, 1);
  for (double& their_best : theirs) {
    for (const int processes : kOptunaProcesses) {
      their_best =
          std::max(their_best, units * TheirRunsPerSecond(cluster, job, python, processes));
    }
    for (size_t i = 0; i < kFleets.size(); ++i) {
      ours.at(i).push_back(units * OurRunsPerSecond(cluster, job, kFleets.at(i)));
    }
  }
  bool is_met = true;
  for (size_t i = 0; i < kFleets.size(); ++i) {
    const double target = job.targets.at(i);
    std::vector<double> ratios(kRounds);
    std::ranges::transform(ours.at(i), theirs, ratios.begin(), std::divides());
    is_met &= Show(absl::StrFormat("%s a second, %d x %d slots", job.unit, kFleets.at(i).workers,
                                   kFleets.at(i).slots),
                   absl::StrFormat("%.0f, Optuna %.0f: %s", Median(ours.at(i)), Median(theirs),
                                   Spread(ratios)),
                   target > 0 ? absl::StrFormat(">= %.0f", target) : "", Median(ratios) >= target);
  }
  return is_met;
}

}  // namespace

bool Throughput(const std::string& python) {
  const Cluster cluster;
  if (cluster.Sql("SELECT current_setting('fsync') || current_setting('synchronous_commit')") !=
      "onon") {
    Must(absl::FailedPreconditionError("commits are not durable"));
  }
  cluster.Sql("CREATE DATABASE optuna");
  const bool runs = Compare(cluster, {"runs", 0, 3000, 160, {20, 0, 12}}, python);
  const bool points = Compare(cluster, {"points", 200, 1500, 8, {100}}, python);
  return runs && points;
}

}  // namespace fairsweep::bench
