// How trials are stopped, promoted and pruned.

#include <map>
#include <set>

#include "common/base/numbers.h"
#include "tests/support/findings.h"
#include "tests/support/specs.h"
#include "tests/tuning/lab.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

v1::GetRunResponse Details(const Lab& lab, const v1::Run& run) {
  return Must(lab.cluster.Call(&Sweeps::GetRun, nlohmann::json{{"run", run.id()}}.dump()));
}

// "halted, halted from 100, succeeded from 300".
std::string AttemptsOf(const Lab& lab, const v1::Run& run) {
  return absl::StrJoin(Details(lab, run).attempts(), ", ",
                       [](std::string* text, const v1::Attempt& attempt) {
                         absl::StrAppend(text, EnumWords(attempt.state()),
                                         attempt.has_resumed_from_step()
                                             ? absl::StrCat(" from ", attempt.resumed_from_step())
                                             : "");
                       });
}

// How many of a sweep's runs have each phase, state and history.
std::map<std::string, int> Histories(const Lab& lab) {
  std::map<std::string, int> counts;
  for (const v1::Run& run : lab.cluster.Runs("tuned")) {
    ++counts[absl::StrCat(run.phase(), " ", EnumWords(run.state()), " at ", run.last_step(), ": ",
                          AttemptsOf(lab, run))];
  }
  return counts;
}

TEST(Halving, APromotedCommandGoesOnFromItsCheckpointAndAPrunedOneKeepsNothing) {
  const Lab lab("saves waits");
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  EXPECT_EQ(Histories(lab),
            (std::map<std::string, int>{
                {"tuning pruned at 100: halted", 24},
                {"tuning pruned at 300: halted, halted from 100", 8},
                {"tuning succeeded at 900: halted, halted from 100, succeeded from 300", 4},
                {"confirming succeeded at 900: succeeded", 8}}));
  EXPECT_EQ(lab.Count("checkpoint_files"), 0);
  EXPECT_EQ(lab.Count("weights"), 12);
  EXPECT_EQ(report.sweep().run_counts().pruned(), 32);
  EXPECT_EQ(report.sweep().run_counts().succeeded(), 12);
  EXPECT_FALSE(report.verdicts(0).provisional());
  EXPECT_EQ(report.verdicts(0).rounds(), 2);

  // Both sides get the same rates, and each round its own rates and seeds.
  std::map<std::pair<int, int>, std::set<std::string>> rates;
  std::set<int64_t> seeds;
  for (const v1::Run& run : lab.cluster.Runs("tuned")) {
    rates[{run.cell_index(), run.round()}].insert(run.axes().at("lr"));
    seeds.insert(run.seed());
  }
  EXPECT_EQ((rates[{0, 1}]), (rates[{1, 1}]));
  EXPECT_NE((rates[{0, 1}]), (rates[{0, 2}]));
  EXPECT_THAT(seeds, ElementsAre(1000, 1001, 1002, 2000, 2001, 2002));
}

TEST(Halving, TheOutcomeIsTheSameHoweverACommandTakesToBeingStopped) {
  const Lab restarting("waits");
  restarting.Report({"run", "sweep.yaml"});
  EXPECT_THAT(Histories(restarting),
              Contains(testing::Pair("tuning succeeded at 900: halted, halted, succeeded", 4)));
  // These run past their rungs, often to their ends.
  for (const auto& [habits, slots] : {std::pair{"", 1}, std::pair{"saves deaf", 8}}) {
    const Lab racing(habits, slots);
    racing.Report({"run", "sweep.yaml"});
    EXPECT_EQ(racing.Outcome(), restarting.Outcome()) << habits;
    EXPECT_EQ(racing.Count("checkpoint_files"), 0);
    EXPECT_EQ(racing.Count("weights JOIN sweep_runs USING (attempt_id) WHERE state = 'pruned'"), 0);
  }
}

