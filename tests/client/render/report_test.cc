#include "client/render/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/client/render/sample_report.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(ReportTest, OpensWithSentencesThenCellsThenFigures) {
  EXPECT_EQ(RenderReport(SampleReport()), R"(routed is 1.0% below wide at 16M: within seed noise

No findings in the checks of seeds, steps, tuning, baselines, sizes and hardware. Your code and data were not checked.

val_loss (lower is better) in sweep 3 (shapes): 5 succeeded, 3 diverged, 1 failed
architecture  lr    budget  parameters  seeds    mean      sd  not averaged
wide          3e-4  16M         61,880      3  2.8350  0.0120
routed        3e-3  16M         60,800      2  2.8080  0.0200  1 failed
routed        1     16M         60,800      0       -       -  3 diverged

verdict           outcome           diff        95% interval  adj. p  2-sigma  detects  settle
16M
  routed vs wide  within noise*  -0.0270  -0.1210 to +0.0670   0.264   0.0466   0.0900       8

Rule: Welch's t-test, adj. p < 0.05, with Holm's correction within each setting.
diff: candidate minus baseline, each at its best. Intervals are not adjusted.
detects: the smallest true gap that these seeds would show four times out of five.
settle: the seeds per cell that would show a true gap of diff as often.
* Provisional: some of its runs have no result, or ended at unequal steps.
)");
}

TEST(ReportTest, NamesLearningRatesWhenNothingElseDiffers) {
  v1::GetReportResponse report = SampleReport();
  (*report.mutable_verdicts(0)->mutable_baseline())["architecture"] = "routed";
  EXPECT_THAT(RenderReport(report), HasSubstr("  lr=3e-3 vs lr=3e-4  "));
}

TEST(ReportTest, SmallFiguresKeepToTheDecimalsBesideThem) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_cells(0)->set_sd(8.3e-4);
  report.mutable_cells(1)->set_sd(2e-6);
  for (const double tie : {-0.0, -1e-17, 1e-17}) {
    report.mutable_verdicts(0)->set_delta(tie);
    EXPECT_THAT(RenderReport(report), HasSubstr("noise*  0.0000  -0.1210"));
  }
  EXPECT_THAT(RenderReport(report), HasSubstr("2.8350    0.0008\n"));
  EXPECT_THAT(RenderReport(report), HasSubstr("2.8080  2.00e-06"));
}

TEST(ReportTest, PutsAddedRatesBesideTheirArchitecture) {
  v1::GetReportResponse report = SampleReport();
  for (const char* rate : {"1e-3", "1e-4"}) {
    v1::CellSummary added = report.cells(0);
    added.set_index(report.cells_size());
    (*added.mutable_axes())["lr"] = rate;
    *report.add_cells() = added;
  }
  EXPECT_THAT(RenderReport(report),
              testing::ContainsRegex("\nwide +1e-4[^\n]*\nwide +3e-4[^\n]*\nwide +1e-3[^\n]*"
                                     "\nrouted +3e-3"));
}

TEST(ReportTest, HeadsEachSettingOnce) {
  v1::GetReportResponse report = SampleReport();
  for (const char* budget : {"130M", "16M"}) {
    *report.add_verdicts() = report.verdicts(0);
    (*report.mutable_verdicts()->rbegin()->mutable_setting())["budget"] = budget;
  }
  EXPECT_THAT(RenderReport(report),
              testing::ContainsRegex("\n16M\n(  routed[^\n]*\n){2}130M\n  routed[^\n]*\n\n"));
}

TEST(ReportTest, StatesTheRuleThatWasApplied) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_judging()->set_rule(v1::RULE_TWO_SIGMA);
  EXPECT_THAT(RenderReport(report), HasSubstr("Rule: two-sigma, "));
}

TEST(ReportTest, SaysSoWhenNothingIsCompared) {
  v1::GetReportResponse report = SampleReport();
  report.clear_verdicts();
  EXPECT_THAT(RenderReport(report), testing::StartsWith("No verdicts"));
  EXPECT_THAT(RenderReport(report), testing::EndsWith("3 diverged\n"));
}

