// What users do with a tuned sweep.

#include "tests/support/await.h"
#include "tests/support/findings.h"
#include "tests/support/scripts.h"
#include "tests/tuning/lab.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(Rounds, SubmittingAgainReusesEverythingAndExtendingAddsRounds) {
  const Lab lab("saves waits");
  lab.Report({"run", "sweep.yaml"});
  const std::vector<std::string> outcome = lab.Outcome();
  const int attempts = lab.Count("attempts");
  EXPECT_EQ(lab.cluster.Json({"plan", "sweep.yaml"})["reused_run_count"], 36);
  lab.Report({"run", "sweep.yaml"});
  EXPECT_EQ(lab.Outcome(), outcome);
  EXPECT_EQ(lab.Count("attempts"), attempts);

  EXPECT_THAT(lab.cluster.Run({"extend", "tuned", "--seeds", "4"}).err, HasSubstr("give --rounds"));
  EXPECT_THAT(lab.cluster.Run({"extend", "tuned", "--rounds", "1"}).err,
              HasSubstr("already has 2 rounds"));
  EXPECT_EQ(lab.cluster.Json({"extend", "tuned", "--rounds", "4"})["added_run_count"], 36);
  lab.cluster.Json({"watch", "tuned"});
  const v1::GetReportResponse report = lab.Report({"report", "tuned"});
  EXPECT_EQ(report.sweep().look_count(), 2);
  EXPECT_EQ(report.verdicts(0).rounds(), 4);
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_EQ(report.verdicts(0).degrees_of_freedom(), 3);
}

TEST(Rounds, SidesThatIgnoreTheirSeedsAreNotJudged) {
  const Lab lab("unseeded");
  for (const char* seeds : {"1", "2"}) {
    lab.Describe(absl::StrCat("trials: 3, rounds: 2, seeds: ", seeds));
    const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
    EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_UNJUDGED);
    EXPECT_THAT(Codes(report), Contains("no-spread"));
  }
}

TEST(Rounds, UnequalTrainingOfTrialsMakesItProvisionalAlsoAfterAnImport) {
  for (const auto& [habit, code] :
       {std::pair{"seldom", "unequal-tuning"}, std::pair{"cut", "unequal-steps"}}) {
    const Lab lab(habit);
    lab.Describe("trials: 9, rounds: 3, steps: 900");
    const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
    EXPECT_TRUE(report.verdicts(0).provisional()) << habit;
    EXPECT_THAT(Codes(report), Contains(code));
    lab.cluster.Run({"export", "tuned", "--format", "json", "--output", "all.json"});
    lab.cluster.Json({"import", "all.json"});
    EXPECT_EQ(lab.Outcome("2"), lab.Outcome("1"));
    EXPECT_THAT(Codes(lab.Report({"report", "2"})), Contains(code));
  }
}

TEST(Rounds, TwoSweepsThatShareTheirTrialsEndAlike) {
  Lab lab("saves", 0);
  Cluster& cluster = lab.cluster;
  cluster.Json({"submit", "sweep.yaml"});
  cluster.Json({"submit", "sweep.yaml"});
  cluster.StartWorker({"--allow-commands", "--slots", "4"});
  for (const char* sweep : {"1", "2"}) cluster.Json({"watch", sweep});
  EXPECT_EQ(lab.Outcome("1"), lab.Outcome("2"));
  EXPECT_EQ(lab.Count("runs"), 44);
  EXPECT_EQ(lab.Count("checkpoint_files"), 0);
  for (const char* sweep : {"1", "2"}) cluster.Json({"delete", sweep});
  EXPECT_EQ(lab.Count("runs") + lab.Count("tuned_runs"), 0);
}

