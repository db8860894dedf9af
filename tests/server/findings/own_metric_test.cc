// Findings about claims that name a metric of their own.

#include "tests/server/findings/study.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// Verdict 0 is on the sweep's loss, and verdict 1 on speed, where more is better.
Study LossAndSpeed() {
  Study study = Study::Of({"new:routed", "wide:transformer", "deep:transformer"}, R"(
      "judging": {"compare": [
        {"candidate": {"architecture": "new"}, "against": {"family": "transformer"}},
        {"candidate": {"architecture": "new"}, "against": {"family": "transformer"},
         "metric": "tokens_per_second"}]})");
  study.SetMetric("tokens_per_second",
                  {{"new", Around(900)}, {"wide", Around(500)}, {"deep", Around(500)}});
  return study;
}

Findings WithSoundLosses(Study& study) {
  return study.DiagnoseMeans({{"new", 2}, {"wide", 3}, {"deep", 3}});
}

TEST(OwnMetric, ASoundSweepHasNoFindings) {
  Study study = LossAndSpeed();
  EXPECT_THAT(WithSoundLosses(study), IsEmpty());
}

TEST(OwnMetric, TheSweepsMetricDoesNotWeakenIt) {
  Study study = LossAndSpeed();
  study.comparisons.erase(study.comparisons.begin());
  EXPECT_THAT(study.DiagnoseMeans({{"new", 2.808}, {"wide", 2.835}, {"deep", 3.477}}), IsEmpty());
}

TEST(OwnMetric, IsCheckedInItsOwnFiguresAndDirection) {
  Study study = LossAndSpeed();
  study.SetMetric("tokens_per_second",
                  {{"new", Around(900)}, {"wide", Around(899)}, {"deep", Around(500)}});
  const v1::Finding finding = Only(WithSoundLosses(study), "baseline-shape");
  EXPECT_THAT(finding.message(),
              AllOf(StartsWith("In tokens_per_second, the result depends"),
                    HasSubstr("80.0% better than deep"), HasSubstr("899 to 500")));
  EXPECT_THAT(finding.verdicts(), ElementsAre(1));
}

TEST(OwnMetric, RunsThatLackItAreIncomplete) {
  Study study = LossAndSpeed();
  study.SetMetric("tokens_per_second",
                  {{"new", Around(900)}, {"wide", Around(500)}, {"deep", {495, 505, kFailed}}});
  const v1::Finding finding = Only(WithSoundLosses(study), "incomplete");
  EXPECT_THAT(finding.message(), HasSubstr("gave no finite value: 1 of 3 seeds in deep"));
  EXPECT_THAT(finding.verdicts(), ElementsAre(1));
}

TEST(OwnMetric, AModelThatGuessesWeakensTheVerdictOnItsSlope) {
  Study study = LossAndSpeed();
  v1::SweepSpec& spec = study.evidence.spec;
  spec.mutable_judging()->mutable_compare(1)->set_metric("accuracy_slope");
  spec.mutable_data()->mutable_classification()->set_majority_share(0.5);
  spec.mutable_data()->mutable_valid()->set_example_count(872);
  study.SetMetric("accuracy_slope",
                  {{"new", Around(-0.01)}, {"wide", Around(-0.6)}, {"deep", Around(-0.6)}});
  study.adjust = [](v1::GetReportResponse& report) {
    (*report.mutable_cells(0)->mutable_metrics())["accuracy"].set_mean(0.51);
  };
  EXPECT_THAT(Only(WithSoundLosses(study), "near-chance").verdicts(), ElementsAre(1));
}

TEST(OwnMetric, WhatNoMetricDecidesIsToldOnceForAllVerdicts) {
  Study study = LossAndSpeed();
  study["new"].set_parameters(70'000);
  study.SetMetric("tokens_per_second", {{"new", {900}}, {"wide", {500}}, {"deep", {500, kFailed}}});
  study.adjust = [](v1::GetReportResponse& report) {
    for (v1::CellSummary& cell : *report.mutable_cells()) {
      cell.add_hardware()->set_device_kind(cell.index() == 0 ? "cuda" : "cpu");
    }
  };
  const Findings findings = study.Diagnose({{"new", {2}}, {"wide", {3}}, {"deep", {3, kFailed}}});
  for (const char* code : {"single-seed", "incomplete", "parameter-mismatch", "mixed-hardware"}) {
    EXPECT_THAT(Only(findings, code).verdicts(), ElementsAre(0, 1)) << code;
  }
}

}  // namespace
}  // namespace fairsweep
