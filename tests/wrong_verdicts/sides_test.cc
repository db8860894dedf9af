// Whether the sides are compared fairly. Each test has an input that misleads, and a near miss.

#include "tests/support/findings.h"
#include "tests/support/places.h"
#include "tests/wrong_verdicts/bench.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST_F(WrongVerdicts, BuiltInModelsWithNoRateAreTuned) {
  const std::string file =
      absl::StrCat("data: {train: ", SourcePath("examples/quickstart/opticks.txt").string(), R"(}
recipe: {context: 32, batch: 16, budget: 100K}
seeds: 5
architectures:
  transformer: {family: transformer, layers: 1, parameters: 15K}
  routed: {family: routed, layers: 2, parameters: 15K}
)");
  EXPECT_THAT(cluster.Run({"plan", File(file)}).out, HasSubstr("At least 30 and at most 150 runs"));
  const v1::GetReportResponse tuned = Run(file);
  EXPECT_EQ(tuned.verdicts(0).outcome(), v1::OUTCOME_BETTER) << tuned.verdicts(0).summary();
  EXPECT_THAT(Codes(tuned), Not(Contains(HasSubstr("lr-un"))));

  for (const char* one_rate : {"bracket: false", "grid: {lr: 3e-4}"}) {
    const v1::GetReportResponse untuned = Run(file + one_rate);
    EXPECT_THAT(untuned.verdicts(0).summary(), HasSubstr("both at lr 3e-4: worse"));
    EXPECT_THAT(Codes(untuned), Contains("lr-untuned"));
    EXPECT_THAT(cluster.Run({"plan", File(file + one_rate)}).out, HasSubstr("lr-untuned"));
  }
}

TEST_F(WrongVerdicts, AMetricThatClaimsWantBothWaysCountsEachSeedOnce) {
  Script("say(val_loss=2 + noise(), size=5 + noise())");
  const std::string claim =
      "- {candidate: {architecture: a}, against: {architecture: b}, metric: size, goal: ";
  const std::string one_way = absl::StrCat(Both(), "compare:\n", claim, "minimize}\n");
  const double p_value = Run(one_way).verdicts(0).p_value();
  EXPECT_EQ(Run(absl::StrCat(one_way, claim, "maximize}\n")).verdicts(0).p_value(), p_value);
}

TEST_F(WrongVerdicts, ARateIsTunedUnderAnyOfItsNames) {
  // They are equally good, at different rates.
  Script(R"(
best = {"a": -3, "b": -2}[arg[0]]
luck = {"a": [0, 0.01, -0.01], "b": [0.01, -0.01, 0.002]}[arg[0]][int(arg[1])]
say(val_loss=2 + 0.3 * (math.log10(float(arg[2])) - best) ** 2 + luck))");
  const auto run = [&](std::string_view axis, std::string_view more) {
    return Run(absl::StrCat(Both(absl::StrCat("{", axis, "}")), "grid: {", axis,
                            ": [1e-4, 1e-3]}\n", more));
  };
  for (const v1::GetReportResponse& report :
       {run("optimizer.lr", "bracket: true"), run("eta", "bracket: true\nbest_of: [eta]")}) {
    ASSERT_EQ(report.verdicts_size(), 1);
    EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_WITHIN_NOISE);
    EXPECT_THAT(report.verdicts(0).summary(), HasSubstr(" 0.01) is"));
  }
  EXPECT_THAT(Codes(run("optimizer.lr", "")), Contains("lr-unbracketed"));
  EXPECT_EQ(run("min_lr", "").verdicts_size(), 2);
}

TEST_F(WrongVerdicts, AMetricsDirectionIsKnownOrAskedFor) {
  Script(R"(
value = (0.8 if arg[0] == "a" else 0.9) + noise()
say(f1=value, valAUC=value, reward=value, rmse=value, score=value))");
  for (const char* metric : {"f1", "valAUC", "reward", "score\ngoal: maximize"}) {
    EXPECT_EQ(Run(Both() + "metric: " + metric).verdicts(0).outcome(), v1::OUTCOME_BETTER)
        << metric;
  }
  EXPECT_EQ(Run(Both() + "metric: rmse").verdicts(0).outcome(), v1::OUTCOME_WORSE);
  EXPECT_THAT(Refusal(Both() + "metric: score"), HasSubstr("`goal: maximize`"));
}

