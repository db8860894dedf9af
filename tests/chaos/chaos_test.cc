// A sweep must come through a storm of faults with the results of a calm one. `./dev chaos` sets
// FAIRSWEEP_CHAOS_FAULTS and FAIRSWEEP_CHAOS_SEED.

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <random>

#include "absl/cleanup/cleanup.h"
#include "absl/time/clock.h"
#include "common/process/environment.h"
#include "common/process/wait.h"
#include "tests/chaos/descendants.h"
#include "tests/chaos/outcome.h"
#include "tests/chaos/side_sweeps.h"
#include "tests/chaos/storm.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr int kCells = 9;
constexpr int kSteps = 150;
constexpr std::string_view kSweep = R"(name: chaos
data: {train: text.txt}
recipe: {budget: 4800, context: 16, batch: 2, lr: 3e-3}
architectures:
  plain: {family: transformer, layers: 1, width: 8}
  routed: {family: routed, layers: 1, width: 8}
  gated: {family: gated_ssm, layers: 1, width: 8}
grid: {precision: [fp32, ternary], schedule: [scratch, 50/50]}
)";

// Ctrl-C ends the storm after its round, so that the destructors end its processes.
volatile std::sig_atomic_t interrupted = 0;

fs::path WriteChaosSweep(const Cluster& cluster, size_t seeds) {
  cluster.folder().Write("text.txt", SampleText());
  return cluster.folder().Write("chaos.yaml", absl::StrCat(kSweep, "seeds: ", seeds));
}

// A call that outlasts what the last fault has left behind, such as dead database connections.
template <typename Method, typename Request>
auto CallPatiently(const Fleet& fleet, Method method, Request request) {
  request.set_sweep("chaos");
  decltype(fleet.connection().Call(method, request)) reply;
  Await([&] {
    reply = fleet.connection().Call(method, request);
    return !IsTransient(reply.status());
  });
  return Must(std::move(reply));
}

v1::RunCounts CountRuns(const Fleet& fleet) {
  return CallPatiently(fleet, &Sweeps::GetSweep, v1::GetSweepRequest()).sweep().run_counts();
}

// Adds a seed when the queue runs low, so that every fault finds the sweep unfinished.
void KeepBusy(const Fleet& fleet) {
  const v1::RunCounts counts = CountRuns(fleet);
  ASSERT_GT(counts.queued() + counts.running(), 0);
  if (counts.queued() >= 2 * Fleet::kWorkers) return;
  v1::ExtendSweepRequest request;
  request.set_seed_count(counts.total() / kCells + 1);
  CallPatiently(fleet, &Sweeps::ExtendSweep, request);
}

// Waits until some run is seen to take a step.
void AwaitProgress(const Fleet& fleet) {
  v1::ListRunsRequest request;
  request.mutable_filter()->add_states(v1::RUN_STATE_RUNNING);
  std::map<std::string, int64_t> steps;
  Await([&] {
    absl::SleepFor(absl::Milliseconds(50));
    const v1::ListRunsResponse running = CallPatiently(fleet, &Sweeps::ListRuns, request);
    return std::ranges::any_of(running.runs(), [&](const v1::Run& run) {
      return run.step() > steps.try_emplace(run.id(), run.step()).first->second;
    });
  });
}

struct Outcomes {
  Outcome main;
  SideSweeps::Outcomes steered;
};

Outcomes RunInStorm(Storm& storm, int faults, const fs::path& logs) {
  Cluster cluster;
  cluster.Json({"submit", WriteChaosSweep(cluster, 1)});
  Fleet fleet(cluster, logs);
  // One client follows the sweep from beginning to end.
  Command command = cluster.Cli({"watch", "chaos", "--server", fleet.addresses()});
  command.out = command.err = logs / "watch.log";
  const Process watcher = Must(Process::Start(command));
  Await([&] { return file_size(logs / "watch.log") > 0; });

  SideSweeps side(cluster);
  while (storm.count() < faults) {
    if (interrupted != 0) Must(absl::CancelledError("interrupted"));
    KeepBusy(fleet);
    // It then shares the runs that are in training.
    WriteChaosSweep(cluster, CountRuns(fleet).total() / kCells);
    side.Tend(fleet.connection());
    AwaitProgress(fleet);
    storm.Round(fleet);
  }
  const v1::RunCounts counts = CountRuns(fleet);
  std::cout << counts.succeeded() << " of " << counts.total() << " runs ended in the storm\n";
  EXPECT_LT(counts.succeeded(), counts.total());
  EXPECT_FALSE(watcher.Wait(absl::ZeroDuration()));

  fleet.StopPacing();
  Await([&] { return watcher.Wait(absl::ZeroDuration()).has_value(); });
  EXPECT_EQ(watcher.Wait(absl::ZeroDuration())->code, 0);
  Outcomes outcomes = {ReadOutcome(fleet.connection(), "chaos"), side.Finish(fleet.connection())};
  std::cout << outcomes.steered["steered"].size() << " steered and "
            << outcomes.steered["tuned"].size() << " tuned sweeps ended, and "
            << side.deleted_count() << " others were deleted unfinished\n";
  fleet.Stop();
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM runs"), absl::StrCat(outcomes.main.runs.size()));
  return outcomes;
}

