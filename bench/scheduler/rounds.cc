// What tuning in rounds costs the slots and the server.

#include <unistd.h>

#include <atomic>
#include <future>
#include <random>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/scheduler/measure.h"
#include "bench/scheduler/scenarios.h"
#include "common/base/files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep::bench {
namespace {

struct SlotTime {
  // What a round's trials take, over what one of its fresh seeds does.
  double full_runs;
  // The share of the slots' time that went to attempts, from the sweep's creation to its last.
  double busy;
  double seconds_a_run;
  // The share of the same time that went to training steps.
  double training;
};

SlotTime TimeRounds(int slots, std::string_view budget) {
  Cluster cluster;
  cluster.StartWorker({"--slots", absl::StrCat(slots)});
  const std::string shared =
      absl::StrCat("data: {train: ", SourcePath("examples/quickstart/opticks.txt").string(), R"(}
architectures:
  tf: {family: transformer, layers: 2, parameters: 60K}
  gated: {family: gated_ssm, layers: 3, parameters: 60K}
)");
  // So that each slot has loaded LibTorch.
  cluster.Json(
      {"run",
       cluster.folder().Write(
           "warm.yaml", absl::StrCat(shared, "recipe: {budget: 500K, lr: 1e-3}\nseeds: ", slots))});
  const std::string file = cluster.folder().Write(
      "tuned.yaml", absl::StrCat(shared, "recipe: {context: 64, batch: 16, budget: ", budget,
                                 "}\ntune: {lr: {log: [1e-3, 0.1]}}\ntuning: {rounds: 3}"));
  const ProcessResult ran = Must(RunToCompletion(cluster.Cli({"run", file}), absl::Hours(1)));
  if (!ran.status.ok()) Must(absl::UnknownError(ran.err));
  const std::vector<std::string> figures = absl::StrSplit(cluster.Sql(absl::StrFormat(R"sql(
    SELECT concat_ws(' ', sum(took) FILTER (WHERE phase = 'tuning') / sum(took) FILTER (WHERE phase = 'confirming') * 2,
                     sum(took) / %d / extract(epoch FROM max(ended_at) - min(created_at)),
                     avg(took) FILTER (WHERE phase = 'confirming'))
    FROM tuned_runs JOIN sweep_runs m USING (sweep_id, cell_index, seed_index)
    JOIN sweeps s ON s.id = m.sweep_id JOIN attempts USING (run_id),
    LATERAL (SELECT extract(epoch FROM ended_at - started_at)) spans(took))sql",
                                                                                      slots)),
                                                          ' ');
  // A run's last figure covers the attempts that it resumed from.
  const std::string training = cluster.Sql(absl::StrFormat(R"sql(
    SELECT sum(value) / %d / extract(epoch FROM max(ended_at) - min(created_at))
    FROM sweeps s JOIN sweep_runs m ON m.sweep_id = s.id JOIN attempts a ON a.id = m.attempt_id
    JOIN latest_metrics v ON v.attempt_id = a.id WHERE s.name = 'tuned' AND v.name = 'train_seconds')sql",
                                                           slots));
  return {std::stod(figures.at(0)), std::stod(figures.at(1)), std::stod(figures.at(2)),
          std::stod(training)};
}

// Halts or finishes whatever it is given, until told that the sweep is over.
void PlayTrials(const Puppet& worker, const std::atomic<bool>& is_over) {
  constexpr int kSlots = 64;
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed)
  while (!is_over) {
    std::vector<v1::AttemptReport> reports;
    for (const v1::Assignment& assignment : worker.Claim(kSlots, "", absl::Milliseconds(200))) {
      v1::AttemptReport& report = reports.emplace_back();
      report.set_attempt_id(assignment.attempt_id());
      for (const int step : {100, 300, 900}) {
        if (step > assignment.rung() && assignment.has_rung()) break;
        AddPoint(report, "val_loss", step, std::uniform_real_distribution()(random));
      }
      report.mutable_ending()->set_state(assignment.has_rung() ? v1::ATTEMPT_STATE_HALTED
                                                               : v1::ATTEMPT_STATE_SUCCEEDED);
      report.mutable_ending()->set_halted_step(assignment.rung());
    }
    if (!reports.empty()) worker.Report(reports);
  }
}

// Of the machine's processors, in seconds: the server, PostgreSQL and the simulated worker.
double BusySeconds() {
  const std::vector<std::string> ticks =
      absl::StrSplit(Must(ReadFile("/proc/stat")), ' ', absl::SkipEmpty());
  return (std::stod(ticks.at(1)) + std::stod(ticks.at(2)) + std::stod(ticks.at(3))) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

// Seconds of the clock and of processors, for 25 trials in each of 4 rounds of that many cells.
std::pair<double, double> CostOfSteering(int cells) {
  const Cluster cluster;
  v1::SweepSpec spec = Spec(R"({"recipe": {"budget": 57600, "context": 16, "batch": 4},
    "architectures": [{"name": "a", "family": "transformer", "options": {"layers": 1, "width": 8}},
                      {"name": "b", "family": "gated_ssm", "options": {"layers": 1, "width": 8}}],
    "tune": [{"name": "lr", "kind": "RANGE_KIND_LOG", "low": 1e-4, "high": 0.1}],
    "tuning": {"trials": 25, "rounds": {"min": 4, "max": 4}}, "grid": [{"name": "clip"}]})");
  for (int i = 1; i <= cells / 2; ++i) spec.mutable_grid(0)->add_values()->set_number_value(i);
  const Puppet worker(cluster.connection(), 64);
  const double busy = BusySeconds();
  const double seconds = SecondsOf([&] {
    cluster.Submit(spec);
    std::atomic<bool> is_over = false;
    auto playing =
        std::async(std::launch::async, PlayTrials, std::cref(worker), std::cref(is_over));
    while (cluster.Sql("SELECT steering FROM sweeps") == "t" &&
           playing.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready) {
    }
    is_over = true;
    playing.get();
  });
  const double cost = BusySeconds() - busy;
  if (std::stoi(cluster.Sql("SELECT count(*) FROM sweep_runs WHERE state = 'pruned'")) !=
      cells * 4 * 22) {
    Must(absl::DataLossError("the rounds did not finish"));
  }
  return {seconds, cost};
}

}  // namespace

bool Halving() {
  const SlotTime two = TimeRounds(2, "4M");
  const SlotTime four = TimeRounds(4, "1M");
  const bool is_cheap =
      Show("a round of 27 trials",
           absl::StrFormat("%.2f full runs of %.1f s", two.full_runs, two.seconds_a_run), "<= 8.5",
           two.full_runs <= 8.5);
  const bool is_lean =
      Show("  slot time that is not training", absl::StrFormat("%.1f%%", 100 * (1 - two.training)),
           "< 10%", two.training > 0.9);
  return Show("four slots, 2 cells x 3 rounds", absl::StrFormat("%.1f%% busy", 100 * four.busy),
              ">= 85%", four.busy >= 0.85) &&
         is_cheap && is_lean;
}

bool Steering() {
  const auto [few_seconds, few] = CostOfSteering(100);
  const auto [many_seconds, many] = CostOfSteering(1000);
  Show("steering: time",
       absl::StrFormat("%.0f s for 100K trials, %.1f s for 10K: %.1f times", many_seconds,
                       few_seconds, many_seconds / few_seconds),
       "", true);
  return Show(
      "steering: processor time",
      absl::StrFormat("%.0f s for 100K trials, %.1f s for 10K: %.1f times", many, few, many / few),
      "<= 12", many / few <= 12);
}

}  // namespace fairsweep::bench
