#include <cmath>
#include <csignal>

#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kFirst = R"({"sweep": "1"})";

v1::SweepSpec Steered(const std::vector<int>& widths, std::string_view more = "") {
  v1::SweepSpec spec = TinySpec(widths, 0, more);
  spec.mutable_seeds()->mutable_range()->set_min(3);
  spec.mutable_seeds()->mutable_range()->set_max(8);
  return spec;
}

// Best at a rate of 8e-4. Width 16 is far behind. The others are too close to be told apart before
// the last look, and too far apart to be given up.
double Loss(const v1::Assignment& assignment) {
  const json run = json::parse(assignment.run_json());
  return std::pow(std::log(run["recipe"]["lr"].get<double>() / 8e-4), 2) +
         (run["options"]["width"] == 16 ? 5 : 0) + (run["options"]["width"] == 12 ? 0.015 : 0) +
         0.01 * (run["seed"].get<int>() % 3);
}

class SteeringTest : public testing::Test {
 protected:
  v1::Sweep Sweep() const { return Must(cluster.Call(&Sweeps::GetSweep, kFirst)).sweep(); }
  v1::GetReportResponse Report() const { return Must(cluster.Call(&Sweeps::GetReport, kFirst)); }

  // Ends whatever is queued, and returns how many runs that was.
  int Train() const {
    const std::vector<v1::Assignment> claimed = worker.Claim(64);
    for (const v1::Assignment& run : claimed) worker.Succeed(run.attempt_id(), Loss(run));
    return static_cast<int>(claimed.size());
  }

  void TrainToTheEnd() const {
    Await([&] { return Train() == 0 && Sweep().state() == v1::SWEEP_STATE_FINISHED; });
  }

  Cluster cluster;
  const Puppet worker{cluster.connection(), 64};
};

TEST_F(SteeringTest, GoesTheSameWayThroughRestarts) {
  cluster.Submit(
      Steered({8, 12, 16}, R"("bracket": true, "grid": [{"name": "lr", "values": [1e-4, 2e-4]}])"));
  int trained = 0;
  int restarts = 0;
  Await([&] {
    // Each time, the server dies with results that it may or may not have acted on.
    const int count = Train();
    if (count == 0) return Sweep().state() == v1::SWEEP_STATE_FINISHED;
    trained += count;
    ++restarts;
    cluster.server().Signal(SIGKILL);
    EXPECT_TRUE(cluster.server().Wait(absl::Minutes(1)));
    cluster.StartServer();
    Await([&] { return cluster.Call(&Sweeps::GetSweep, kFirst).ok(); });
    return false;
  });
  EXPECT_EQ(restarts, 6);  // The grid, three more rates, and two more looks.
  EXPECT_EQ(trained, 3 * 5 * 3 + 2 * 5);
  const v1::GetReportResponse report = Report();
  EXPECT_EQ(report.sweep().run_counts().succeeded(), trained);
  for (const v1::CellSummary& cell : report.cells()) {
    const bool is_close = cell.axes().at("lr") == "8e-4" && cell.axes().at("architecture") != "w16";
    EXPECT_EQ(cell.n(), is_close ? 8 : 3) << ToJson(cell);
  }
}

TEST_F(SteeringTest, AnActiveSweepNeverLooksFinishedBetweenLooks) {
  cluster.Submit(Steered({8, 12}));
  int trained = 0;
  Await([&] {
    trained += Train();
    return Sweep().state() != v1::SWEEP_STATE_ACTIVE;
  });
  EXPECT_EQ(trained, 16);
  EXPECT_EQ(Sweep().look_count(), 3);
}

TEST_F(SteeringTest, APausedSweepWaitsAndACancelledOneStops) {
  cluster.Submit(Steered({8, 12}));
  const std::vector<v1::Assignment> claimed = worker.Claim(64);
  Must(cluster.Call(&Sweeps::PauseSweep, kFirst));
  for (const v1::Assignment& run : claimed) worker.Succeed(run.attempt_id(), Loss(run));
  EXPECT_EQ(Sweep().state(), v1::SWEEP_STATE_PAUSED);
  EXPECT_TRUE(Report().verdicts(0).provisional());

  Must(cluster.Call(&Sweeps::ResumeSweep, kFirst));
  Await([&] { return Sweep().run_counts().queued() == 4; });
  EXPECT_EQ(Must(cluster.Call(&Sweeps::CancelSweep, kFirst)).sweep().state(),
            v1::SWEEP_STATE_CANCELLED);
  EXPECT_THAT(worker.Claim(1), IsEmpty());

  Must(cluster.Call(&Sweeps::RerunRuns,
                    R"({"sweep": "1", "filter": {"states": ["RUN_STATE_CANCELLED"]}})"));
  TrainToTheEnd();
  EXPECT_THAT(cluster.Runs("1"), SizeIs(16));
}

