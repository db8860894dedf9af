#include "common/planning/solver.h"

#include <cmath>
#include <random>
#include <set>

#include "common/architectures/family.h"
#include "tests/common/planning/expectations.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

v1::SweepSpec One(std::string_view family, std::string_view options, std::string_view more = "") {
  return Spec(
      absl::StrCat(R"({"recipe": {"budget": "1M"}, "architectures": [{"name": "a", "family": ")",
                   family, R"(", "options": {)", options, "}}]", more, "}"));
}

double Option(const v1::Cell& cell, const std::string& name) {
  return cell.options().fields().at(name).number_value();
}

double Miss(int64_t count, int64_t target) {
  return std::abs(static_cast<double>(count) / static_cast<double>(target) - 1);
}

TEST(Solver, LandsOnAnySizeOfEveryFamily) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
  for (const Family& family : AllFamilies()) {
    const DataShape data{256, 64, family.task == Task::kClassification ? 2 : 0};
    for (int trial = 0; trial < 40; ++trial) {
      const auto target =
          static_cast<int64_t>(std::pow(10, std::uniform_real_distribution(5.0, 9.0)(random)));
      Options given{{"layers", std::uniform_int_distribution<int64_t>(1, 6)(random)}};
      if (family.sizing.option != "width") given["width"] = int64_t{16};
      SCOPED_TRACE(absl::StrCat(family.name, " ", target, " ", IntegerOption(given, "layers")));
      const SolvedSize solved =
          Must(SolveSize(family, given, data, {target, family.sizing.option}));
      EXPECT_LE(Miss(family.manifest(solved.options, data).ParameterCount(), target), 0.015);
      EXPECT_EQ(solved.options.at("layers"), given.at("layers"));
    }
  }
}

TEST(Solver, FindsThePublishedShapesFromTheirCounts) {
  const v1::Cell deep =
      Must(PlanSweep(One("transformer", R"("layers": 3, "parameters": 61888)"))).cells[0];
  EXPECT_EQ(Option(deep, "width"), 32);
  EXPECT_EQ(deep.embedding_parameters(), 3 * 256 * 32);  // Tokens, positions and the head.
  EXPECT_THAT(deep.solved(), ElementsAre("width"));
  EXPECT_EQ(Option(Must(PlanSweep(One("routed", R"("layers": 4, "parameters": "60.8K")"))).cells[0],
                   "width"),
            64);
}

