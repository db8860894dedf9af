#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <set>

#include "common/planning/plan.h"
#include "common/planning/tuning.h"
#include "server/steering/steering.h"
#include "server/verdicts/rates.h"
#include "tests/server/steering/paper_sweep.h"
#include "tests/support/must.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;

Plan Bracketed(std::string_view axes, std::string_view more = "") {
  return PaperPlan(2, absl::StrCat(R"("bracket": true, "grid": [)", axes, "]", more));
}

constexpr std::string_view kRates = R"({"name": "lr", "values": [1e-4, 2e-4]})";

double Bowl(const v1::Cell& cell, double best, const std::string& axis = "lr") {
  return std::pow(std::log(RateOf(cell, axis).value_or(best) / best), 2);
}

std::set<double> Rates(const PaperSweep& sweep, const AxisValues& where,
                       const std::string& axis = "lr") {
  std::set<double> rates;
  for (const int cell : Selector{where}.Select(sweep.evidence.cells)) {
    if (const auto rate = RateOf(sweep.evidence.cells[cell], axis)) rates.insert(*rate);
  }
  return rates;
}

TEST(Bracket, ExtendsBothSidesByTheAxisOwnRatioUntilEachBestIsInterior) {
  const PaperSweep sweep(Bracketed(kRates), [](const v1::Cell& cell, int) {
    return Bowl(cell, cell.axes().at("architecture") == "w8" ? 8e-4 : 1e-4);
  });
  for (const char* name : {"w8", "w12"}) {
    EXPECT_THAT(Rates(sweep, {{"architecture", {name}}}),
                ElementsAre(5e-5, 1e-4, 2e-4, 4e-4, 8e-4, 1.6e-3));
  }
}

TEST(Bracket, LeavesAloneTheSettingsThatNeedNothing) {
  const PaperSweep sweep(Bracketed(R"({"name": "lr", "values": [1e-4, 3e-4, 1e-3]},
                   {"name": "precision", "values": ["fp32", "ternary"]})"),
                         [](const v1::Cell& cell, int) {
                           return Bowl(cell, cell.axes().at("precision") == "fp32" ? 3e-4 : 1e-3);
                         });
  EXPECT_THAT(Rates(sweep, {{"precision", {"fp32"}}}), ElementsAre(1e-4, 3e-4, 1e-3));
  EXPECT_THAT(Rates(sweep, {{"precision", {"ternary"}}}), ElementsAre(1e-4, 3e-4, 1e-3, 3.33e-3));
}

TEST(Bracket, TunesBothRatesOfASplitSchedule) {
  const PaperSweep sweep(
      Bracketed(absl::StrCat(kRates, R"(, {"name": "precision", "values": ["ternary"]},
                    {"name": "schedule", "values": ["scratch", "50/50"]},
                    {"name": "stage2_lr", "values": [1e-4, 1e-3]})"),
                R"(, "judging": {"compare": [{"candidate": {"schedule": "50/50"},
                                              "against": {"schedule": "scratch"}}]})"),
      [](const v1::Cell& cell, int) { return Bowl(cell, 2e-4) + Bowl(cell, 1e-3, "stage2_lr"); });
  for (const char* schedule : {"scratch", "50/50"}) {
    EXPECT_THAT(Rates(sweep, {{"schedule", {schedule}}}), ElementsAre(1e-4, 2e-4, 4e-4));
  }
  EXPECT_THAT(Rates(sweep, {{"lr", {"4e-4"}}}, "stage2_lr"), ElementsAre(1e-4, 1e-3, 1e-2));
}

