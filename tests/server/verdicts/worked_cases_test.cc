#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "server/verdicts/statistics.h"
#include "tests/server/verdicts/table.h"

namespace fairsweep {
namespace {

// Made-up losses, with the statistics that SciPy gives for them by the rules of
// docs/reference/verdicts.md.
struct WorkedCase {
  const char* name;
  std::vector<Values> candidates;
  std::vector<Values> baselines;
  double delta;
  double degrees_of_freedom;
  double interval_low;
  double interval_high;
  double two_sigma_band;
  double p_value;
  double holm_over_all_cases;
  v1::Outcome welch;
  v1::Outcome two_sigma;
};

std::vector<WorkedCase> WorkedCases() {
  return {
      {"clear win",
       {{1.504, 1.516, 1.528}},
       {{1.644, 1.668, 1.692}},
       -0.152,
       2.941176471,
       -0.201864794,
       -0.102135206,
       0.053665631,
       0.00244444616,
       0.0171111231,
       v1::OUTCOME_BETTER,
       v1::OUTCOME_BETTER},
      {"inside the noise",
       {{1.924, 1.942, 1.96}},
       {{1.961, 1.993, 2.025}},
       -0.051,
       3.150450088,
       -0.116673473,
       0.014673473,
       0.073430239,
       0.0912501744,
       0.273750523,
       v1::OUTCOME_WITHIN_NOISE,
       v1::OUTCOME_WITHIN_NOISE},
      {"the rules disagree",
       {{2.0, 2.01, 2.02, 2.03, 2.04, 2.05, 2.06, 2.07}},
       {{2.05, 2.06, 2.07, 2.08, 2.09, 2.1, 2.11, 2.12}},
       -0.05,
       14.0,
       -0.076268165,
       -0.023731835,
       0.069282032,
       0.00111980651,
       0.00895845208,
       v1::OUTCOME_BETTER,
       v1::OUTCOME_WITHIN_NOISE},
      {"unequal counts and spreads",
       {{3.1, 2.6}},
       {{2.4, 2.41, 2.39, 2.42, 2.4}},
       0.446,
       1,
       -2.73121184,
       3.62321184,
       0.707474381,
       0.325304161,
       0.603435148,
       v1::OUTCOME_WITHIN_NOISE,
       v1::OUTCOME_WITHIN_NOISE},
      {"clear loss",
       {{3.4, 3.43, 3.45}},
       {{3.27, 3.29, 3.31, 3.28}},
       0.139166667,
       2,
       0.0666535281,
       0.211679805,
       0.060827625,
       0.0143503626,
       0.0717518128,
       v1::OUTCOME_WORSE,
       v1::OUTCOME_WORSE},
      {"beats the weak shapes only",
       {{2.78, 2.81, 2.83}},
       {{2.8, 2.84, 2.87}, {3.05, 3.08, 3.11}, {3.45, 3.48, 3.5}},
       -0.03,
       3.625433526,
       -0.102171997,
       0.042171997,
       0.086409876,
       0.301717574,
       0.603435148,
       v1::OUTCOME_WITHIN_NOISE,
       v1::OUTCOME_WITHIN_NOISE},
      {"best of three learning rates",
       {{2.3, 2.33, 2.27}, {1.98, 2.0, 2.02}, {1.89, 1.9, 1.91}},
       {{1.97, 1.99, 2.02}},
       -0.093333333,
       2.616216216,
       -0.147485231,
       -0.039181436,
       0.054160256,
       0.0411453812,
       0.164581525,
       v1::OUTCOME_BETTER,
       v1::OUTCOME_BETTER},
      {"one unstable learning rate",
       {{1.99, 2.0, 2.01}},
       {{2.2, 2.21, 2.23}, {2.5, 2.6, 5.0}},
       -0.213333333,
       3.448275862,
       -0.244542173,
       -0.182124494,
       0.036514837,
       0.0001046556,
       0.0009419004,
       v1::OUTCOME_BETTER,
       v1::OUTCOME_BETTER},
      {"large offset",
       {{1000000000.1, 1000000000.2, 1000000000.3}},
       {{1000000000.6, 1000000000.7, 1000000000.9}},
       -0.533333302,
       3.448275522,
       -0.845421637,
       -0.221244966,
       0.365148285,
       0.0105550879,
       0.0633305276,
       v1::OUTCOME_BETTER,
       v1::OUTCOME_BETTER},
  };
}

void ExpectClose(double actual, double expected) {
  EXPECT_NEAR(actual, expected, 1e-5 * std::abs(expected));
}

TEST(WorkedCases, EachAgreesWithSciPy) {
  v1::Judging two_sigma;
  two_sigma.set_rule(v1::RULE_TWO_SIGMA);
  for (const WorkedCase& worked : WorkedCases()) {
    SCOPED_TRACE(worked.name);
    const v1::Verdict verdict = JudgeSides(worked.candidates, worked.baselines);
    ExpectClose(verdict.delta(), worked.delta);
    ExpectClose(verdict.degrees_of_freedom(), worked.degrees_of_freedom);
    ExpectClose(verdict.interval().low(), worked.interval_low);
    ExpectClose(verdict.interval().high(), worked.interval_high);
    ExpectClose(verdict.two_sigma_band(), worked.two_sigma_band);
    ExpectClose(verdict.p_value(), worked.p_value);
    EXPECT_EQ(verdict.outcome(), worked.welch);
    EXPECT_EQ(JudgeSides(worked.candidates, worked.baselines, two_sigma).outcome(),
              worked.two_sigma);
  }
}

TEST(WorkedCases, HolmsCorrectionOverAllOfThemAgreesToo) {
  const std::vector<WorkedCase> cases = WorkedCases();
  std::vector<double> p_values;
  p_values.reserve(cases.size());
  for (const WorkedCase& worked : cases) {
    p_values.push_back(JudgeSides(worked.candidates, worked.baselines).p_value());
  }
  const std::vector<double> adjusted = HolmAdjust(p_values);
  for (size_t i = 0; i < cases.size(); ++i) ExpectClose(adjusted[i], cases[i].holm_over_all_cases);
}

}  // namespace
}  // namespace fairsweep
