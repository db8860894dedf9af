#include "common/planning/plan.h"

#include <map>
#include <set>

#include "common/planning/seeds.h"
#include "common/planning/values.h"
#include "tests/common/planning/expectations.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// One small architecture with these further fields.
v1::SweepSpec Small(std::string_view fields,
                    std::string_view options = R"("layers": 1, "width": 8)") {
  return Spec(
      absl::StrCat(R"({"architectures": [{"name": "a", "family": "transformer", "options": {)",
                   options, "}}],", fields, "}"));
}

// With validation data of its own, so that nothing calls for a note.
v1::SweepSpec HeldOut(v1::SweepSpec spec) {
  spec.mutable_data()->mutable_valid()->set_sha256(std::string(64, 'b'));
  return spec;
}

TEST(Plan, ValidatingOnTheTrainingTextIsNoted) {
  EXPECT_THAT(Must(PlanSweep(ShapesSpec())).notes, ElementsAre(HasSubstr("the same text")));
}

TEST(Plan, TheExampleHas28CellsAndThePublishedCounts) {
  const Plan plan = Must(PlanSweep(HeldOut(ShapesSpec())));
  EXPECT_EQ(plan.cells.size(), 28);
  EXPECT_THAT(plan.spec.seeds().list().values(), ElementsAre(0, 1, 2));
  EXPECT_THAT(plan.notes, IsEmpty());
  const std::map<std::string, std::pair<int64_t, int64_t>> counts{{"wide", {61'880, 13'624}},
                                                                  {"deep", {61'888, 8'640}},
                                                                  {"routed", {60'800, 1'408}},
                                                                  {"gated", {64'196, 1'012}}};
  for (const v1::Cell& cell : plan.cells) {
    EXPECT_EQ(std::pair(cell.parameters(), cell.full_precision_parameters()),
              counts.at(cell.axes().at("architecture")));
    EXPECT_EQ(cell.steps(), cell.axes().at("budget") == "16M" ? 245 : 1984);
    const bool ternary = cell.axes().at("precision") == "ternary";
    EXPECT_EQ(cell.axes().contains("schedule"), ternary);
    EXPECT_EQ(cell.axes().contains("stage2_lr"), ternary && cell.axes().at("schedule") == "90/10");
  }
  EXPECT_EQ(std::set(plan.configs.begin(), plan.configs.end()).size(), 28);
}

TEST(Plan, ASplitScheduleInheritsTheLearningRate) {
  const Plan plan = Must(PlanSweep(Small(
      R"("recipe": {"budget": "16M", "lr": 2e-3, "precision": "ternary", "schedule": "90/10"})")));
  EXPECT_EQ(plan.configs.at(0)["recipe"]["stage1_steps"], 220);
  EXPECT_EQ(plan.configs.at(0)["recipe"]["stage2_lr"], 2e-3);
}