TEST(Bracket, ExtendsACommandsLearningRate) {
  const Plan plan = Must(PlanSweep(Spec(R"({
    "architectures": [{"name": "mine", "command": ["train"]}], "bracket": true,
    "grid": [{"name": "learning_rate", "values": [1e-4, 2e-4]}]})")));
  const PaperSweep sweep(
      plan, [](const v1::Cell& cell, int) { return Bowl(cell, 2e-4, "learning_rate"); });
  EXPECT_THAT(Rates(sweep, {}, "learning_rate"), ElementsAre(1e-4, 2e-4, 4e-4));
  const auto& added = sweep.evidence.cells.back().axes();
  const std::vector<Axes> wanted{Axes(added.begin(), added.end())};
  const Plan more = Must(PlanMoreCells(plan.spec, wanted, 2));
  EXPECT_EQ(more.configs.at(0)["recipe"]["learning_rate"], 4e-4);
}

TEST(Bracket, StopsWhereTrainingDiverges) {
  const PaperSweep sweep(Bracketed(kRates), [](const v1::Cell& cell, int seed) {
    return RateOf(cell, "lr") > 5e-4 && seed == 1 ? std::nan("") : Bowl(cell, 1);
  });
  EXPECT_THAT(Rates(sweep, {}), ElementsAre(1e-4, 2e-4, 4e-4, 8e-4));
}

TEST(Bracket, GoesDownFromRatesThatAllDiverge) {
  const PaperSweep sweep(Bracketed(kRates), [](const v1::Cell& cell, int) {
    return RateOf(cell, "lr") > 6e-5 ? std::nan("") : Bowl(cell, 5e-5);
  });
  EXPECT_THAT(Rates(sweep, {}), ElementsAre(2.5e-5, 5e-5, 1e-4, 2e-4));
}

TEST(Bracket, StopsAtItsCapAndFollowsTheGoal) {
  const PaperSweep sweep(Bracketed(kRates, R"(, "judging": {"goal": "GOAL_MAXIMIZE"})"),
                         [](const v1::Cell& cell, int) { return Bowl(cell, 1); });
  EXPECT_EQ(Rates(sweep, {}).size(), 2 + kMaxAddedValues);
  EXPECT_EQ(*Rates(sweep, {}).rbegin(), 2e-4);
}

TEST(Bracket, ARateWhoseRunsFailedLeavesTheEdgeOpen) {
  const PaperSweep sweep(Bracketed(kRates), [](const v1::Cell& cell, int) {
    return RateOf(cell, "lr") > 3e-4 ? std::numeric_limits<double>::infinity() : Bowl(cell, 1);
  });
  EXPECT_THAT(Rates(sweep, {}), ElementsAre(1e-4, 2e-4, 4e-4));
  std::vector<CellStats> group;
  const std::vector<std::vector<int>> groups =
      TuningGroups(sweep.evidence.spec, sweep.evidence.cells);
  for (const int cell : groups.front()) {
    group.push_back(sweep.evidence.results[cell].Stats(cell, v1::GOAL_MINIMIZE));
  }
  EXPECT_THAT(FindOpenEdge(group, "lr", sweep.evidence.cells),
              testing::Optional(testing::Field(&OpenEdge::rate, 2e-4)));
}

TEST(Bracket, RespectsExclusions) {
  const PaperSweep sweep(Bracketed(R"({"name": "lr", "values": [1e-4, 2e-4, 4e-4]})",
                                   R"(, "exclude": [{"architecture": "w8", "lr": 4e-4}])"),
                         [](const v1::Cell& cell, int) { return Bowl(cell, 4e-4); });
  EXPECT_THAT(Rates(sweep, {{"architecture", {"w8"}}}), ElementsAre(1e-4, 2e-4));
  EXPECT_THAT(Rates(sweep, {{"architecture", {"w12"}}}), ElementsAre(1e-4, 2e-4, 4e-4, 8e-4));
}

TEST(Bracket, ExtendsAnAxisOfBestOfInItsOwnKindOfNumber) {
  const auto values = [](const std::string& axis, std::string_view given, double best) {
    const PaperSweep sweep(
        Bracketed(absl::StrCat(R"({"name": ")", axis, R"(", "values": )", given, "}"),
                  absl::StrCat(R"(, "best_of": [")", axis, R"("])")),
        [&](const v1::Cell& cell, int) { return std::abs(RateOf(cell, axis).value_or(0) - best); });
    return ValuesOf(sweep.evidence.cells).at(axis);
  };
  EXPECT_THAT(values("batch", "[4, 6]", 9), ElementsAre("14", "4", "6", "9"));
  EXPECT_THAT(values("batch", "[1, 2]", 0), ElementsAre("1", "2"));
  EXPECT_THAT(values("weight_decay", "[0, 0.1]", 0), ElementsAre("0", "0.1"));
  EXPECT_THAT(values("weight_decay", "[0, 0.1]", 0.2), ElementsAre("0", "0.1", "0.2", "0.4"));
  EXPECT_THAT(values("warmup", "[0.8, 0.9]", 0.95), ElementsAre("0.8", "0.9", "0.95", "0.975"));
}

TEST(Bracket, ComesBeforeTheLooks) {
  std::vector<int> seeds;
  const PaperSweep sweep(Bracketed(kRates, R"(, "seeds": {"range": {"min": 2, "max": 3}})"),
                         [&](const v1::Cell& cell, int seed) {
                           seeds.push_back(seed);
                           const bool is_wide = cell.axes().at("architecture") == "w12";
                           return Bowl(cell, 8e-4) + 0.01 * seed + (is_wide ? 0.03 : 0);
                         });
  ASSERT_EQ(seeds.size(), 2 * 5 * 2 + 2);
  EXPECT_EQ(std::ranges::find(seeds, 2), seeds.end() - 2);
}

}  // namespace
}  // namespace fairsweep