TEST(Rounds, FailedTrialsMakeItProvisionalAndOnceRerunChangeThePicks) {
  const Lab calm("saves");
  calm.Report({"run", "sweep.yaml"});

  const Lab lab("saves broken");
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"}, 1);
  EXPECT_TRUE(report.verdicts(0).provisional());
  EXPECT_THAT(report.verdicts(0).summary(), HasSubstr("trials failed"));
  EXPECT_THAT(Codes(report), Contains("incomplete"));
  lab.Behave("saves");
  lab.cluster.Json({"rerun", "tuned", "--failed"});
  lab.cluster.Json({"watch", "tuned"});
  EXPECT_EQ(lab.Outcome(), calm.Outcome());
  EXPECT_EQ(lab.Count("runs"), 44);

  Lab cancelled("saves", 0);
  cancelled.cluster.Json({"submit", "sweep.yaml"});
  cancelled.cluster.StartWorker({"--allow-commands"});
  Await([&] { return cancelled.Count("sweep_runs WHERE state = 'pruned'") > 0; });
  cancelled.cluster.Json({"pause", "tuned"});
  cancelled.cluster.Json({"cancel", "tuned"});
  EXPECT_EQ(cancelled.Report({"report", "tuned"}).sweep().state(), v1::SWEEP_STATE_CANCELLED);
  cancelled.cluster.StartWorker({"--allow-commands", "--slots", "3"});
  cancelled.cluster.Json({"rerun", "tuned", "--state", "cancelled"});
  cancelled.cluster.Json({"resume", "tuned"});
  cancelled.cluster.Json({"watch", "tuned"});
  EXPECT_EQ(cancelled.Outcome(), calm.Outcome());
}

TEST(Rounds, ReproducingATrialTrainsNoOther) {
  const Lab lab("saves");
  lab.Describe("trials: 3, rounds: 2, halving: false");
  lab.Report({"run", "sweep.yaml"});
  const int attempts = lab.Count("attempts");
  const v1::Run trial = lab.cluster.Runs("tuned").front();
  ASSERT_EQ(trial.phase(), "tuning");
  lab.cluster.Json({"reproduce", trial.id()});
  lab.cluster.Json({"watch", "tuned"});
  EXPECT_EQ(lab.Count("attempts"), attempts + 1);
}

TEST(Rounds, AnEditedScriptIsTunedAgainUnlessItsOldResultsAreAskedFor) {
  const Lab lab("saves waits");
  lab.Report({"run", "sweep.yaml"});
  const int attempts = lab.Count("attempts");
  const std::filesystem::path script = lab.cluster.folder().path() / "trial.py";
  lab.cluster.folder().Write("trial.py", Must(ReadFile(script)) + "# An edit.\n");
  EXPECT_EQ(lab.cluster.Json({"plan", "sweep.yaml"})["reused_run_count"], 0);
  EXPECT_THAT(Codes(lab.Report({"run", "sweep.yaml", "--reuse"})), Contains("mixed-code"));
  EXPECT_EQ(lab.Count("attempts"), attempts);
  EXPECT_EQ(lab.Outcome("2"), lab.Outcome("1"));

  lab.Behave("saves");
  EXPECT_THAT(Codes(lab.Report({"run", "sweep.yaml", "--fresh"})),
              Not(Contains("replaced-results")));
  EXPECT_THAT(Codes(lab.Report({"run", "sweep.yaml", "--fresh"})), Contains("replaced-results"));
}

