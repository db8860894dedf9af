#include <algorithm>
#include <future>

#include "absl/strings/str_format.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"

namespace fairsweep::bench {
namespace {

constexpr int kSlots = 8;
constexpr int kRounds = 3;

struct Job {
  const char* unit;
  int points;  // In each run, besides its result.
  // Enough for either side to take a few seconds.
  int our_runs;
  int their_runs;
  double target;
};

// Claims and ends runs until none is left.
void Drain(const Puppet& worker, int slots, int points) {
  for (auto claimed = worker.Claim(slots); !claimed.empty(); claimed = worker.Claim(slots)) {
    std::vector<v1::AttemptReport> reports;
    for (const v1::Assignment& assignment : claimed) {
      v1::AttemptReport& report = reports.emplace_back(SuccessReport(assignment.attempt_id(), 1));
      for (int step = 0; step < points; ++step) {
        AddPoint(report, "train_loss", step, 1.0 / (step + 1));
      }
    }
    worker.Report(reports);
  }
}

// Submitting is timed too, as Optuna makes its trials as it goes.
double OurRunsPerSecond(const Cluster& cluster, const Job& job, int worker_count) {
  std::vector<Puppet> workers;
  workers.reserve(worker_count);
  for (int i = 0; i < worker_count; ++i) {
    workers.emplace_back(Connection(cluster.connection().address(), cluster.token()),
                         kSlots / worker_count);
  }
  std::string sweep;
  const double seconds = SecondsOf([&] {
    sweep = cluster.Submit(FreshSpec(10, job.our_runs / 10)).sweep().id();
    std::vector<std::future<void>> threads;
    threads.reserve(workers.size());
    for (const Puppet& worker : workers) {
      threads.push_back(std::async(std::launch::async, Drain, std::cref(worker),
                                   kSlots / worker_count, job.points));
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

double TheirRunsPerSecond(const Cluster& cluster, const Job& job, const std::string& python) {
  const ProcessResult result = Must(RunToCompletion(
      {.arguments = {python, SourcePath("bench/optuna_peer.py"),
                     cluster.postgres().ConnectionString() + " dbname=optuna", absl::StrCat(kSlots),
                     absl::StrCat(job.their_runs / kSlots), absl::StrCat(job.points)}},
      absl::Minutes(10)));
  if (!result.status.ok()) Must(absl::UnknownError(result.err));
  return std::stod(result.out);
}

bool Compare(const Cluster& cluster, const Job& job, const std::string& python) {
  std::vector<double> theirs;
  std::map<int, std::vector<double>> ours;  // By the number of workers.
  const double units = std::max(job.points, 1);
  for (int round = 0; round < kRounds; ++round) {
    theirs.push_back(units * TheirRunsPerSecond(cluster, job, python));
    for (const int workers : {1, kSlots}) {
      ours[workers].push_back(units * OurRunsPerSecond(cluster, job, workers));
    }
  }
  bool all_met = true;
  for (const auto& [workers, rates] : ours) {
    std::vector<double> ratios(kRounds);
    std::ranges::transform(rates, theirs, ratios.begin(), std::divides());
    all_met &=
        Show(absl::StrFormat("%s a second, %d x %d slots", job.unit, workers, kSlots / workers),
             absl::StrFormat("%.0f, Optuna %.0f: %.1f times (%.1f to %.1f)", Median(rates),
                             Median(theirs), Median(ratios), std::ranges::min(ratios),
                             std::ranges::max(ratios)),
             absl::StrFormat(">= %.0f", job.target), Median(ratios) >= job.target);
  }
  return all_met;
}

}  // namespace

bool Throughput(const std::string& python) {
  const Cluster cluster;
  if (cluster.Sql("SELECT current_setting('fsync') || current_setting('synchronous_commit')") !=
      "onon") {
    Must(absl::FailedPreconditionError("commits are not durable"));
  }
  cluster.Sql("CREATE DATABASE optuna");
  const bool runs = Compare(cluster, {"runs", 0, 4000, 240, 20}, python);
  const bool points = Compare(cluster, {"points", 300, 1000, 8, 100}, python);
  return runs && points;
}

}  // namespace fairsweep::bench