TEST_F(WrongVerdicts, NothingIsPickedOnTheTestSetUnasked) {
  Script(R"(
val, test = {"a0.01": (0.9, 0.8), "a0.1": (0.8, 0.95)}.get(arg[0] + arg[2], (0.85, 0.87))
say(val_acc=val + noise() / 5, test_acc=test + noise() / 5))");
  const auto run = [&](std::string_view more) {
    return Run(absl::StrCat(Both("{lr}"), R"(grid: {lr: [0.01, 0.1]}
metric: val_acc
compare: {candidate: {architecture: a}, against: {architecture: b}, metric: test_acc)",
                            more, "}"));
  };
  const v1::GetReportResponse honest = run("");
  EXPECT_EQ(honest.verdicts(0).outcome(), v1::OUTCOME_WORSE);
  EXPECT_THAT(honest.verdicts(0).summary(), HasSubstr("in test_acc, picked by val_acc"));
  EXPECT_THAT(Codes(honest), Not(Contains("picked-on-test")));

  const v1::GetReportResponse leaky = run(", select_by: test_acc");
  EXPECT_EQ(leaky.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  EXPECT_THAT(leaky.verdicts(0).summary(), HasSubstr("picked by test_acc"));
  EXPECT_THAT(Codes(leaky), Contains("picked-on-test"));
}

TEST_F(WrongVerdicts, ANoisyContenderBlocksOnlyAGapOfItsOwnSize) {
  Script(R"(
seeds = {"a1": [1.81, 1.84, 1.83], "a2": [1.81, 1.92, 1.77]}.get(arg[0] + arg[2])
say(val_loss=seeds[int(arg[1])] if seeds else float(arg[3]) + noise()))");
  const v1::GetReportResponse report =
      Run(Both("{lr} {level}") + "grid: {lr: [1, 2], level: [1.5, 1.75]}");
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_BETTER);
  // The figures of a verdict that is blocked do not contradict each other.
  const v1::Verdict& blocked = report.verdicts(1);
  EXPECT_EQ(blocked.outcome(), v1::OUTCOME_WITHIN_NOISE);
  EXPECT_THAT(blocked.reason(), HasSubstr("does not clearly beat a lr 2"));
  EXPECT_FALSE(blocked.has_detectable_gap() || blocked.has_seeds_to_settle());
  EXPECT_GT(report.verdicts(0).detectable_gap(),
            report.verdicts(0).interval().high() - report.verdicts(0).delta());
}

TEST_F(WrongVerdicts, AnAxisThatNeverReachesTrainingIsNotJudged) {
  Script(R"(
on = bool(arg[1]) if arg[2] == "carelessly" else arg[1] == "true"
say(val_loss=2 - 1e-4 * on + random.Random(arg[0]).gauss(0, 0.002)))");
  const v1::GetReportResponse report = Run(R"(
architectures: {net: {command: 'python -S train.py {seed} {augment} {read}', files: [train.py]}}
grid: {augment: [false, true], read: [carelessly, carefully]}
margin: 1%)");
  EXPECT_EQ(report.verdicts(0).outcome(), v1::OUTCOME_UNJUDGED);
  EXPECT_EQ(report.verdicts(1).outcome(), v1::OUTCOME_EQUIVALENT);
  ASSERT_THAT(Codes(report), ElementsAre("identical-cells"));
  EXPECT_THAT(report.findings(0).verdicts(), ElementsAre(0));
}

TEST_F(WrongVerdicts, ManyTriesAgainstOneAreCounted) {
  Script(R"(say(val_loss=(2 if arg[0] == "old" else 1) + noise()))");
  const auto run = [&](std::string_view widths) {
    return Run(absl::StrCat(R"(
architectures:
  old: {command: 'python -S train.py old {seed} {width}', files: [train.py], width: )",
                            widths, R"(}
  new: {command: 'python -S train.py new {seed} {width}', files: [train.py], width: [1, 2, 3, 4]}
compare: {candidate: {architecture: new}, against: {architecture: old}})"));
  };
  const v1::GetReportResponse uneven = run("1");
  EXPECT_THAT(uneven.verdicts(0).summary(), HasSubstr("with 4 configurations against 1: better"));
  EXPECT_THAT(Codes(uneven), Contains("unequal-tuning"));
  EXPECT_THAT(Codes(run("[1, 2, 3]")), Not(Contains("unequal-tuning")));
}

TEST_F(WrongVerdicts, AnAxisThatCannotReachTheCommandIsRefused) {
  Script(R"(say(val_loss=len(arg[2]) + noise()))");
  EXPECT_THAT(Refusal(Both("{device}") + "grid: {device: [cpu, mps]}"), HasSubstr("grid.device"));
  EXPECT_THAT(Refusal(Both("{device}") + "recipe: {device: mps}"), HasSubstr("recipe.device"));
  EXPECT_THAT(Codes(Run(Both("{backend}") + "grid: {backend: [cpu, mps]}\ndevice: cpu")),
              IsEmpty());
}

TEST_F(WrongVerdicts, AWholeNumberArrivesAsAnInteger) {
  Script(R"(say(val_loss=int(arg[2]) + 1 + noise(), has_point=int("." in arg[3])))");
  const v1::GetReportResponse report =
      Run(Both("{warmup} {clip}") + "grid: {warmup: [0, 500]}\nrecipe: {clip: 1.0}");
  EXPECT_EQ(report.sweep().run_counts().succeeded(), 12);
  EXPECT_EQ(report.cells(0).metrics().at("has_point").mean(), 1);
}

}  // namespace
}  // namespace fairsweep
