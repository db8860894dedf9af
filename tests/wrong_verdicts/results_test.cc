// What counts as a run's result. Each test has an input that misleads, and a near miss.

#include "tests/support/findings.h"
#include "tests/wrong_verdicts/bench.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(WrongVerdicts, ACrashBehindAPipeIsNoPlainWin) {
  Script(R"(
for step in range(1, 101):
    if arg[0] == "a" and step > 10: sys.exit("out of memory")
    say(step=step, val_loss=3 - step / 100 + noise()))");
  const std::string file = R"(
architectures:
  a: {command: [sh, -c, 'python -S train.py a {seed} | tee log'], files: [train.py]}
  b: {command: [sh, -c, 'python -S train.py b {seed} | tee log'], files: [train.py]}
)";
  for (const char* result : {"result: last", "result: best"}) {
    const v1::GetReportResponse report = Run(file + result);
    EXPECT_TRUE(report.verdicts(0).provisional());
    EXPECT_THAT(report.verdicts(0).summary(), HasSubstr("a ended at step 10, and b at step 100"));
    EXPECT_THAT(Codes(report), Contains("unequal-steps"));
  }
}

TEST_F(WrongVerdicts, AnotherProgramsCrashBeforeItsFirstStepIsNoPlainWin) {
  Script(
      R"(say(step=0 if arg[0] == "a" else 100, val_loss=(4 if arg[0] == "a" else 2) + noise()))");
  cluster.folder().Write("other.py", "import train");
  const v1::Verdict verdict = Run(R"(
architectures:
  a: {command: 'python -S other.py a {seed}', files: [other.py, train.py]}
  b: {command: 'python -S train.py b {seed}', files: [train.py]})")
                                  .verdicts(0);
  EXPECT_TRUE(verdict.provisional());
  EXPECT_THAT(verdict.summary(), HasSubstr("a gave no step past 0, and b ended at step 100"));
}

TEST_F(WrongVerdicts, StepsThatStartAnewInEachEpochAddUp) {
  Script(R"(
for epoch in range(2 if arg[0] == "b" else 10):
    say(epoch=epoch, step=1000 * (1 + epoch * int(arg[2])), val_loss=1 + 1 / (epoch + 1) + noise()))");
  const v1::GetReportResponse report = Run(Both("{runs_on}") + "grid: {runs_on: [0, 1]}");
  ASSERT_EQ(report.verdicts_size(), 2);
  for (const v1::Verdict& verdict : report.verdicts()) {
    EXPECT_THAT(verdict.summary(), HasSubstr("b ended at step 2000, and a at step 10000"));
  }
}

TEST_F(WrongVerdicts, AMetricFromBeforeTrainingIsNoPlainWin) {
  Script(R"(
for step in range(0, 250, 10):
    say(step=step, train_loss=1)
    if step % int(arg[2]) == 0: say(step=step, val_loss=(2 if arg[0] == "a" else 1) + noise()))");
  const v1::GetReportResponse report = Run(Both("{every}") + "grid: {every: [500, 100]}");
  EXPECT_TRUE(report.verdicts(0).provisional());
  EXPECT_THAT(report.verdicts(0).summary(), HasSubstr("last gave the metric at step 0 of 240"));
  EXPECT_FALSE(report.verdicts(1).provisional());
}

TEST_F(WrongVerdicts, ATrainingLossDoesNotPassForTheValidationLoss) {
  Script(R"(
losses = {"train": 0.5, "val": 0.6, "test": 0.7} if arg[0] == "a" else {"train": 0.1, "val": 0.9, "test": 0.2}
for epoch in range(3):
    for split in "train", "val", "test", "train": say(epoch=epoch, split=split, loss=losses[split] + noise()))");
  for (const auto& [lines, outcome] : {std::pair{"metric: loss", v1::OUTCOME_WORSE},
                                       std::pair{"metric: loss\nresult: best", v1::OUTCOME_WORSE},
                                       std::pair{"metric: val_loss", v1::OUTCOME_WORSE},
                                       std::pair{"metric: train_loss", v1::OUTCOME_BETTER}}) {
    EXPECT_EQ(Run(Both() + lines).verdicts(0).outcome(), outcome) << lines;
  }
}

