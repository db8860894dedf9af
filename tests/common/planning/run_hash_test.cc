#include <set>

#include "common/base/crypto.h"
#include "common/planning/plan.h"
#include "common/planning/run_config.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

std::string HashOf(std::string_view architecture, std::string_view recipe, int64_t seed = 0) {
  v1::SweepSpec spec =
      Spec(absl::StrCat(R"({"architectures": [)", architecture, R"(], "recipe": )", recipe, "}"));
  spec.mutable_data()->mutable_train()->set_sha256(std::string(64, 'a'));
  spec.mutable_data()->mutable_valid()->set_sha256(std::string(64, 'b'));
  return RunHasher(Must(PlanSweep(spec)).configs.at(0), 1).Hash(seed);
}

constexpr const char* kWide =
    R"({"name": "wide", "family": "transformer", "options": {"layers": 1, "width": 52, "ffn": 104}})";

// If one of these fails, users' stored results would no longer be found. Mend the code, not the
// test.
TEST(RunHash, TheEncodingIsAsDocumented) {
  const std::string encoding = absl::StrCat(
      "fairsweep run 1\n", R"({"data":{"tokenizer":"bytes","train":{"sha256":")",
      std::string(64, 'a'), R"("},"valid":{"sha256":")", std::string(64, 'b'),
      R"("},"vocabulary":256},)",
      R"("family":"transformer","options":{"ffn":104,"heads":4,"init":"fan_in","layers":1,)",
      R"("positions":"learned","quantize_positions":false,"width":52},)",
      R"("recipe":{"batch":256,"betas":[9e-01,9.5e-01],"clip":1,"context":256,"final_lr_ratio":1e-01,)",
      R"("lr":3e-04,"lr_curve":"cosine","precision":"fp32","steps":245,"warmup":3.33e-02,)",
      R"("weight_decay":1e-01}})", "\nnumerics 1\nseed 7\n");
  EXPECT_EQ(HashOf(kWide, R"({"budget": "16M"})", 7), Sha256Hex(encoding));
}

TEST(RunHash, GoldenHashes) {
  EXPECT_EQ(HashOf(kWide, R"({"budget": "16M"})"),
            "a0711215b3d3f7231a85e56ce100a37ce174d02a68a108c13db7b845f7afba24");
  EXPECT_EQ(HashOf(R"({"name": "r", "family": "routed", "options": {"layers": 4, "width": 64}})",
                   R"({"budget": "130M", "precision": "ternary", "schedule": "90/10"})", 2),
            "6f91d959ff4f3f8348016b12af452a35174f5845445a6649ef0b4e7e4f117d9b");
  EXPECT_EQ(HashOf(R"({"name": "g", "family": "gated_ssm", "options": {"layers": 3, "width": 44}})",
                   R"({"budget": "1M", "precision": "bf16"})", INT64_MAX),
            "0d04c82a73dda6cbbee4bac9a51c7f6a572e737935825f1d921bc126e7874e08");
}

TEST(RunHash, LabelsSpellingsAndIdleSettingsAreNoPartOfIt) {
  EXPECT_EQ(HashOf(kWide, R"({"budget": "16M"})"),
            HashOf(R"({"name": "other", "family": "Transformer",
                       "options": {"layers": "1", "width": 52.0, "ffn": 104, "heads": 4}})",
                   R"({"budget": "16001k", "lr": "0.0003", "precision": "FP32", "warmup": "3.33%",
                       "schedule": "90/10", "stage2_lr": 1})"));
}

TEST(RunHash, EverythingThatDecidesAResultIsPartOfIt) {
  std::set<std::string> hashes{HashOf(kWide, R"({"budget": "16M"})"),
                               HashOf(kWide, R"({"budget": "16M"})", 1),
                               HashOf(kWide, R"({"budget": "17M"})")};
  for (const char* setting :
       {R"("context": 128)", R"("batch": 128)", R"("lr": 3.0000000000000003e-4)",
        R"("lr_curve": "linear")", R"("final_lr_ratio": 0)", R"("warmup": 0)",
        R"("betas": [0.95, 0.9])", R"("weight_decay": 0)", R"("clip": 0)",
        R"("precision": "ternary")", R"("precision": "ternary", "schedule": "90/10")",
        R"("precision": "ternary", "schedule": "80/20")",
        R"("precision": "ternary", "schedule": "90/10", "stage2_lr": 1)"}) {
    EXPECT_TRUE(
        hashes.insert(HashOf(kWide, absl::StrCat(R"({"budget": "16M", )", setting, "}"))).second)
        << setting;
  }
  const nlohmann::json config = {{"a", 1}};
  EXPECT_NE(RunHasher(config, 1).Hash(0), RunHasher(config, 2).Hash(0));
}

TEST(StageOneHash, LeavesOutOnlyWhatComesAfterStageOne) {
  const nlohmann::json config = {
      {"data", {{"train", "a"}, {"valid", "b"}}},
      {"recipe", {{"lr", 1}, {"steps", 10}, {"stage1_steps", 9}, {"stage2_lr", 1}}}};
  const auto hash_with = [&](const std::string& key, int value) {
    nlohmann::json changed = config;
    changed[nlohmann::json::json_pointer(key)] = value;
    return SharedStartOf(changed, 1).value().hasher.Hash(0);
  };
  const SharedStart stage = SharedStartOf(config, 1).value();
  EXPECT_EQ(stage.steps, 9);
  for (const char* key : {"/recipe/stage2_lr", "/data/corrupted"}) {
    EXPECT_EQ(hash_with(key, 5), stage.hasher.Hash(0)) << key;
  }
  for (const char* key : {"/recipe/lr", "/recipe/steps", "/recipe/stage1_steps", "/data/valid"}) {
    EXPECT_NE(hash_with(key, 5), stage.hasher.Hash(0)) << key;
  }
  EXPECT_NE(SharedStartOf(config, 2).value().hasher.Hash(0), stage.hasher.Hash(0));
  EXPECT_FALSE(SharedStartOf({{"recipe", {{"steps", 10}}}}, 1));
  EXPECT_FALSE(SharedStartOf({{"command", "train"}, {"recipe", config["recipe"]}}, 1));
}

TEST(RunHash, AWholeNumberHashesAlikeWhateverItsType) {
  EXPECT_EQ(RunHasher({{"clip", 1.0}}, 1).Hash(0), RunHasher({{"clip", 1}}, 1).Hash(0));
}

}  // namespace
}  // namespace fairsweep
