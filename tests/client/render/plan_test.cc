#include "client/render/plan.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/render/report.h"
#include "tests/client/render/sample_report.h"

namespace fairsweep {
namespace {

v1::PlanSweepResponse CommandPlan() {
  return FromText<v1::PlanSweepResponse>(R"pb(
    cells {
      axes { key: "architecture" value: "mine" }
      family: "command"
    }
    seeds: [ 0, 1, 2 ]
    run_count: 3
    max_run_count: 3
  )pb");
}

TEST(PlanTest, ShowsCellsInTheOrderOfTheGridAndTheWork) {
  const auto spec = FromText<v1::SweepSpec>(R"pb(
    name: "shapes"
    grid { name: "precision" }
    grid { name: "budget" }
    data {
      train { token_count: 9500 }
      valid { token_count: 500 }
    }
  )pb");
  const auto plan = FromText<v1::PlanSweepResponse>(R"pb(
    cells {
      axes { key: "budget" value: "16M" }
      axes { key: "precision" value: "ternary" }
      axes { key: "architecture" value: "r" }
      family: "routed"
      parameters: 60800
      full_precision_parameters: 1408
      steps: 245
    }
    seeds: [ 0, 1, 2 ]
    run_count: 3
    reused_run_count: 1
  )pb");
  EXPECT_EQ(RenderPlan(spec, plan),
            "architecture  precision  budget  family  parameters  full precision  steps\n"
            "r             ternary    16M     routed      60,800           1,408    245\n\n"
            "shapes: 1 cell x 3 seeds = 3 runs (2 to train, 1 reused); 0 verdicts.\n"
            "Data: 9,500 tokens to train on, 500 to validate on.\n\n"
            "No findings so far; some need results.\n");
}

TEST(PlanTest, ShowsWhatWasSolvedBesideTheTierAndWhatIsFrozen) {
  const auto plan = FromText<v1::PlanSweepResponse>(R"pb(
    cells {
      axes { key: "architecture" value: "d" }
      axes { key: "parameters" value: "60K" }
      family: "decoder"
      parameters: 60128
      frozen_parameters: 8192
      options {
        fields {
          key: "ffn"
          value { number_value: 120 }
        }
        fields {
          key: "width"
          value { number_value: 32 }
        }
        fields {
          key: "layers"
          value { number_value: 3 }
        }
      }
      solved: [ "ffn", "width" ]
    }
  )pb");
  EXPECT_THAT(RenderPlan({}, plan),
              testing::StartsWith(
                  "architecture  parameters  family   actual  frozen  solved\n"
                  "d             60K         decoder  60,128   8,192  width 32, ffn 120\n"));
}

TEST(PlanTest, ShowsWhatStaysInFullPrecisionUnderATernaryRecipe) {
  const auto plan =
      FromText<v1::PlanSweepResponse>("cells { parameters: 9 full_precision_parameters: 4 }");
  v1::SweepSpec spec;
  EXPECT_THAT(RenderPlan(spec, plan), testing::StartsWith("parameters\n"));
  (*spec.mutable_recipe()->mutable_fields())["precision"].set_string_value("Ternary");
  EXPECT_THAT(RenderPlan(spec, plan), testing::StartsWith("parameters  full precision\n"));
}

TEST(PlanTest, DescribesAClassifiersData) {
  v1::SweepSpec spec;
  *spec.mutable_data() = SampleClassifierData({0.1, 0.125});
  EXPECT_THAT(RenderPlan(spec, CommandPlan()),
              testing::HasSubstr("Data: 67,349 examples to train on, 872 to validate on.\n"
                                 "Tokenizer: wordpiece, with a vocabulary of 30,522.\n"
                                 "Classes: 2; always guessing the commonest scores 50.9%.\n"
                                 "Corruption: also validated at 10% and 12.5%.\n"));
}

TEST(PlanTest, LeavesOutWhatIsUnknownOfACommand) {
  EXPECT_EQ(RenderPlan(FromText<v1::SweepSpec>("name: 'own'"), CommandPlan()),
            R"(architecture  family
mine          command

own: 1 cell x 3 seeds = 3 runs (3 to train, 0 reused); 0 verdicts.

No findings so far; some need results.
)");
}

TEST(PlanTest, SaysHowFarTheSweepMayGrow) {
  v1::PlanSweepResponse plan = CommandPlan();
  plan.set_max_run_count(16);
  EXPECT_THAT(
      RenderPlan(FromText<v1::SweepSpec>("seeds { range { min: 3 max: 8 } } bracket: true"), plan),
      testing::HasSubstr("At least 3 and at most 16 runs: bracketing may add cells, and undecided "
                         "verdicts get up to 8 seeds a cell."));
}

TEST(PlanTest, EndsWithFindingsWhichSubmittingGivesAsWarnings) {
  v1::PlanSweepResponse plan = CommandPlan();
  *plan.add_findings() = SampleFinding();
  EXPECT_THAT(RenderPlan({}, plan),
              testing::EndsWith("\n\n1 finding:\n  incomplete: routed lost 1 of 3 seeds\n"
                                "    Remedy: rerun it\n"));
  EXPECT_EQ(RenderWarnings(plan.findings()),
            "warning: incomplete: routed lost 1 of 3 seeds\n    Remedy: rerun it\n");
}

}  // namespace
}  // namespace fairsweep
