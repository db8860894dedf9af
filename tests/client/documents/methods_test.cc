#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "client/documents/documents.h"
#include "tests/client/documents/made_up_sweep.h"
#include "tests/client/render/from_text.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

MadeUpSweep Trained() {
  MadeUpSweep made({{"architecture", {"wide", "routed"}}, {"lr", {"0.01", "1e-3"}}});
  made.sweep = FromText<v1::GetSweepResponse>(R"pb(
    spec {
      data {
        train { token_count: 95000 }
        valid { token_count: 5000 }
      }
      recipe {
        fields {
          key: "budget"
          value { number_value: 16e6 }
        }
      }
      architectures { name: "wide" }
      grid { name: "lr" }
    }
    cells {
      options {
        fields {
          key: "layers"
          value { number_value: 1 }
        }
      }
    }
  )pb");
  made.cell(0).set_family("transformer");
  made.cell(0).add_hardware()->set_device_kind("cuda");
  *made.report.add_verdicts() = FromText<v1::Verdict>("candidate_cells: [ 2, 3 ]");
  return made;
}

std::string Methods(const MadeUpSweep& made) { return DescribeMethods(made.report, made.sweep); }

TEST(MethodsTest, TellsWhatWasTrainedAndHowItWasJudged) {
  MadeUpSweep made = Trained();
  made.Diverge(3);
  EXPECT_THAT(
      Methods(made),
      testing::StartsWith(
          "We trained 2 architectures: wide (transformer, 1 layer, 1,000 parameters) and routed "
          "(1,000 parameters). The grid covered lr (1e-3 and 0.01), for 4 cells in all. The corpus "
          "had 95,000 training and 5,000 validation tokens (tokenizer: bytes). Training used "
          "AdamW, with a budget of 16M tokens, a context of 256 tokens, batches of 256 sequences, "
          "a cosine learning-rate curve, a final rate of 0.1 times the peak, warm-up over 0.0333 "
          "of the steps, β = (0.9, 0.95), weight decay 0.1, gradients clipped to norm 1 and fp32 "
          "precision. Cells had 3 seeds "
          "each, 12 runs in total (9 succeeded, 3 diverged); only those that succeeded are "
          "averaged. They ran on CUDA GPUs. The metric was val_loss (lower is better). Differences "
          "were tested over seeds with Welch's t-test, two-sided, at α = 0.05. Where a side had "));
  EXPECT_THAT(Methods(made), AllOf(HasSubstr("Holm's method within each setting"),
                                   Not(HasSubstr("looks")), Not(HasSubstr("Equivalence"))));
}

TEST(MethodsTest, TellsOfLooksBracketingAndTheMargin) {
  MadeUpSweep made = Trained();
  made.sweep.mutable_spec()->MergeFrom(
      FromText<v1::SweepSpec>("seeds { range { min: 3 max: 8 } } bracket: true"));
  made.SetSeeds(0, {1, 2, 3, 4, 5});
  made.report.mutable_sweep()->set_look_count(3);
  made.report.mutable_judging()->mutable_margin()->set_share(0.01);
  EXPECT_THAT(Methods(made),
              AllOf(HasSubstr("extended by its own ratio"), HasSubstr("up to 8. Cells had 3 to 5"),
                    HasSubstr("multiplied by 3, and by the number of comparisons within each"),
                    HasSubstr("a margin of 1% of the baseline"), Not(HasSubstr("Holm"))));
}

TEST(MethodsTest, TellsOfTheRuleThatWasApplied) {
  MadeUpSweep made = Trained();
  made.report.mutable_judging()->set_rule(v1::RULE_TWO_SIGMA);
  EXPECT_THAT(Methods(made), AllOf(HasSubstr("2√(s₁² + s₂²)"), Not(HasSubstr("Welch"))));
}

TEST(MethodsTest, InventsNoRecipeForWhatItDidNotTrain) {
  MadeUpSweep imported = Trained();
  imported.report.mutable_sweep()->set_imported(true);
  EXPECT_THAT(Methods(imported), AllOf(HasSubstr("existing results"), Not(HasSubstr("AdamW"))));
  MadeUpSweep own = Trained();
  own.sweep.mutable_spec()->mutable_architectures(0)->add_command("train.py");
  EXPECT_THAT(Methods(own),
              AllOf(HasSubstr("Our own program trained wide (train.py), given budget"),
                    Not(HasSubstr("AdamW"))));
}

TEST(MethodsTest, SaysWhenRowsWereTakenForSeeds) {
  MadeUpSweep made = Trained();
  made.report.mutable_sweep()->set_imported(true);
  EXPECT_THAT(Methods(made), Not(HasSubstr("each row")));
  made.sweep.mutable_spec()->mutable_seeds()->set_from_rows(true);
  EXPECT_THAT(Methods(made), HasSubstr("each row of the table was taken for an independent seed"));
}

TEST(MethodsTest, SuitsClassifiersOfSolvedSizes) {
  MadeUpSweep made = MadeUpClassifiers();
  made.sweep.mutable_cells(0)->set_frozen_parameters(2048);
  v1::SweepSpec& spec = *made.sweep.mutable_spec();
  spec.clear_grid();
  (*spec.mutable_recipe()->mutable_fields())["budget"].set_string_value("3 epochs");
  for (const char* part :
       {"bert (width 4, ffn 8, 1,000 parameters, 2,048 more in a frozen embedding)",
        "by solving for width and ffn.",
        "872 validation examples in 2 classes (tokenizer: wordpiece, with a vocabulary of 30,522).",
        "made up 50.9% of", "with 10% and 20% corruption",
        "a budget of 3 epochs, examples cut to 128 tokens, batches of 256 examples,",
        "some claims were judged on accuracy_slope (higher is better)."}) {
    EXPECT_THAT(Methods(made), HasSubstr(part));
  }
}

}  // namespace
}  // namespace fairsweep