TEST(ReportTest, ListsFindingsWithTheirRemediesAfterTheVerdicts) {
  v1::GetReportResponse report = SampleReport();
  *report.add_findings() = SampleFinding();
  report.mutable_findings(0)->mutable_message()->append("\x1b[2J");
  EXPECT_THAT(RenderReport(report), HasSubstr(R"(within seed noise

1 finding:
  incomplete: routed lost 1 of 3 seeds\x1b[2J
    Remedy: rerun it

val_loss )"));
}

TEST(ReportTest, ShowsEquivalenceWithItsMargin) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_judging()->mutable_margin()->set_share(0.07);
  v1::Verdict& verdict = *report.mutable_verdicts(0);
  verdict.set_outcome(v1::OUTCOME_EQUIVALENT);
  verdict.set_margin(0.1984);
  verdict.set_equivalence_p_value(0.012);
  EXPECT_THAT(RenderReport(report),
              testing::AllOf(HasSubstr("  equivalent*  "), HasSubstr("adj. p  margin  equiv. p"),
                             HasSubstr("0.264  0.1984     0.012"),
                             HasSubstr("margin: 7% of the baseline. ")));
}

TEST(ReportTest, SaysWhatTheLooksCost) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_sweep()->set_look_count(3);
  report.mutable_verdicts(0)->set_look(5);
  EXPECT_THAT(
      RenderReport(report),
      testing::AllOf(HasSubstr("within noise*     5  -0.0270"), Not(HasSubstr("Holm")),
                     HasSubstr("p x 3 looks x the number of verdicts within each setting.")));
  report.mutable_judging()->set_correction(v1::CORRECTION_NONE);
  EXPECT_THAT(RenderReport(report), HasSubstr("where adj. p = p x 3 looks.\n"));
}

TEST(ReportTest, NamesTheMetricOfAClaimThatHasItsOwn) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_verdicts(0)->set_metric("val_loss");
  EXPECT_THAT(RenderReport(report), Not(HasSubstr("metric")));
  report.mutable_verdicts(0)->set_metric("train_seconds");
  EXPECT_THAT(RenderReport(report), HasSubstr("routed vs wide  train_seconds  within noise"));
}

TEST(ReportTest, GivesTheCellsFiguresOnEachMetricThatAClaimNames) {
  v1::GetReportResponse report = SampleReport();
  const auto claim = FromText<v1::Claim>("metric: 'accuracy' goal: GOAL_MAXIMIZE");
  for (int twice = 0; twice < 2; ++twice) *report.mutable_judging()->add_compare() = claim;
  (*report.mutable_cells(0)->mutable_metrics())["accuracy"] =
      FromText<v1::MetricSummary>("n: 3 mean: 0.75 sd: 0.01");
  const std::string text = RenderReport(report);
  EXPECT_THAT(text, HasSubstr("seeds  val_loss      sd  accuracy      sd  not averaged\n"));
  EXPECT_THAT(text, HasSubstr("3    2.8350  0.0120    0.7500  0.0100\n"));
  EXPECT_THAT(text, HasSubstr("2    2.8080  0.0200         -       -  1 failed\n"));
  EXPECT_THAT(text, HasSubstr("Some claims are on accuracy (higher is better).\n"));
}

TEST(ReportTest, NeverGivesAnUnknownSizeAsZero) {
  v1::GetReportResponse report = SampleReport();
  report.mutable_cells(0)->clear_parameters();
  EXPECT_THAT(RenderReport(report), HasSubstr("3e-4  16M                     3  2.8350"));
  for (v1::CellSummary& cell : *report.mutable_cells()) cell.clear_parameters();
  EXPECT_THAT(RenderReport(report), Not(HasSubstr("parameters")));
}

}  // namespace
}  // namespace fairsweep
