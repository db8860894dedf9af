#include "absl/strings/str_replace.h"
#include "tests/common/planning/expectations.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

v1::SweepSpec Edited(std::string_view json, Replacements replacements) {
  return Spec(absl::StrReplaceAll(absl::StrReplaceAll(json, replacements),
                                  {{"HASH", std::string(63, '0')}}));
}

v1::SweepSpec Sentences(Replacements replacements = {}) {
  return Edited(R"({
    "data": {
      "tokenizer": "wordpiece", "vocabulary": 30522,
      "train": {"sha256": "HASH1", "token_count": 9000, "example_count": 1000, "size_bytes": 26000},
      "valid": {"sha256": "HASH2", "token_count": 90, "example_count": 10, "size_bytes": 260},
      "classification": {"labels": ["0", "1"], "majority_share": 0.5, "corrupted": [
        {"rate": 0.1, "file": {"sha256": "HASH3", "token_count": 95, "example_count": 10, "size_bytes": 270}}]}},
    "recipe": {"budget": "3 Epochs", "batch": 30},
    "architectures": [
      {"name": "bert", "family": "bert", "options": {"layers": 4, "width": 4, "heads": 2, "ffn": 8}},
      {"name": "fft", "family": "fourier", "options": {"layers": 4, "parameters": "123K"}}],
    "judging": {"compare": [
      {"candidate": {"family": "fourier"}, "against": {"family": "bert"}, "metric": "accuracy"},
      {"candidate": {"family": "fourier"}, "against": {"family": "bert"}, "metric": "accuracy_slope"}]}})",
                replacements);
}

TEST(Classification, IsPlannedInEpochsAndJudgedOnAccuracy) {
  const Plan plan = Must(PlanSweep(Sentences()));
  EXPECT_EQ(plan.cells[0].parameters(), 123'334);
  EXPECT_EQ(plan.cells[0].embedding_parameters(), (30'522 + 128 + 2) * 4);
  EXPECT_EQ(plan.cells[0].steps(), 100);
  EXPECT_EQ(plan.configs[0]["data"]["classes"], 2);
  EXPECT_EQ(plan.configs[0]["data"]["corrupted"][0]["rate"], 0.1);
  const v1::Judging& judging = plan.spec.judging();
  EXPECT_EQ(judging.metric(), "accuracy");
  EXPECT_EQ(judging.goal(), v1::GOAL_MAXIMIZE);
  EXPECT_EQ(judging.compare(0).metric(), "");
  EXPECT_EQ(judging.compare(1).goal(), v1::GOAL_MAXIMIZE);
}

TEST(Classification, AContextThatCutsManyExamplesGetsANote) {
  const auto cut = testing::Contains(testing::HasSubstr("9 tokens on average"));
  EXPECT_THAT(Must(PlanSweep(Sentences())).notes, testing::Not(cut));
  EXPECT_THAT(Must(PlanSweep(Sentences({{R"("batch")", R"("context": 16, "batch")"}}))).notes, cut);
}

TEST(Classification, RefusesWhatDoesNotSuitIt) {
  ExpectRefused(Sentences({{R"("family": "bert", )", R"("family": "routed", )"}}),
                "architectures.bert.family", "language model");
  ExpectRefused(Sentences({{"accuracy_slope", "accuracy_at_20"}}), "compare.1.metric",
                "'accuracy_at_10'");
  ExpectRefused(Sentences({{R"(["0", "1"])", R"(["0"])"}}), "data.label", "from 2");
  ExpectRefused(Sentences({{"26000", "9000"}}), "data.train", "size_bytes must be 26000");
  ExpectRefused(Sentences({{R"("rate": 0.1)", R"("rate": 2)"}}), "corruption", "up to 100%");
  ExpectRefused(Sentences({{"3 Epochs", "0 epochs"}}), "recipe.budget", "above 0");
  v1::SweepSpec spec = TinySpec({8}, 1);
  spec.mutable_architectures(0)->set_family("bert");
  ExpectRefused(spec, "architectures.w8.family", "task: classification");
}

TEST(Epochs, OfRunningTextAreItsTokens) {
  v1::SweepSpec spec = TinySpec({8}, 1);
  (*spec.mutable_recipe()->mutable_fields())["budget"].set_string_value("2 epochs");
  EXPECT_EQ(Must(PlanSweep(spec)).cells[0].steps(), (2 * 6000 + 63) / 64);
}

v1::SweepSpec Frozen(Replacements replacements = {}) {
  return Edited(R"({
    "data": {"tokenizer": "gpt2", "train": {"sha256": "HASH1", "token_count": 900, "size_bytes": 1800},
             "valid": {"sha256": "HASH2", "token_count": 900, "size_bytes": 1800}},
    "recipe": {"budget": "1M"},
    "architectures": [{"name": "deep", "family": "decoder",
      "options": {"layers": 24, "ffn": 2048, "embedding": "frozen"},
      "frozen_embedding": {"blob": {"sha256": "HASH3", "size_bytes": 154389504}, "vocabulary": 50257, "width": 768}}]})",
                replacements);
}

TEST(FrozenEmbedding, SetsTheWidthAndIsCountedApart) {
  const Plan plan = Must(PlanSweep(Frozen()));
  EXPECT_EQ(plan.cells[0].parameters(), 169'906'944);
  EXPECT_EQ(plan.cells[0].frozen_parameters(), 50'257 * 768);
  EXPECT_EQ(plan.cells[0].embedding_parameters(), 0);
  EXPECT_NE(plan.configs, Must(PlanSweep(Frozen({{"HASH3", "HASH4"}}))).configs);
  ExpectRefused(Frozen({{R"("ffn")", R"("width": 64, "ffn")"}}), "architectures.deep.width", "768");
  ExpectRefused(Frozen({{"50257", "50000"}}), "architectures.deep.embedding", "50257 tokens");
  ExpectRefused(Frozen({{R"(: "frozen")", R"(: "learned")"}}), "architectures.deep.embedding",
                "{frozen: FILE}");
}

}  // namespace
}  // namespace fairsweep
