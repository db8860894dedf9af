#include "common/planning/comparison.h"
#include "common/planning/plan.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

v1::SweepSpec Claiming(std::string_view candidate, std::string_view against) {
  return ShapesSpec(absl::StrCat(R"("judging": {"compare": [{"candidate": )", candidate,
                                 R"(, "against": )", against, "}]}"));
}

std::vector<Comparison> ComparisonsOf(const v1::SweepSpec& spec) {
  Plan plan = Must(PlanSweep(spec));
  return Must(ResolveClaims(plan.spec, plan.cells, plan.notes));
}

// Each as its setting's values and the sizes of its sides.
std::vector<std::string> Outline(const v1::SweepSpec& spec) {
  std::vector<std::string> lines;
  for (const Comparison& comparison : ComparisonsOf(spec)) {
    std::string& line = lines.emplace_back();
    for (const auto& [axis, value] : comparison.condition) absl::StrAppend(&line, value, " ");
    absl::StrAppend(&line, comparison.candidate.cells.size(), ":",
                    comparison.baseline.cells.size());
  }
  return lines;
}

TEST(Claims, OneArchitectureAgainstAFamily) {
  EXPECT_THAT(Outline(Claiming(R"({"architecture": "routed"})", R"({"family": "transformer"})")),
              ElementsAre("16M fp32 1:2", "16M ternary scratch 1:2", "16M ternary 90/10 2:4",
                          "130M fp32 1:1", "130M ternary scratch 1:1", "130M ternary 90/10 2:2"));
}

TEST(Claims, ASplitScheduleCompetesAtItsBestRate) {
  const auto outline = Outline(Claiming(R"({"schedule": "90/10"})", R"({"schedule": "scratch"})"));
  EXPECT_THAT(outline, SizeIs(7));
  EXPECT_THAT(outline, Each(HasSubstr("ternary 2:1")));
}

TEST(Claims, ACellWithoutAnAxisJoinsEverySetting) {
  const auto outline = Outline(Claiming(R"({"precision": "ternary"})", R"({"precision": "FP32"})"));
  ASSERT_THAT(outline, SizeIs(14));
  EXPECT_EQ(outline[0], "wide 16M scratch 1:1");
  EXPECT_EQ(outline[1], "wide 16M 90/10 2:1");
}

TEST(Claims, NarrowingOneSideKeepsTheComparisonLikeForLike) {
  EXPECT_THAT(Outline(Claiming(R"({"architecture": "routed", "budget": 16e6, "precision": "fp32"})",
                               R"({"family": "transformer"})")),
              ElementsAre("16M fp32 1:2"));
}

TEST(Claims, SidesMustBeFilledDisjointAndComparable) {
  const auto refusal = [](std::string_view candidate, std::string_view against) {
    return std::string(PlanSweep(Claiming(candidate, against)).status().message());
  };
  EXPECT_THAT(refusal(R"({"architecture": "wide"})", R"({"family": "transformer"})"),
              HasSubstr("overlap"));
  EXPECT_THAT(refusal(R"({"architecture": "deep", "budget": "130M"})", R"({"family": "routed"})"),
              HasSubstr("compare.0.candidate: no cell matches"));
  EXPECT_THAT(refusal(R"({"family": "routed"})", R"({"budget": "17M"})"),
              HasSubstr("compare.0.against.budget: no cell has budget 17M"));
  EXPECT_THAT(refusal(R"({"famly": "routed"})", "{}"), HasSubstr("did you mean 'family'"));
}

TEST(Claims, WithNoneEachPairOfFamiliesIsCompared) {
  const std::vector<Comparison> comparisons = ComparisonsOf(ShapesSpec());
  ASSERT_THAT(comparisons, SizeIs(3 * 6));
  EXPECT_THAT(comparisons[0].baseline.selector.terms.at("family"), ElementsAre("transformer"));
  EXPECT_FALSE(comparisons[0].claim);
}

TEST(Claims, WithOneFamilyEachPairOfArchitecturesAndWithOneOfThoseTheFirstAxis) {
  v1::SweepSpec spec = ShapesSpec();
  spec.clear_exclude();
  spec.mutable_architectures()->DeleteSubrange(2, 2);
  EXPECT_THAT(Outline(spec), SizeIs(6));
  spec.mutable_architectures()->RemoveLast();
  EXPECT_THAT(Outline(spec),
              ElementsAre("wide fp32 1:1", "wide ternary scratch 1:1", "wide ternary 90/10 2:2"));
}

}  // namespace
}  // namespace fairsweep