TEST_F(SteeringTest, ASweepCancelledBetweenLooksDoesNotPassForFinished) {
  cluster.Submit(Steered({8, 12}));
  const std::vector<v1::Assignment> claimed = worker.Claim(64);
  Must(cluster.Call(&Sweeps::PauseSweep, kFirst));
  for (const v1::Assignment& run : claimed) worker.Succeed(run.attempt_id(), Loss(run));
  EXPECT_EQ(Must(cluster.Call(&Sweeps::CancelSweep, kFirst)).cancelled_run_count(), 4);
  EXPECT_EQ(Sweep().state(), v1::SWEEP_STATE_CANCELLED);
  EXPECT_TRUE(Report().verdicts(0).provisional());
}

TEST_F(SteeringTest, AClaimIsJudgedAndGivenSeedsByItsOwnMetric) {
  cluster.Submit(Steered({8, 16}, R"("judging": {"compare": [
      {"candidate": {"architecture": "w16"}, "against": {"architecture": "w8"}},
      {"candidate": {"architecture": "w16"}, "against": {"architecture": "w8"},
       "metric": "tokens_per_second"}]})"));
  Await([&] {
    for (const v1::Assignment& assignment : worker.Claim(64)) {
      const json run = json::parse(assignment.run_json());
      v1::AttemptReport report = SuccessReport(assignment.attempt_id(), Loss(assignment));
      AddPoint(report, "tokens_per_second", 8,
               run["options"]["width"].get<double>() / 2 + run["seed"].get<int>() % 3 * 1.5);
      worker.Report({report});
    }
    return Sweep().state() == v1::SWEEP_STATE_FINISHED;
  });
  const v1::GetReportResponse report = Report();
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_WORSE);
  EXPECT_EQ(report.verdicts(0).look(), 3);
  EXPECT_EQ(report.verdicts(1).outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(report.verdicts(1).look(), 5);
  EXPECT_NEAR(report.verdicts(1).delta(), 4, 1e-9);
  EXPECT_THAT(report.verdicts(1).summary(), testing::HasSubstr("above w8 in tokens_per_second"));
}

TEST_F(SteeringTest, ExtendingEvensOutTheSeedsAndCostsALook) {
  cluster.Submit(Steered({8, 12, 16}));
  TrainToTheEnd();
  const auto extended =
      Must(cluster.Call(&Sweeps::ExtendSweep, R"({"sweep": "1", "seed_count": 6})"));
  EXPECT_EQ(extended.added_run_count(), 3);
  TrainToTheEnd();
  const v1::Verdict verdict = Report().verdicts(1);
  EXPECT_EQ(verdict.look(), 6);
  EXPECT_DOUBLE_EQ(verdict.adjusted_p_value(), verdict.p_value() * 4 * 3);
}

TEST_F(SteeringTest, ExtendingFixedSeedsCostsALookUnlessItAddsNothing) {
  cluster.Submit(TinySpec({8, 16}, 3));
  for (const char* request :
       {R"({"sweep": "1", "seed_count": 3})", R"({"sweep": "1", "seed_count": 4})"}) {
    Must(cluster.Call(&Sweeps::ExtendSweep, request));
    TrainToTheEnd();
  }
  const v1::Verdict verdict = Report().verdicts(0);
  EXPECT_DOUBLE_EQ(verdict.adjusted_p_value(), verdict.p_value() * 2);
}

TEST_F(SteeringTest, ASweepWhoseRunsAreAllKnownEndsWithNoWorker) {
  cluster.Submit(Steered({8, 12}));
  TrainToTheEnd();
  cluster.Submit(Steered({8, 12}));
  EXPECT_EQ(cluster.Json({"watch", "2"})["sweep"]["run_counts"]["succeeded"], 16);
}

}  // namespace
}  // namespace fairsweep
