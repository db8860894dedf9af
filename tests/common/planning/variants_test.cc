#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/common/planning/expectations.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;

constexpr std::string_view kShapes = R"({
  "recipe": {"budget": "1M"},
  "architectures": [
    {"name": "tf", "family": "transformer",
     "options": {"layers": [1, 2, "2"], "heads": [2], "parameters": ["60K", "0.2M"]}},
    {"name": "routed", "family": "routed",
     "options": {"layers": 4, "pathways": ["conv", "sparse"], "parameters": 200000}}],
  "judging": {"compare": [{"candidate": {"architecture": "routed"}, "against": {"architecture": "tf"}}]}})";

TEST(Variants, ListsExpandIntoShapesAndTiersIntoAnAxis) {
  const Plan plan = Must(PlanSweep(Spec(kShapes)));
  std::vector<std::string> cells;
  cells.reserve(plan.cells.size());
  for (const v1::Cell& cell : plan.cells) {
    cells.push_back(
        absl::StrCat(cell.axes().at("architecture"), " ", cell.axes().at("parameters")));
  }
  EXPECT_THAT(cells, ElementsAre("tf/layers=1 60K", "tf/layers=1 200K", "tf/layers=2 60K",
                                 "tf/layers=2 200K", "routed 200K"));
  EXPECT_THAT(AxisNames(plan.spec), ElementsAre("architecture", "parameters"));
  EXPECT_THAT(plan.notes, testing::Contains(testing::HasSubstr("layers repeats the value 2")));
}

TEST(Variants, AnEntrysNameSelectsItsShapesAndTiersMatchByTheirNominalSize) {
  const Plan plan = Must(PlanSweep(Spec(kShapes)));
  ASSERT_EQ(plan.comparisons.size(), 1);
  EXPECT_EQ(plan.comparisons[0].condition, (Axes{{"parameters", "200K"}}));
  EXPECT_THAT(plan.comparisons[0].baseline.cells, ElementsAre(1, 3));
}

TEST(Variants, ASizeThatCannotBeSolvedMayBeExcluded) {
  v1::SweepSpec spec = Spec(absl::StrReplaceAll(kShapes, {{"60K", "10"}}));
  ExpectRefused(spec, "architectures.tf.parameters", "nearest count");
  spec.MergeFrom(Spec(R"({"exclude": [{"parameters": 10}]})"));
  EXPECT_EQ(Must(PlanSweep(spec)).cells.size(), 3);
}

TEST(Variants, NamesStayDistinct) {
  ExpectRefused(
      Spec(absl::StrReplaceAll(kShapes, {{R"("name": "routed")", R"("name": "tf/layers=1")"}})),
      "architectures.tf/layers=1", "used twice");
}

TEST(Variants, OneValueOfAListSelectsEveryShapeThatHasIt) {
  const auto without = [](std::string_view selector) {
    return Spec(absl::StrCat(R"({"recipe": {"budget": "1M"}, "architectures": [
      {"name": "70/30", "family": "transformer",
       "options": {"layers": [1, 12], "heads": [1, 2], "width": 8}}], "exclude": [)",
                             selector, "]}"));
  };
  const auto left = [&](std::string_view name) {
    const Plan plan = Must(PlanSweep(without(absl::StrCat(R"({"architecture": ")", name, "\"}"))));
    std::vector<std::string> names;
    names.reserve(plan.cells.size());
    for (const v1::Cell& cell : plan.cells) names.push_back(cell.axes().at("architecture"));
    return names;
  };
  EXPECT_THAT(left("70/30/layers=1"),
              ElementsAre("70/30/heads=1/layers=12", "70/30/heads=2/layers=12"));
  EXPECT_THAT(left("70/30/heads=1"),
              ElementsAre("70/30/heads=2/layers=1", "70/30/heads=2/layers=12"));
  EXPECT_EQ(left("70/30/layers=12/heads=2"), left("70/30/heads=2/layers=12"));
  ExpectRefused(without(R"({"architecture": "70/30/layers=2"})"), "exclude.0.architecture",
                "unknown architecture");
  ExpectRefused(without(R"({"layers": 1})"), "exclude.0.layers", "as in '70/30/layers=1'");
}

}  // namespace
}  // namespace fairsweep