TEST(Halving, ACommandThatReportsOnlyAtItsEndIsNotPruned) {
  const Lab lab("quiet");
  EXPECT_THAT(lab.cluster.Run({"plan", "sweep.yaml"}).out,
              testing::AllOf(HasSubstr("Cost: 17.3 full runs"),
                             HasSubstr("starts again: at most 20 full runs"),
                             HasSubstr("none is stopped: at most 44")));
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  EXPECT_EQ(report.sweep().run_counts().succeeded(), 44);
  EXPECT_EQ(lab.Count("attempts"), 44);
  EXPECT_THAT(report.verdicts(0).summary(), HasSubstr("with 9 trials each, over 2 rounds"));

  lab.Describe("trials: 9");
  EXPECT_THAT(lab.cluster.Run({"plan", "sweep.yaml"}).err,
              HasSubstr("no trial of a and b can be stopped early"));
}

TEST(Halving, TrialsThatLeadEarlyAndDivergeLateSimplyLose) {
  const Lab lab("fragile saves");
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  EXPECT_GT(report.sweep().run_counts().diverged(), 0);
  for (const v1::CellSummary& cell : report.cells()) {
    for (const v1::RoundSummary& round : cell.rounds()) {
      EXPECT_LE(*ParseReal(round.pick().at("lr")), 0.003);
    }
    EXPECT_EQ(cell.n(), 2);
  }
  EXPECT_FALSE(report.verdicts(0).provisional());
  EXPECT_THAT(report.verdicts(0).caveats(), testing::IsEmpty());
}

TEST(Halving, APromotedTrialOfABuiltInFamilyEqualsTheUnbrokenRunToTheBit) {
  const Lab lab("", 2);
  lab.cluster.folder().Write("text.txt", SampleText());
  lab.cluster.folder().Write("test.txt", SampleText().substr(1000, 1000));
  const std::string shared =
      "data: {train: text.txt, test: test.txt}\nrecipe: {budget: 5760, context: 16, batch: 4";
  lab.cluster.folder().Write("sweep.yaml", absl::StrCat("name: tuned\n", shared, R"(}
architectures:
  tf: {family: transformer, parameters: 8K, tune: {layers: {int: [1, 3]}, heads: {int: [1, 3]}}}
  gated: {family: gated_ssm, layers: 1, parameters: 8K}
tuning: {trials: 9, rounds: 2}
)"));
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  EXPECT_EQ(report.verdicts(0).metric(), "test_loss");
  EXPECT_THAT(Histories(lab),
              Contains(testing::Pair(
                  "tuning succeeded at 90: halted, halted from 10, succeeded from 30", 4)));
  const std::vector<v1::Run> runs = lab.cluster.Runs("tuned");
  ASSERT_EQ(runs.size(), 44);
  for (const v1::Run& run : runs) EXPECT_NEAR(run.parameters(), 8000, 120);

  const v1::Run& trial = *std::ranges::find(runs, v1::RUN_STATE_SUCCEEDED, &v1::Run::state);
  lab.cluster.folder().Write(
      "whole.yaml",
      absl::StrCat("name: whole\n", shared, ", lr: ", trial.axes().at("lr"), "}\nseeds: [",
                   trial.seed(),
                   "]\narchitectures: {tf: {family: transformer, parameters: 8K, layers: ",
                   trial.axes().at("layers"), ", heads: ", trial.axes().at("heads"), "}}\n"));
  lab.Report({"run", "whole.yaml"});
  const v1::Run whole = lab.cluster.Runs("whole").at(0);
  EXPECT_EQ(AttemptsOf(lab, whole), "succeeded");
  EXPECT_EQ(whole.value(), trial.value());
  const std::string weights = Details(lab, whole).attempts(0).weights().sha256();
  EXPECT_EQ(weights.size(), 64);
  EXPECT_EQ(Details(lab, trial).attempts(2).weights().sha256(), weights);

  // Each rung's score is stored, so none is trained again.
  const int attempts = lab.Count("attempts");
  const std::vector<std::string> outcome = lab.Outcome();
  lab.Report({"run", "sweep.yaml"});
  EXPECT_EQ(lab.Count("attempts"), attempts);
  EXPECT_EQ(lab.Outcome(), outcome);
  EXPECT_THAT(Codes(lab.Report({"run", "sweep.yaml", "--fresh"})), Contains("replaced-results"));
  EXPECT_EQ(lab.Count("attempts"), 2 * attempts - 1);
  EXPECT_EQ(lab.Count("attempts WHERE resumed_at_step = 30"), 8);
}

}  // namespace
}  // namespace fairsweep