TEST_F(WrongVerdicts, TheLastWeightsTestLossDoesNotPassForTheBestPoints) {
  cluster.folder().Write("train.txt", std::string(2000, 'a'));
  cluster.folder().Write("test.txt", std::string(200, 'b'));
  const std::string file = R"(
data: {train: train.txt, test: test.txt}
recipe: {context: 16, batch: 4}
architectures: {tf: {family: transformer, layers: 1, width: 8}}
)";
  EXPECT_THAT(Refusal(file + "grid: {budget: [512]}\nresult: best"),
              HasSubstr("test set at its last step"));
  EXPECT_TRUE(cluster.Run({"plan", File(file + "grid: {budget: [256, 1024]}\nbest_of: [budget]")})
                  .status.ok());
}

TEST_F(WrongVerdicts, StepsThatTheSweepAskedForAreNotUnequal) {
  Script(R"(
for epoch in range(int(arg[1])): say(step=epoch, val_loss=3 - epoch / 10 + noise()))");
  const v1::GetReportResponse report = Run(R"(
architectures: {a: {command: 'python -S train.py {seed} {epochs}', files: [train.py]}}
grid: {epochs: [3, 9]})");
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_FALSE(report.verdicts(0).provisional());
  EXPECT_THAT(Codes(report), IsEmpty());
}

TEST_F(WrongVerdicts, ACurveThatOverfitsIsJudgedAtThePointThatWasAskedFor) {
  // b stops early, once it is past its best.
  Script(R"(
curve = {"a": [2.6, 2.3, 2.2, 2.1, 2.1], "b": [2.4, 1.7, 2.3, 2.7]}[arg[0]]
for step, loss in enumerate(curve): say(step=step, val_loss=loss + noise(), test_loss=loss + 1 + noise())
say(final_acc=0.5 + noise()))");
  const v1::GetReportResponse last = Run(Both());
  EXPECT_EQ(last.verdicts(0).outcome(), v1::OUTCOME_WORSE);
  EXPECT_THAT(last.verdicts(0).summary(), HasSubstr("b is past its best"));
  EXPECT_THAT(Codes(last), Contains("past-its-best"));

  const v1::GetReportResponse best = Run(Both() + R"(result: best
compare:
  - {candidate: {architecture: b}, against: {architecture: a}}
  - {candidate: {architecture: b}, against: {architecture: a}, metric: test_loss})");
  for (const v1::Verdict& verdict : best.verdicts()) {
    EXPECT_EQ(verdict.outcome(), v1::OUTCOME_BETTER);
    EXPECT_NEAR(verdict.delta(), -0.4, 0.04);
    EXPECT_FALSE(verdict.provisional());
    EXPECT_THAT(verdict.summary(), HasSubstr("b ended at step 3, and a at step 4"));
  }
  EXPECT_THAT(Codes(best), IsEmpty());
  const v1::Run run = cluster.Runs(best.sweep().id()).back();
  EXPECT_EQ(run.best_step(), 1);
  EXPECT_NEAR(run.metrics().at("test_loss"), 2.7, 0.05);
  EXPECT_NEAR(run.metrics().at("final_acc"), 0.5, 0.05);
  EXPECT_EQ(run.attempt_count(), 1);
}