TEST(Solver, MovesASecondOptionWhereWidthIsTooCoarseUnlessItIsGiven) {
  const v1::Cell cell =
      Must(PlanSweep(One("transformer", R"("layers": 3, "parameters": "57K")"))).cells[0];
  EXPECT_THAT(cell.solved(), UnorderedElementsAre("width", "ffn"));
  EXPECT_LE(Miss(cell.parameters(), 57'000), 0.005);
  ExpectRefused(One("transformer", R"("layers": 3, "ffn": 128, "parameters": "57K")"),
                "architectures.a.parameters",
                "the nearest counts are 52808 (width 28) and 61888 (width 32)");
  ExpectRefused(One("transformer", R"("layers": 3, "parameters": 100)"),
                "architectures.a.parameters", "the nearest count is");
}

TEST(Solver, SolvesTheOptionThatIsNamedAndForEachContext) {
  const Plan plan = Must(PlanSweep(
      One("transformer", R"("layers": 2, "width": 32, "parameters": "60K", "solve": "ffn")",
          R"(, "grid": [{"name": "context", "values": [64, 512]}])")));
  EXPECT_GT(Option(plan.cells[0], "ffn"), Option(plan.cells[1], "ffn"));
  for (const v1::Cell& cell : plan.cells) EXPECT_LE(Miss(cell.parameters(), 60'000), 0.005);
}

TEST(Solver, SplitsCwNodesPoolsAsItsAuthorDid) {
  struct Row {
    int64_t total;
    int64_t layers;
    double share;
    double external;
    double internal;
  };
  for (const Row& row : std::initializer_list<Row>{{500'000, 2, 1, 480, 0},
                                                   {500'000, 2, 0.7, 399, 65},
                                                   {500'000, 2, 0.3, 255, 100},
                                                   {5'000'000, 3, 0.7, 1062, 173},
                                                   {5'000'000, 3, 0.3, 690, 266}}) {
    const Options options =
        Must(SolveSize(*FindFamily("cw_node"), {{"layers", row.layers}, {"width", int64_t{16}}},
                       {113, 64}, {row.total, "external_width", row.share}))
            .options;
    EXPECT_NEAR(static_cast<double>(IntegerOption(options, "external_width")), row.external,
                0.02 * row.external);
    EXPECT_NEAR(static_cast<double>(IntegerOption(options, "internal_width")), row.internal,
                0.02 * row.internal);
  }
}

TEST(Solver, FreesTheWidthUnderAFixedTotal) {
  const Plan plan = Must(PlanSweep(One(
      "cw_node",
      R"("layers": 2, "parameters": "500K", "solve": "width", "external_share": [1, 0.7, 0.3])")));
  ASSERT_EQ(plan.cells.size(), 3);
  std::set<double> widths;
  for (const v1::Cell& cell : plan.cells) {
    EXPECT_LE(Miss(cell.parameters(), 500'000), 0.015);
    EXPECT_GT(Option(cell, "width"), 16);
    widths.insert(Option(cell, "width"));
  }
  EXPECT_EQ(widths.size(), 3);
}

TEST(Solver, ASolvedShapeSharesRunsWithTheSameShapeWrittenOut) {
  EXPECT_EQ(Must(PlanSweep(One("transformer", R"("layers": 3, "parameters": 61888)"))).configs,
            Must(PlanSweep(One("transformer", R"("layers": 3, "width": 32)"))).configs);
}

TEST(Solver, MeetsNoCountWithADegenerateShape) {
  const DataShape words{30'522, 128, 2};
  const Options given{{"layers", int64_t{4}}, {"heads", int64_t{2}}};
  const Family& bert = *FindFamily("bert");
  EXPECT_GE(IntegerOption(Must(SolveSize(bert, given, words, {1'000'000, "width"})).options, "ffn"),
            32);
  EXPECT_THAT(SolveSize(bert, given, words, {160'000, "width"}).status(),
              IsError(absl::StatusCode::kInvalidArgument, "nearest counts"));
  ExpectRefused(
      One("decoder", R"("layers": 2, "width": 32, "parameters": "60K", "solve": "loops")"),
      "architectures.a.parameters", "no loops reaches 60K");
}

TEST(Solver, RefusesWhatContradictsIt) {
  ExpectRefused(One("transformer", R"("layers": 1, "width": 8, "parameters": "60K")"),
                "architectures.a.width", "already set");
  ExpectRefused(One("transformer", R"("parameters": "60K")"), "architectures.a.parameters",
                "needs the option layers");
  ExpectRefused(One("transformer", R"("layers": 1, "width": 8, "solve": "ffn")"),
                "architectures.a.solve", "needs `parameters`");
  ExpectRefused(One("transformer", R"("layers": 1, "parameters": "60K", "solve": "init")"),
                "architectures.a.solve", "unknown size option");
  ExpectRefused(One("transformer", R"("layers": 1, "parameters": ["60K", 0])"),
                "architectures.a.parameters.1", "out of range");
  ExpectRefused(
      One("cw_node", R"("layers": 1, "width": 16, "parameters": "60K", "external_share": 0)"),
      "architectures.a.external_share", "above 0");
  ExpectRefused(
      One("cw_node",
          R"("layers": 1, "width": 16, "parameters": "60K", "external_share": 0.5, "internal_width": 4)"),
      "architectures.a.external_share", "decides internal_width");
}

}  // namespace
}  // namespace fairsweep
