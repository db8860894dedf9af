#include "client/sweep_file/sweep_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/planning/plan.h"
#include "tests/client/sweep_file/study.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// Four lines together, so that what a test adds starts on line 5.
constexpr std::string_view kModel = R"(architectures:
  small: {family: transformer, layers: 1, width: 8}
recipe: {budget: 1M}
)";
constexpr std::string_view kData = "data: {train: my text.txt}\n";

class SweepFileTest : public StudyTest {
 protected:
  SweepFileTest() { folder.Write("my text.txt", std::string(9500, 't') + std::string(500, 'v')); }

  std::string ErrorOfExtra(std::string_view lines) {
    return ErrorOf(absl::StrCat(kModel, kData, lines));
  }

  std::string ErrorOfData(std::string_view data) {
    return ErrorOf(absl::StrCat(kModel, "data:\n  ", data));
  }
};

TEST_F(SweepFileTest, ACommandsQuotedValuesStayText) {
  const v1::SweepSpec spec = Load(R"(architectures:
  mine: {command: [run], tag: "true"}
grid: {version: ["1.10", 1.10], lr: "1e-3"})")
                                 .value();
  const Plan plan = PlanSweep(spec).value();
  ASSERT_EQ(plan.configs.size(), 2);
  EXPECT_EQ(plan.configs[0]["options"]["tag"], "true");
  EXPECT_EQ(plan.configs[0]["recipe"]["version"], "1.10");
  EXPECT_EQ(plan.configs[1]["recipe"]["version"], 1.1);
  EXPECT_EQ(plan.configs[1]["recipe"]["lr"], 1e-3);
}

