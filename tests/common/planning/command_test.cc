#include "tests/common/planning/expectations.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;

v1::SweepSpec Mine(std::string_view fields, std::string_view entry = "") {
  v1::SweepSpec spec = Spec(absl::StrCat(
      R"({"architectures": [{"name": "mine", "command": ["python", "train.py", "{seed}"])", entry,
      "}]", fields, "}"));
  spec.clear_data();
  return spec;
}

TEST(Command, NeedsNoDataOrBudgetAndTakesAnyKeyAndMetric) {
  const Plan plan = Must(PlanSweep(Mine(R"(,
      "recipe": {"hidden": ["64", "64"], "precision": "fp16", "schedule": "cosine", "tag": "007"},
      "grid": [{"name": "dropout", "values": ["0.10", "1e-1", "0"]}, {"name": "ema", "values": ["True"]}],
      "judging": {"metric": "val_acc"})",
                                        R"(, "options": {"depth": ["2", "4"]})")));
  ASSERT_EQ(plan.cells.size(), 4);
  EXPECT_EQ(plan.cells[0].axes().at("architecture"), "mine/depth=2");
  EXPECT_EQ(plan.cells[0].axes().at("dropout"), "0.1");
  EXPECT_EQ(plan.cells[0].family(), "command");
  EXPECT_EQ(plan.cells[0].steps(), 0);
  EXPECT_EQ(plan.spec.judging().goal(), v1::GOAL_MAXIMIZE);
  EXPECT_EQ(plan.configs[0]["options"], json::parse(R"({"depth": 2})"));
  EXPECT_EQ(plan.configs[0]["recipe"],
            json::parse(R"({"hidden": [64, 64], "precision": "fp16", "schedule": "cosine",
                            "tag": "007", "dropout": 0.1, "ema": true})"));
  EXPECT_FALSE(plan.configs[0].contains("data"));
}

TEST(Command, AloneItGetsOnlyWhatIsGivenAndWhatFollows) {
  const auto recipe = [](std::string_view given) {
    return Must(PlanSweep(Mine(absl::StrCat(R"(, "recipe": )", given)))).configs[0]["recipe"];
  };
  EXPECT_EQ(recipe("{}"), json::object());
  EXPECT_EQ(recipe(R"({"budget": 100})"), json::parse(R"({"budget": 100})"));
  EXPECT_EQ(recipe(R"({"budget": 100, "batch": 2, "context": 5})"),
            json::parse(R"({"budget": 100, "batch": 2, "context": 5, "steps": 10})"));
}

TEST(Command, AloneItsPlaceholdersNeedTheirSettings) {
  const auto with = [](const char* argument, std::string_view fields) {
    v1::SweepSpec spec = Mine(fields);
    spec.mutable_architectures(0)->add_command(argument);
    return spec;
  };
  ExpectRefused(with("--lr={lr}", ""), "architectures.mine.command.3", "{lr} has no value");
  ExpectRefused(with("{steps}", R"(, "recipe": {"budget": 100})"), "architectures.mine.command.3",
                "give batch and context");
  EXPECT_TRUE(PlanSweep(with("{lr} ${batch}", R"(, "recipe": {"lr": 0.1})")).ok());
  v1::SweepSpec mixed = TinySpec({8}, 3);
  mixed.MergeFrom(with("{clip}", ""));
  EXPECT_EQ(Must(PlanSweep(mixed)).configs[1]["recipe"]["clip"], 1);
}

TEST(Command, BesideAFamilyOnlyItGetsTheFreeKeys) {
  v1::SweepSpec spec = TinySpec({8}, 3);
  const json alone = Must(PlanSweep(spec)).configs[0];
  spec.MergeFrom(Mine(R"(, "grid": [{"name": "dropout", "values": [0, 0.1]}])"));
  const Plan plan = Must(PlanSweep(spec));
  ASSERT_EQ(plan.cells.size(), 3);
  EXPECT_EQ(plan.configs[0], alone);
  EXPECT_EQ(plan.configs[1]["data"], alone["data"]);
  EXPECT_EQ(plan.configs[1]["recipe"]["budget"], 512);
  EXPECT_EQ(plan.cells[1].steps(), 8);
  EXPECT_EQ(plan.comparisons.size(), 2);
}

TEST(Command, SharesRunsOnlyUnderOneNameAndWithTheSameFiles) {
  const auto config = [](std::string_view name, char digit) {
    return Must(PlanSweep(Mine(absl::StrCat(R"(, "name": ")", name, "\""),
                               absl::StrCat(R"(, "files": {"train.py": {"blob": {"sha256": ")",
                                            std::string(64, digit), "\"}}}"))))
        .configs[0];
  };
  EXPECT_EQ(config("a", '1'), config("a", '1'));
  EXPECT_NE(config("a", '1'), config("b", '1'));
  EXPECT_NE(config("a", '1'), config("a", '2'));
}

TEST(Command, AMetricWithNoKnownDirectionNeedsAGoal) {
  EXPECT_THAT(PlanSweep(Mine(R"(, "judging": {"metric": "score"})")).status().message(),
              testing::HasSubstr("say which way of 'score' is better"));
  EXPECT_EQ(Must(PlanSweep(Mine(R"(, "judging": {"metric": "BLEU"})"))).spec.judging().goal(),
            v1::GOAL_MAXIMIZE);
}

TEST(Command, AWholeNumberArrivesAsItWasWritten) {
  const Plan plan = Must(PlanSweep(Mine(R"(, "recipe": {"warmup": "0", "clip": "1.0", "lr": "1e0",
      "betas": ["0", "0.9"], "budget": "3 epochs"})")));
  EXPECT_EQ(plan.configs[0]["recipe"].dump(),
            R"({"betas":[0,0.9],"budget":"3 epochs","clip":1.0,"epochs":3,"lr":1.0,"warmup":0})");
}

TEST(Command, AMisspeltPlaceholderGetsANote) {
  v1::SweepSpec spec = Mine(R"(, "grid": [{"name": "dropout", "values": [0, 0.1]}])");
  spec.mutable_architectures(0)->add_command("{dropuot} {dropout} ${HOME} {\"a\": 1} {} {");
  EXPECT_THAT(Must(PlanSweep(spec)).notes,
              testing::ElementsAre(testing::HasSubstr("did you mean 'dropout'")));
}

TEST(Command, RefusesWhatCouldNotRun) {
  ExpectRefused(Mine("", R"(, "files": {"../a/../../x": {}})"), "architectures.mine.files",
                "not a path within");
  ExpectRefused(Mine("", R"(, "files": {"x": {}})"), "architectures.mine.files", "sha256");
  ExpectRefused(Mine("", R"(, "options": {"lr": 1})"), "architectures.mine.lr", "recipe or grid");
  ExpectRefused(Mine(R"(, "recipe": {"k": 1})", R"(, "options": {"k": 1})"), "architectures.mine.k",
                "also given");
  ExpectRefused(Mine(R"(, "grid": [{"name": "seed", "values": [1]}])"), "grid.seed", "top level");
  ExpectRefused(Mine(R"(, "grid": [{"name": "family", "values": [1]}])"), "grid.family",
                "architectures");
  v1::SweepSpec spec = TinySpec({8}, 1);
  spec.clear_data();
  ExpectRefused(spec, "", "'data' is missing");
}

}  // namespace
}  // namespace fairsweep