Outcomes RunInCalm(size_t seeds) {
  Cluster cluster;
  cluster.StartWorker({"--allow-commands", "--slots", "2"});
  cluster.Json({"submit", WriteChaosSweep(cluster, 1)});
  // A seed at a time, as in the storm, since the verdicts pay for each extension.
  for (size_t count = 2; count <= seeds; ++count) {
    cluster.Json({"extend", "chaos", "--seeds", absl::StrCat(count)});
  }
  const Process watcher = Must(Process::Start(cluster.Cli({"watch", "chaos"})));
  EXPECT_EQ(watcher.Wait(absl::Minutes(30)).value().code, 0);
  return {ReadOutcome(cluster.connection(), "chaos"),
          SideSweeps(cluster).Finish(cluster.connection())};
}

void ExpectSameResults(const Outcome& stormy, const Outcome& calm) {
  ASSERT_EQ(stormy.runs.size(), calm.runs.size());
  for (size_t i = 0; i < calm.runs.size(); ++i) {
    const Outcome::Run& expected = calm.runs[i];
    EXPECT_EQ(stormy.runs[i].result, expected.result);
    EXPECT_THAT(stormy.runs[i].curves, testing::ContainerEq(expected.curves)) << expected.result;
  }
  EXPECT_EQ(stormy.report, calm.report);
}

// So that two outcomes cannot be the same for being empty.
void ExpectWhole(const Outcomes& calm) {
  for (const Outcome::Run& run : calm.main.runs) {
    EXPECT_THAT(run.result, testing::ContainsRegex("SUCCEEDED .* weights [0-9a-f]{64}$"));
    EXPECT_THAT(run.curves, testing::Contains(testing::StartsWith("train_loss ")).Times(kSteps));
  }
  EXPECT_THAT(calm.steered.at("tuned")[0].runs,
              testing::Contains(testing::Field(&Outcome::Run::result, testing::HasSubstr("PRUNED")))
                  .Times(testing::Ge(16)));
  // It began with two seeds of four cells, and has had both rates and seeds added.
  EXPECT_THAT(
      calm.steered.at("steered")[0].runs,
      testing::Contains(testing::Field(&Outcome::Run::result,
                                       testing::HasSubstr("cell 4, seed 0: RUN_STATE_SUCCEEDED"))));
  EXPECT_THAT(calm.steered.at("steered")[0].runs,
              testing::Contains(testing::Field(&Outcome::Run::result,
                                               testing::HasSubstr("seed 2: RUN_STATE_SUCCEEDED"))));
}

void ExpectNoProcessLeft() {
  PollUntil([] { return Descendants().empty(); }, absl::Seconds(30));
  for (const ProcessEntry& process : Descendants()) {
    ADD_FAILURE() << process.name << " (pid " << process.pid << ") was left running";
    kill(process.pid, SIGKILL);
  }
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

TEST(Chaos, ASweepEndsAsACalmOneDoes) {
  const int faults = std::stoi(GetVariable("FAIRSWEEP_CHAOS_FAULTS").value_or("30"));
  const std::optional<std::string> given_seed = GetVariable("FAIRSWEEP_CHAOS_SEED");
  const uint64_t seed = given_seed ? std::stoull(*given_seed) : std::random_device()();
  const fs::path logs = fs::temp_directory_path() / ("fairsweep-chaos-" + RandomId());
  create_directory(logs);
  // First of all, in case this process is killed.
  std::cout << "./dev chaos " << faults << " " << seed << "\nLogs: " << logs.string() << '\n'
            << std::flush;

  AdoptOrphans();
  std::signal(SIGINT, [](int) { interrupted = 1; });
  std::ofstream fault_log(logs / "faults.log");
  Storm storm(seed, fault_log);
  const absl::Cleanup finish = [&] {
    ExpectNoProcessLeft();
    std::cout << storm.Summary();
    if (!HasFailure() && std::uncaught_exceptions() == 0) remove_all(logs);
  };

  const auto [stormy, steered] = RunInStorm(storm, faults, logs);
  for (const auto& [state, count] : stormy.endings) std::cout << count << " " << state << ", ";
  std::cout << stormy.resumed_attempts << " resumed from a checkpoint\n";
  EXPECT_GT(stormy.resumed_attempts, 0);
  const Outcomes calm = RunInCalm(stormy.runs.size() / kCells);
  ExpectWhole(calm);
  ExpectSameResults(stormy, calm.main);
  for (const auto& [name, outcomes] : steered) {
    for (const Outcome& outcome : outcomes) ExpectSameResults(outcome, calm.steered.at(name)[0]);
  }
}

}  // namespace
}  // namespace fairsweep
