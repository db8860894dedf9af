#include "client/render/report.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/client/render/from_text.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

v1::GetReportResponse Report() {
  return FromText<v1::GetReportResponse>(R"pb(
    sweep {
      id: "3"
      name: "shapes"
      run_counts { total: 9 succeeded: 5 diverged: 3 failed: 1 }
    }
    judging { metric: "val_loss" goal: GOAL_MINIMIZE rule: RULE_WELCH alpha: 0.05 }
    axis_names: [ "architecture", "lr", "budget" ]
    cells {
      axes { key: "architecture" value: "wide" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "3e-4" }
      parameters: 61880
      n: 3
      mean: 2.835
      sd: 0.012
      run_counts { succeeded: 3 }
    }
    cells {
      axes { key: "architecture" value: "routed" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "3e-3" }
      parameters: 60800
      n: 2
      mean: 2.808
      sd: 0.02
      run_counts { succeeded: 2 failed: 1 }
    }
    cells {
      axes { key: "architecture" value: "routed" }
      axes { key: "budget" value: "16M" }
      axes { key: "lr" value: "1" }
      parameters: 60800
      run_counts { diverged: 3 }
    }
    verdicts {
      summary: "routed is 1.0% below wide at 16M: within seed noise"
      candidate { key: "architecture" value: "routed" }
      candidate { key: "lr" value: "3e-3" }
      baseline { key: "architecture" value: "wide" }
      baseline { key: "lr" value: "3e-4" }
      setting { key: "budget" value: "16M" }
      outcome: OUTCOME_WITHIN_NOISE
      provisional: true
      delta: -0.027
      interval { low: -0.121 high: 0.067 }
      adjusted_p_value: 0.2641
      two_sigma_band: 0.0466
      detectable_gap: 0.09
      seeds_to_settle: 8
    }
  )pb");
}

TEST(ReportTest, OpensWithSentencesThenCellsThenFigures) {
  EXPECT_EQ(RenderReport(Report()), R"(routed is 1.0% below wide at 16M: within seed noise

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
* Provisional: some of its runs have no result.
)");
}

TEST(ReportTest, NamesLearningRatesWhenNothingElseDiffers) {
  v1::GetReportResponse report = Report();
  (*report.mutable_verdicts(0)->mutable_baseline())["architecture"] = "routed";
  EXPECT_THAT(RenderReport(report), HasSubstr("  lr=3e-3 vs lr=3e-4  "));
}

TEST(ReportTest, StatesTheRuleThatWasApplied) {
  v1::GetReportResponse report = Report();
  report.mutable_judging()->set_rule(v1::RULE_TWO_SIGMA);
  EXPECT_THAT(RenderReport(report), HasSubstr("Rule: two-sigma, "));
}

TEST(ReportTest, SaysSoWhenNothingIsCompared) {
  v1::GetReportResponse report = Report();
  report.clear_verdicts();
  EXPECT_THAT(RenderReport(report), testing::StartsWith("No verdicts"));
  EXPECT_THAT(RenderReport(report), testing::EndsWith("3 diverged\n"));
}

}  // namespace
}  // namespace fairsweep