TEST(Rounds, ReachEveryWayOfReadingThem) {
  const Lab lab("saves");
  lab.Describe("trials: 9, rounds: 3, steps: 900", "1e-7, 1e-3");
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  EXPECT_THAT(report.verdicts(0).summary(),
              HasSubstr("with 9 trials (2.3 full runs) each, over 3 rounds"));
  const auto edge = std::ranges::find(report.findings(), "range-edge", &v1::Finding::code);
  ASSERT_NE(edge, report.findings().end());
  EXPECT_THAT(edge->remedy(), HasSubstr("`lr: {log: [1e-7, 0.1]}`"));

  EXPECT_THAT(lab.cluster.Run({"report", "tuned"}).out,
              HasSubstr("lr=" + report.cells(0).rounds(2).pick().at("lr")));
  EXPECT_THAT(lab.cluster.Run({"report", "tuned", "--markdown"}).out, HasSubstr("## Rounds"));
  EXPECT_THAT(lab.cluster.Run({"report", "tuned", "--latex"}).out, HasSubstr("Each round's pick"));
  EXPECT_THAT(
      lab.cluster.Run({"report", "tuned", "--html", "-"}).out,
      AllOf(HasSubstr(R"(id="rounds")"), HasSubstr(R"(id="tuning")"),
            HasSubstr("val_loss against lr"), HasSubstr("lr (log-uniform from 1e-7 to 1e-3)"),
            HasSubstr("paired t-test over rounds")));
  EXPECT_THAT(lab.cluster.Run({"runs", "tuned", "--state", "pruned"}).out,
              HasSubstr("pruned at 300"));
  EXPECT_THAT(lab.cluster.Run({"report", "tuned", "--rule", "two-sigma"}).err,
              HasSubstr("paired test"));

  EXPECT_EQ(lab.Count("results WHERE phase = 'tuning' AND round = 3 AND axes ? 'lr' AND value > 0"),
            18);
  EXPECT_EQ(lab.Count("monitoring.runs WHERE state = 'pruned' AND tuned ? 'lr' AND value > 0"), 48);
  Await([&] {
    return lab.Count("monitoring.rounds WHERE score > 0 AND pruned = 8 AND pick ? 'lr'") == 6;
  });
  EXPECT_EQ(lab.cluster.Sql("SELECT rounds FROM monitoring.verdicts"), "3");

  lab.cluster.Json({"export", "tuned", "--output", "tuned.json"});
  lab.cluster.Json({"import", "tuned.json", "--name", "copy"});
  EXPECT_EQ(lab.Outcome("copy"), lab.Outcome());
  const v1::GetReportResponse copy = lab.Report({"report", "copy"});
  EXPECT_EQ(Codes(copy), Codes(report));
  EXPECT_EQ(copy.cells(1).expected_best(3).value(), report.cells(1).expected_best(3).value());

  lab.cluster.Json({"export", "tuned", "--output", "tuned.csv"});
  EXPECT_THAT(Must(ReadFile(lab.cluster.folder().path() / "tuned.csv")),
              AllOf(HasSubstr("architecture,lr,"), HasSubstr(",phase,round,trial,"),
                    HasSubstr(",confirming,3,")));
  EXPECT_THAT(lab.cluster.Run({"import", "tuned.csv"}).err, HasSubstr("export --format json"));
}

TEST(Rounds, TpeGoesTheSameWayOnOneSlotOrMany) {
  const Lab one("saves", 1);
  const Lab many("saves deaf", 8);
  for (const Lab* lab : {&one, &many}) {
    lab->Describe("trials: 18, rounds: 1, steps: 900, sampler: tpe, seeds: 1");
    lab->cluster.Json({"submit", "sweep.yaml"});
  }
  for (const Lab* lab : {&one, &many}) lab->cluster.Json({"watch", "tuned"});
  EXPECT_EQ(one.Outcome(), many.Outcome());
  EXPECT_EQ(one.cluster.Runs("tuned").size(), 38);
  EXPECT_THAT(one.Outcome().back(), HasSubstr("only one round"));
}

TEST(Rounds, TheExampleTunesBothOptimizersAndResumes) {
  const ScopedVariable path("PATH",
                            absl::StrCat(ToolPath(""), ":", GetVariable("PATH").value_or("")));
  const Lab lab("", 2);
  lab.cluster.folder().Write("train.py",
                             Must(ReadFile(SourcePath("examples/optimizers/train.py"))));
  lab.cluster.folder().Write(
      "sweep.yaml",
      absl::StrReplaceAll(Must(ReadFile(SourcePath("examples/optimizers/sweep.yaml"))),
                          {{"..", SourcePath("examples").string()},
                           {"{steps: 1800}", "{steps: 450, trials: 2, rounds: 1, seeds: 1}"}}));
  const v1::GetReportResponse report = lab.Report({"run", "sweep.yaml"});
  for (const v1::CellSummary& cell : report.cells()) {
    EXPECT_EQ(cell.rounds(0).pick().size(), 3);
    EXPECT_LT(cell.rounds(0).scores().at("test_loss"), 4);  // A guess scores ln 256, or 5.5.
  }
  EXPECT_EQ(lab.Count("attempts WHERE state = 'succeeded' AND resumed_at_step >= 50"), 2);
}

}  // namespace
}  // namespace fairsweep