TEST_F(WrongVerdicts, AMistypedMetricFailsItsOwnSweepAlone) {
  Script(R"(say(val_loss=(2 if arg[0] == "a" else 1) + noise()))");
  // Both wait for the same runs.
  cluster.Json({"submit", File(Both() + "metric: valid_loss\npriority: -1")});
  const v1::GetReportResponse mended = Run(Both());
  EXPECT_EQ(mended.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(mended.sweep().run_counts().succeeded(), 6);

  const v1::GetReportResponse lacking = Run(Both() + "metric: f1", 1);
  EXPECT_EQ(lacking.sweep().run_counts().failed(), 6);
  EXPECT_THAT(cluster.Runs(lacking.sweep().id())[0].error(), HasSubstr("without reporting f1"));
}

TEST_F(WrongVerdicts, ALossThatBlewUpHasDiverged) {
  Script(R"(say(val_loss=(2 if arg[0] == "a" else float(arg[2])) * (1 + noise())))");
  const v1::GetReportResponse report = Run(Both("{to}") + "grid: {to: [2.6e217, 1e12, 300]}");
  for (const int blown : {0, 1}) {
    EXPECT_EQ(report.verdicts(blown).outcome(), v1::OUTCOME_UNJUDGED);
    EXPECT_THAT(report.verdicts(blown).caveats(), ElementsAre("b: 3 of 3 seeds diverged"));
  }
  EXPECT_EQ(report.verdicts(2).outcome(), v1::OUTCOME_WORSE);
  EXPECT_EQ(cluster.Runs("1")[9].state(), v1::RUN_STATE_DIVERGED);
}

TEST_F(WrongVerdicts, AnExportKeepsADivergenceInAClaimsMetric) {
  Script(R"(
mse = math.nan if arg == ["b", "3"] else (5 if arg[0] == "a" else 1) + noise()
say(val_loss=2 + noise(), mse=mse))");
  const v1::GetReportResponse report = Run(Both() + R"(seeds: 4
compare: [{candidate: {architecture: b}, against: {architecture: a}, metric: mse}])");
  EXPECT_NE(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  for (const std::string format : {"csv", "json"}) {
    const std::string text = cluster.Run({"export", "1", "--format", format}).out;
    cluster.Json({"import", cluster.folder().Write("copy", text), "--name", format});
    EXPECT_EQ(Report(format).verdicts(0).summary(), report.verdicts(0).summary());
  }
}

TEST_F(WrongVerdicts, AFirstResultCountsUntilItIsOpenlyReplaced) {
  Script(R"(
again = os.path.exists(here + "/again")
say(val_loss=math.nan if arg == ["b", "0"] and not again else 2 - again + noise()))");
  const v1::GetReportResponse first = Run(Both());
  cluster.folder().Write("again", "");

  cluster.Json({"pause", "1"});
  EXPECT_EQ(cluster.Json({"rerun", "1", "--where", "architecture=b"})["kept_count"], 3);
  EXPECT_EQ(Report("1").verdicts(0).summary(), first.verdicts(0).summary());
  cluster.Json({"resume", "1"});
  cluster.Json({"watch", "1"});
  EXPECT_EQ(Report("1").verdicts(0).summary(), first.verdicts(0).summary());
  const v1::Run kept = cluster.Runs("1")[3];
  EXPECT_EQ(kept.state(), v1::RUN_STATE_DIVERGED);
  EXPECT_NEAR(kept.rerun().value(), 1, 0.05);
  EXPECT_THAT(cluster.Run({"runs", "1"}).out, HasSubstr("rerun"));
  EXPECT_EQ(Run(Both()).verdicts(0).summary(), first.verdicts(0).summary());

  cluster.Json({"rerun", "1", "--where", "architecture=b", "--replace"});
  cluster.Json({"watch", "1"});
  for (const v1::GetReportResponse& report : {Report("1"), Run(Both())}) {
    EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
    EXPECT_THAT(report.verdicts(0).summary(), HasSubstr("b: 3 of 3 seeds replaced"));
    EXPECT_THAT(Codes(report), Contains("replaced-results"));
  }
  EXPECT_EQ(cluster.Runs("1")[3].replaced().state(), v1::RUN_STATE_DIVERGED);
  EXPECT_THAT(cluster.Run({"report", "1", "--html", "-"}).out,
              HasSubstr("The first result of 3 runs was replaced"));
}

TEST_F(WrongVerdicts, ARunThatFailedHasNoResultToReplace) {
  Script(R"(
if arg[0] == "b" and not os.path.exists(here + "/mended"): sys.exit(1)
say(val_loss=(2 if arg[0] == "a" else 1) + noise()))");
  Run(Both(), 1);
  cluster.folder().Write("mended", "");
  cluster.Json({"rerun", "1", "--failed"});
  cluster.Json({"watch", "1"});
  EXPECT_EQ(Report("1").verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_THAT(Codes(Report("1")), IsEmpty());
}

TEST_F(WrongVerdicts, RaisingTheSeedsInTheFilePaysForTheEarlierLooks) {
  Script("say(val_loss=2 + noise())");
  for (const auto& [seeds, looks] :
       {std::pair{2, 1}, std::pair{2, 1}, std::pair{3, 2}, std::pair{4, 3}, std::pair{4, 3}}) {
    const v1::GetReportResponse report = Run(absl::StrCat(Both(), "seeds: ", seeds));
    EXPECT_EQ(report.sweep().look_count(), looks);
    EXPECT_DOUBLE_EQ(report.verdicts(0).adjusted_p_value(),
                     std::min(1.0, looks * report.verdicts(0).p_value()));
  }
  EXPECT_EQ(Run(Both() + "seeds: [10, 11]").sweep().look_count(), 1);
}

}  // namespace
}  // namespace fairsweep