TEST_F(SweepFileTest, ReadsEveryKey) {
  folder.Write("valid.txt", std::string(300, 'x'));
  const absl::StatusOr<v1::SweepSpec> file = Load(R"(name: shapes
data: {train: my text.txt, valid: valid.txt, tokenizer: Bytes}
recipe: {batch: "32", betas: [0.9, 0.95]}
architectures:
  wide: &wide {family: transformer, layers: 1, width: 52, ffn: 104}
  deep: {<<: *wide, layers: 3}
  routed: {family: routed, layers: 4, width: 64}
grid:
  precision: FP32
  budget: [2e6, 16M]
exclude: {architecture: deep, budget: 2000k}
seeds: [7, "1e1"]
compare: {candidate: {architecture: routed}, against: {family: transformer}, select_by: train_loss}
metric: val_bits
result: Best
best_of: precision
bracket: false
goal: Minimize
rule: TWO_SIGMA
alpha: 1%
correction: none
priority: "-5"
device: GPU
timeout: 2 hours
)");
  ASSERT_TRUE(file.ok()) << file.status();
  const v1::SweepSpec& spec = *file;
  EXPECT_EQ(spec.name(), "shapes");
  EXPECT_EQ(spec.data().train().token_count(), 10'000);
  EXPECT_EQ(spec.data().valid().sha256(), Sha256Hex(std::string(300, 'x')));
  EXPECT_EQ(spec.recipe().fields().at("betas").list_value().values(1).string_value(), "0.95");
  EXPECT_EQ(spec.architectures(1).name(), "deep");
  EXPECT_EQ(spec.architectures(1).family(), "transformer");
  EXPECT_EQ(spec.architectures(1).options().fields().at("layers").string_value(), "3");
  EXPECT_FALSE(spec.architectures(1).options().fields().contains("family"));
  EXPECT_EQ(spec.grid(0).values(0).string_value(), "FP32");
  EXPECT_EQ(spec.grid(1).values(0).string_value(), "2e6");
  EXPECT_THAT(spec.seeds().list().values(), ElementsAre(7, 10));
  EXPECT_EQ(spec.judging().metric(), "val_bits");
  EXPECT_EQ(spec.judging().goal(), v1::GOAL_MINIMIZE);
  EXPECT_EQ(spec.judging().rule(), v1::RULE_TWO_SIGMA);
  EXPECT_EQ(spec.judging().alpha(), 0.01);
  EXPECT_EQ(spec.judging().correction(), v1::CORRECTION_NONE);
  EXPECT_EQ(spec.judging().compare_size(), 1);
  EXPECT_EQ(spec.judging().compare(0).select_by(), "train_loss");
  EXPECT_EQ(spec.judging().result(), v1::RESULT_POINT_BEST);
  EXPECT_THAT(spec.best_of(), ElementsAre("precision"));
  EXPECT_EQ(spec.scheduling().priority(), -5);
  EXPECT_EQ(spec.scheduling().device(), "cuda");
  EXPECT_EQ(spec.scheduling().timeout().seconds(), 7200);
  EXPECT_EQ(PlanSweep(spec)->cells.size(), 5U);
}

TEST_F(SweepFileTest, NamesTheSweepAfterItsFileAndHoldsOutTheEnd) {
  const v1::SweepSpec spec = Load(absl::StrCat(kModel, kData, "seeds: 5")).value();
  EXPECT_EQ(spec.name(), "study");
  EXPECT_EQ(spec.seeds().count(), 5);
  EXPECT_EQ(Staged(spec.data().train()), std::string(9500, 't'));
  EXPECT_EQ(Staged(spec.data().valid()), std::string(500, 'v'));
  EXPECT_EQ(SweepNameFor("runs/2024.yaml"), "sweep-2024");
}

TEST_F(SweepFileTest, ACorpusFromWindowsHasTheSameHash) {
  std::string clean;
  std::string windows = "\xFF\xFE";
  for (int i = 0; i < 5000; ++i) {
    clean.append("é\n");
    windows.append({"\xE9\0\r\0\n\0", 6});
  }
  folder.Write("my text.txt", windows);
  const v1::SweepSpec spec = Load(absl::StrCat(kModel, kData)).value();
  EXPECT_EQ(spec.data().train().sha256(), Sha256Hex(clean.substr(0, 14'250)));
}

TEST_F(SweepFileTest, ExpandsTheHomeFolder) {
  folder.Write("home/far.txt", std::string(6000, 'h'));
  const ScopedVariable home("HOME", folder.path() / "home");
  EXPECT_EQ(
      Must(Load(absl::StrCat(kModel, "data: {train: ~/far.txt}"))).data().train().token_count(),
      5700);
}

TEST_F(SweepFileTest, GivesTheLineAndCauseOfBadStructure) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"seed: 3", "5: unknown key 'seed'; did you mean 'seeds'?"},
      {"lr: 3e-4", "5: 'lr' belongs under 'recipe' or 'grid'"},
      {"tokenizer: chars", "5: 'tokenizer' belongs under 'data'"},
      {"seeds: 2.5", "5: seeds: '2.5' is not a whole number"},
      {"seeds: 4294967299", "5: seeds: 4294967299 is not a count of seeds"},
      {"rule: welsh", "5: rule: unknown rule 'welsh'; did you mean 'welch'?"},
      {"timeout: 90", "5: timeout: '90' has no unit"},
      {"name: [a]", "5: name: expected a single value, found a list"},
      {"grid: [lr]", "5: grid: expected a mapping such as"},
      {"grid:\n  lr: {min: 1}", "6: grid.lr: expected a value or a list of values"},
      {"exclude: [small]", "5: exclude: expected a mapping such as"},
      {"compare:\n- candidate: {}", "6: compare: this claim has no 'against'"},
      {"compare:\n- candidate: {}\n  agains: {}", "7: unknown key 'agains'; did you mean"},
  };
  for (const auto& [lines, error] : cases) EXPECT_THAT(ErrorOfExtra(lines), StartsWith(error));
  EXPECT_THAT(ErrorOf(kModel), StartsWith("1: 'data' is missing"));
  EXPECT_THAT(ErrorOf("Once upon a time"), StartsWith("1: sweep: expected a mapping"));
}

TEST_F(SweepFileTest, GivesThePlannersErrorsTheirLines) {
  EXPECT_THAT(ErrorOfExtra("grid:\n  lr:\n  - 1e-3\n  - fast"),
              AllOf(StartsWith("8: "), HasSubstr("'fast' is not a number")));
  EXPECT_THAT(ErrorOfExtra("\nalpha: 2"), StartsWith("6: alpha: "));
  EXPECT_THAT(ErrorOfExtra("device: gpuu"), AllOf(StartsWith("5: "), EndsWith("mean 'gpu'?")));
  for (const char* line : {"priority: 4294967296", "device: tpu", "timeout: 0s"}) {
    EXPECT_THAT(ErrorOfExtra(line), StartsWith("5: "));
  }
  EXPECT_THAT(
      ErrorOf(absl::StrCat(kData, "architectures:\n  odd:\n    family: transformer\n",
                           "    layers: 1\n    width: 30\n    heads: 4\n", "recipe: {budget: 1M}")),
      AllOf(StartsWith("7: "), HasSubstr("must divide width")));
}

TEST_F(SweepFileTest, RefusesBadRangesMarginsAndBrackets) {
  for (const auto& [line, cause] :
       {std::pair{"seeds: {min: 3}", "both ends"},
        std::pair{"seeds: {min: 3, mx: 8}", "did you mean 'max'"},
        std::pair{"seeds: {min: 1, max: 8}", "at least two seeds"},
        std::pair{"seeds: {min: 5, max: 3}", "at least min"},
        std::pair{"seeds: {min: 3, max: 99999999999}", "over the limit"},
        std::pair{"margin: 0%", "above 0"}, std::pair{"margin: -0.1", "above 0"},
        std::pair{"margin: small", "not a number"}, std::pair{"bracket: maybe", "maybe"},
        std::pair{"bracket: true", "at least two rates"}}) {
    EXPECT_THAT(ErrorOfExtra(line), AllOf(StartsWith("5: "), HasSubstr(cause)));
  }
}

TEST_F(SweepFileTest, RefusesBadCorpora) {
  folder.Write("empty.txt", "\xEF\xBB\xBF");
  folder.Write("short.txt", std::string(1000, 's'));
  const auto at_train = StartsWith("5: data.train: ");
  EXPECT_THAT(ErrorOfData("train: lost.txt"), AllOf(at_train, HasSubstr("No such file")));
  EXPECT_THAT(ErrorOfData("train: empty.txt"), AllOf(at_train, EndsWith("empty.txt is empty")));
  EXPECT_THAT(ErrorOfData("train: short.txt"),
              AllOf(StartsWith("5: "), HasSubstr("the last 5% of the 1000 tokens")));
  EXPECT_THAT(ErrorOfData("train: my text.txt\n  valid: empty.txt"), StartsWith("6: data.valid: "));
}

TEST_F(SweepFileTest, RefusesAFileThatIsMissingOrHuge) {
  EXPECT_TRUE(absl::IsInvalidArgument(
      LoadSweepFile(folder.path() / "lost.yaml", staging, /*notify=*/nullptr).status()));
  EXPECT_THAT(ErrorOf(std::string(2'000'000, '#')), HasSubstr("at most 1 MiB"));
}

}  // namespace
}  // namespace fairsweep