TEST(Plan, ARepeatedValueCountsOnceAndIsNoted) {
  const Plan plan = Must(PlanSweep(HeldOut(Small(R"("recipe": {"budget": 1000},
      "grid": [{"name": "lr", "values": ["1e-4", 0.0001, "3E-3"]}])"))));
  ASSERT_EQ(plan.cells.size(), 2);
  EXPECT_EQ(plan.cells[0].axes().at("lr"), "1e-4");
  EXPECT_EQ(plan.cells[1].axes().at("lr"), "3e-3");
  EXPECT_THAT(plan.notes, ElementsAre(HasSubstr("grid.lr repeats the value 1e-4")));
}

TEST(Plan, BetasInTheGridMayBeOnePairOrSeveral) {
  const auto cells = [](std::string_view values) {
    return Must(PlanSweep(Small(absl::StrCat(
                    R"("recipe": {"budget": 1}, "grid": [{"name": "betas", "values": )", values,
                    "}]"))))
        .cells;
  };
  EXPECT_EQ(cells("[0.9, 0.99]").size(), 1);
  EXPECT_EQ(cells("[[0.9, 0.99], [0.8, 0.99]]").at(1).axes().at("betas"), "0.8,0.99");
}

TEST(Plan, ASettingThatAppliesNowhereIsNoted) {
  EXPECT_THAT(Must(PlanSweep(Small(R"("recipe": {"budget": "1M", "schedule": "90/10"})"))).notes,
              Contains("schedule has no effect, because no cell is ternary"));
}

TEST(Plan, ErrorsNameThePlaceAndTheCause) {
  struct Case {
    v1::SweepSpec spec;
    const char* path;
    const char* cause;
  };
  const std::string budget = R"("recipe": {"budget": "1M"})";
  const auto with = [&](std::string_view more) { return Small(absl::StrCat(budget, ",", more)); };
  const std::vector<Case> cases{
      {Small(R"("recipe": {})"), "grid.budget", "missing"},
      {Small(R"("recipe": {"budget": 0})"), "recipe.budget", "out of range"},
      {Small(R"("recipe": {"budget": 1, "warmpu": 1})"), "recipe.warmpu", "did you mean 'warmup'"},
      {Small(R"("recipe": {"budget": 1, "warmup": 100})"), "recipe.warmup", "share of the steps"},
      {Small(R"("recipe": {"budget": 1, "lr": [1, 2]})"), "recipe.lr", "move the key to grid"},
      {Small(R"("recipe": {"budget": 1, "lr": "3m"})"), "recipe.lr", "for counts"},
      {with(R"("scheduling": {"priority": 1001})"), "priority", "out of range"},
      {with(R"("scheduling": {"device": "gpu"})"), "device", "unknown device"},
      {with(R"("scheduling": {"timeout": "-5s"})"), "timeout", "out of range"},
      {with(R"("exclude": [{"precision": "fp32"}])"), "exclude.0.precision", "not an axis"},
      {Small(budget, R"("layers": 1, "width": 65536)"), "architectures.a", "limit of 10B"},
      {Small(R"("recipe": {"budget": 1, "lr": null})"), "recipe.lr", "missing"},
      {Small(R"("recipe": {"budget": 1, "betas": [0.9, 1]})"), "recipe.betas", "below 1"},
      {Small(R"("recipe": {"budget": 1, "init": "gpt2"})"), "recipe.init", "an architecture"},
      {Small(R"("recipe": {"budget": 1, "context": 6000})"), "data.train", "one window of 6001"},
      {Small(R"("recipe": {"budget": 1, "schedule": "90/20"})"), "recipe.schedule",
       "add up to 100"},
      {Small(R"("recipe": {"budget": 1, "precision": "ternary", "schedule": "90/10"})"),
       "recipe.schedule", "too few to split"},
      {with(R"("grid": [{"name": "budget", "values": [1]}])"), "recipe.budget",
       "both recipe and grid"},
      {with(R"("grid": [{"name": "lr", "values": [1, -1]}])"), "grid.lr.1", "above 0"},
      {with(R"("grid": [{"name": "lr"}])"), "grid.lr", "empty"},
      {with(R"("grid": [{"name": "precision", "values": ["fp16"]}])"), "grid.precision.0",
       "unknown"},
      {with(R"("exclude": [{"architecture": "a"}])"), "exclude", "no cell is left"},
      {with(R"("exclude": [{"architecture": "b"}])"), "exclude.0.architecture", "unknown"},
      {with(R"("exclude": [{}])"), "exclude.0", "at least one axis"},
      {with(R"("seeds": {"count": 0})"), "seeds", "at least one"},
      {with(R"("seeds": {"list": {"values": [1, -1]}})"), "seeds.1", "negative"},
      {with(R"("seeds": {"count": 2000000000})"), "seeds", "limit of 1000000"},
      {with(R"("name": "2024")"), "name", "digits alone"},
      {with(R"("judging": {"alpha": 5})"), "alpha", "out of range"},
      {with(R"("judging": {"metric": "val_los"})"), "metric", "did you mean 'val_loss'"},
      {Small(budget, R"("layers": 1, "width": 10)"), "architectures.a.heads", "divide"},
      {Small(budget, R"("layers": 1, "widht": 8)"), "architectures.a.widht",
       "did you mean 'width'"},
      {Small(budget, R"("layers": [], "width": 8)"), "architectures.a.layers", "empty"},
  };
  for (const Case& bad : cases) ExpectRefused(bad.spec, bad.path, bad.cause);
}

TEST(Plan, TenBillionRunsAreRefusedWithoutExpandingThem) {
  v1::SweepSpec spec = Small(R"("seeds": {"count": 100})");
  for (const char* name : {"budget", "batch", "lr", "clip"}) {
    v1::Axis& axis = *spec.add_grid();
    axis.set_name(name);
    for (int value = 1; value <= 100; ++value) axis.add_values()->set_number_value(value);
  }
  EXPECT_THAT(PlanSweep(spec).status(),
              IsError(absl::StatusCode::kInvalidArgument, "10000000000 runs are over the limit"));
}

TEST(Plan, MoreSeedsAreTheSmallestUnused) {
  v1::Seeds seeds = Spec(R"({"seeds": {"list": {"values": [42, 1]}}})").seeds();
  EXPECT_THAT(ExtendSeeds(seeds, 1, 1).status(),
              IsError(absl::StatusCode::kInvalidArgument, "total"));
  EXPECT_THAT(Must(ExtendSeeds(seeds, 5, 1)), ElementsAre(42, 1, 0, 2, 3));
  EXPECT_THAT(seeds.list().values(), ElementsAre(42, 1, 0, 2, 3));
}

TEST(Plan, OnlyAnImportTakesRowsForSeeds) {
  EXPECT_THAT(PlanSweep(ShapesSpec(R"("seeds": {"from_rows": true})")).status(),
              IsError(absl::StatusCode::kInvalidArgument, "only for imports"));
}

TEST(Plan, ARangeOfSeedsIsLookedAtAFewTimes) {
  const auto looks = [](int min, int max) {
    v1::SeedRange range;
    range.set_min(min);
    range.set_max(max);
    return LooksOf(range);
  };
  EXPECT_THAT(looks(3, 20), ElementsAre(3, 5, 8, 12, 20));
  EXPECT_THAT(looks(2, 4), ElementsAre(2, 3, 4));
  EXPECT_THAT(looks(40, 100), ElementsAre(40, 50, 100));
  EXPECT_THAT(looks(5, 5), ElementsAre(5));

  const Plan plan = Must(PlanSweep(ShapesSpec(R"("seeds": {"range": {"min": 3, "max": 8}})")));
  EXPECT_THAT(plan.seeds, ElementsAre(0, 1, 2));
  EXPECT_EQ(MaxRunCount(plan), 28 * 8);
}

TEST(Plan, RatesCanBeAddedToAGridWhoseExcludedCellsAreImpossible) {
  const v1::SweepSpec spec = Must(PlanSweep(Small(R"(
      "recipe": {"batch": 1, "context": 1, "precision": "ternary", "schedule": "90/10"},
      "grid": [{"name": "budget", "values": [1, 100]}, {"name": "lr", "values": [1, 2]}],
      "exclude": [{"budget": 1, "lr": [1, 2]}])")))
                                 .spec;
  const std::vector<Axes> wanted{{{"architecture", "a"}, {"budget", "100"}, {"lr", "4"}}};
  EXPECT_EQ(Must(PlanMoreCells(spec, wanted, 2)).configs.at(0)["recipe"]["lr"], 4);
}

TEST(Plan, AnAddedRateTrainsAsItWouldInTheGrid) {
  const auto with_rates = [](std::string_view rates) {
    v1::SweepSpec spec =
        TinySpec({8}, 1, absl::StrCat(R"("grid": [{"name": "lr", "values": )", rates, "}]"));
    (*spec.mutable_recipe()->mutable_fields())["precision"] = TextValue("ternary");
    (*spec.mutable_recipe()->mutable_fields())["schedule"] = TextValue("50/50");
    return Must(PlanSweep(spec)).spec;
  };
  const std::vector<Axes> wanted{{{"architecture", "w8"}, {"lr", "4e-3"}}};
  const Plan more = Must(PlanMoreCells(with_rates("[1e-3, 2e-3]"), wanted, 2));
  ASSERT_EQ(more.cells.size(), 1);
  EXPECT_EQ(more.cells[0].index(), 2);
  EXPECT_EQ(more.configs[0], Must(PlanSweep(with_rates("[4e-3]"))).configs[0]);
  EXPECT_THAT(PlanMoreCells(with_rates("[1e-3]"), wanted, kMaxCellsPerSweep).status(),
              IsError(absl::StatusCode::kInvalidArgument, "over the limit"));
}

}  // namespace
}  // namespace fairsweep
