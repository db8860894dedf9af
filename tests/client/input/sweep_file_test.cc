#include "client/input/sweep_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/planning/plan.h"
#include "common/rpc/protocol.h"
#include "tests/support/temp_folder.h"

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

class SweepFileTest : public testing::Test {
 protected:
  SweepFileTest() { folder.Write("my text.txt", std::string(9500, 't') + std::string(500, 'v')); }

  absl::StatusOr<SweepFile> Load(std::string_view text) const {
    return LoadSweepFile(folder.Write("study.yaml", text));
  }

  // The error without its "FILE:".
  std::string ErrorOf(std::string_view text) const {
    const absl::Status status = Load(text).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status << " for " << text;
    std::string_view message = status.message();
    EXPECT_TRUE(absl::ConsumePrefix(&message, (folder.path() / "study.yaml:").string())) << message;
    return std::string(message);
  }

  std::string ErrorOfExtra(std::string_view lines) const {
    return ErrorOf(absl::StrCat(kModel, kData, lines));
  }

  std::string ErrorOfData(std::string_view data) const {
    return ErrorOf(absl::StrCat(kModel, "data:\n  ", data));
  }

  TempFolder folder;
};

TEST_F(SweepFileTest, ReadsEveryKey) {
  folder.Write("valid.txt", std::string(300, 'x'));
  const absl::StatusOr<SweepFile> file = Load(R"(name: shapes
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
compare: {candidate: {architecture: routed}, against: {family: transformer}}
metric: val_bits
goal: Minimize
rule: TWO_SIGMA
alpha: 1%
correction: none
priority: "-5"
device: GPU
timeout: 2 hours
)");
  ASSERT_TRUE(file.ok()) << file.status();
  const v1::SweepSpec& spec = file->spec;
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
  EXPECT_EQ(spec.scheduling().priority(), -5);
  EXPECT_EQ(spec.scheduling().device(), "cuda");
  EXPECT_EQ(spec.scheduling().timeout().seconds(), 7200);
  EXPECT_EQ(PlanSweep(spec)->cells.size(), 5U);
}

TEST_F(SweepFileTest, NamesTheSweepAfterItsFileAndHoldsOutTheEnd) {
  const SweepFile file = Load(absl::StrCat(kModel, kData, "seeds: 5")).value();
  EXPECT_EQ(file.spec.name(), "study");
  EXPECT_EQ(file.spec.seeds().count(), 5);
  EXPECT_EQ(file.corpora.train, std::string(9500, 't'));
  EXPECT_EQ(file.corpora.valid, std::string(500, 'v'));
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
  const SweepFile file = Load(absl::StrCat(kModel, kData)).value();
  EXPECT_EQ(file.spec.data().train().sha256(), Sha256Hex(clean.substr(0, 14'250)));
}

TEST_F(SweepFileTest, ExpandsTheHomeFolder) {
  const char* old_home = std::getenv("HOME");
  const std::string restored = old_home == nullptr ? "" : old_home;
  folder.Write("home/far.txt", std::string(6000, 'h'));
  setenv("HOME", (folder.path() / "home").c_str(), 1);
  const absl::StatusOr<SweepFile> file = Load(absl::StrCat(kModel, "data: {train: ~/far.txt}"));
  setenv("HOME", restored.c_str(), 1);
  EXPECT_EQ(file.value().spec.data().train().token_count(), 5700);
}

TEST_F(SweepFileTest, GivesTheLineAndCauseOfBadStructure) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"seed: 3", "5: unknown key 'seed'; did you mean 'seeds'?"},
      {"lr: 3e-4", "5: 'lr' belongs under 'recipe' or 'grid'"},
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
  for (const char* line : {"priority: 4294967296", "device: tpu", "timeout: 0s"}) {
    EXPECT_THAT(ErrorOfExtra(line), StartsWith("5: "));
  }
  EXPECT_THAT(ErrorOf(absl::StrCat(kData, "architectures:\n  odd:\n    family: transformer\n",
                                   "    layers: 1\n    width: 30\n    heads: 4\n")),
              AllOf(StartsWith("7: "), HasSubstr("must divide width")));
}

TEST_F(SweepFileTest, RefusesWhatIsNotBuiltYet) {
  const auto refused = HasSubstr("not supported in this release");
  for (const char* line :
       {"task: classification", "bracket: true", "margin: 1%", "seeds: {min: 3, max: 8}"}) {
    EXPECT_THAT(ErrorOfExtra(line), AllOf(StartsWith("5: "), refused));
  }
  for (const char* line : {"train: .", "train: [a, b]", "train: {url: x, sha256: y}",
                           "tokenizer: chars", "tokenizer: {gpt2: folder}"}) {
    EXPECT_THAT(ErrorOfData(line), AllOf(StartsWith("5: "), refused));
  }
}

TEST_F(SweepFileTest, RefusesBadCorpora) {
  folder.Write("empty.txt", "\xEF\xBB\xBF");
  folder.Write("short.txt", std::string(1000, 's'));
  resize_file(folder.Write("huge.txt", ""), kMaxBlobBytes + 1);
  const auto at_train = StartsWith("5: data.train: ");
  EXPECT_THAT(ErrorOfData("train: lost.txt"), AllOf(at_train, HasSubstr("No such file")));
  EXPECT_THAT(ErrorOfData("train: empty.txt"), AllOf(at_train, EndsWith("empty.txt is empty")));
  EXPECT_THAT(ErrorOfData("train: huge.txt"), AllOf(at_train, HasSubstr("larger than the 1 GiB")));
  EXPECT_THAT(ErrorOfData("train: short.txt"),
              AllOf(StartsWith("5: "), HasSubstr("the last 5% of the 1000 tokens")));
  EXPECT_THAT(ErrorOfData("train: my text.txt\n  valid: empty.txt"), StartsWith("6: data.valid: "));
}

TEST_F(SweepFileTest, RefusesAFileThatIsMissingOrHuge) {
  EXPECT_TRUE(absl::IsInvalidArgument(LoadSweepFile(folder.path() / "lost.yaml").status()));
  EXPECT_THAT(ErrorOf(std::string(2'000'000, '#')), HasSubstr("at most 1 MiB"));
}

}  // namespace
}  // namespace fairsweep
