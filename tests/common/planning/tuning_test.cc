#include "common/planning/tuning.h"

#include "common/planning/plan.h"
#include "common/planning/seeds.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

Plan Tuned(const std::vector<int>& widths, std::string_view more = "") {
  v1::SweepSpec spec = TinySpec(widths, 3, more);
  spec.clear_keep_default_rate();
  return Must(PlanSweep(spec));
}

TEST(DefaultTuning, BracketsBothSidesOfAComparison) {
  const Plan plan = Tuned({8, 12});
  EXPECT_TRUE(plan.spec.bracket());
  EXPECT_THAT(ValuesOf(plan.cells).at("lr"), ElementsAre("0.01", "0.03", "3e-3"));
  ASSERT_THAT(plan.comparisons, SizeIs(1));
  EXPECT_THAT(plan.comparisons[0].baseline.cells, SizeIs(3));
  EXPECT_EQ(MaxRunCount(plan), 2 * (3 + 2 * kMaxAddedValues) * 3);
  EXPECT_EQ(Must(PlanSweep(plan.spec)).configs, plan.configs);
  EXPECT_THAT(ValuesOf(Tuned({8, 512}).cells).at("lr"), ElementsAre("0.01", "1e-3", "3e-3"));
}

TEST(DefaultTuning, LeavesAloneWhatGivesARateOrComparesNothing) {
  EXPECT_THAT(Tuned({8}).cells, SizeIs(1));
  const Plan written = Tuned({8, 12}, R"("grid": [{"name": "lr", "values": [1e-3]}])");
  EXPECT_THAT(written.cells, SizeIs(2));
  EXPECT_FALSE(written.spec.bracket());
  EXPECT_THAT(Must(PlanSweep(TinySpec({8, 12}, 3))).cells, SizeIs(2));
}

TEST(BestOf, TakesAnAxisOutOfTheSettingsAndTheAutomaticPairs) {
  constexpr std::string_view kGrid = R"("grid": [{"name": "clip", "values": [1, 2]},
                                                 {"name": "warmup", "values": [0, 0.1]}])";
  const Plan plan =
      Must(PlanSweep(TinySpec({8}, 3, absl::StrCat(kGrid, R"(, "best_of": ["clip"])"))));
  ASSERT_THAT(plan.comparisons, SizeIs(1));
  EXPECT_THAT(plan.comparisons[0].candidate.cells, ElementsAre(1, 3));
  EXPECT_THAT(PlanSweep(TinySpec({8}, 3, absl::StrCat(kGrid, R"(, "best_of": ["clap"])")))
                  .status()
                  .message(),
              HasSubstr("'clip'"));
}

TEST(LookCountAfter, ChargesOnlyForMoreSeedsOnTheSameClaim) {
  const auto spec = [](int seeds, std::string_view more = "") {
    return Must(PlanSweep(TinySpec({8, 12}, seeds, more))).spec;
  };
  EXPECT_EQ(LookCountAfter(spec(8), spec(5), 2), 3);
  EXPECT_EQ(LookCountAfter(spec(5), spec(5), 2), 2);
  EXPECT_EQ(LookCountAfter(spec(3), spec(5), 2), 1);
  EXPECT_EQ(LookCountAfter(spec(8, R"("judging": {"metric": "train_seconds"})"), spec(5), 2), 1);
  v1::SweepSpec range = spec(3);
  range.mutable_seeds()->mutable_range()->set_min(3);
  range.mutable_seeds()->mutable_range()->set_max(8);
  EXPECT_EQ(LookCountAfter(range, spec(3), 1), 4);
}

}  // namespace
}  // namespace fairsweep
