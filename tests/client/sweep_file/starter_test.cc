#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "client/sweep_file/sweep_file.h"
#include "common/planning/plan.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

class StarterTest : public testing::TestWithParam<std::pair<size_t, std::string>> {};

TEST_P(StarterTest, PlansCleanlyAtLikeSizes) {
  const auto& [size, context] = GetParam();
  const TempFolder folder;
  const auto corpus = folder.Write("texts/it's \"#1\": 学\\.txt", std::string(size, 'a'));
  const auto path = folder.Write("sweeps/first.yaml", "");
  const std::string starter = StarterSweep(corpus, path).value();
  EXPECT_THAT(starter, HasSubstr(R"(train: "../texts/it's \"#1\": 学\\.txt")"));
  EXPECT_THAT(starter, HasSubstr("\nseeds: {min: 3, max: 8} "));

  data::Staging staging(std::nullopt);
  const absl::StatusOr<v1::SweepSpec> spec =
      LoadSweepFile(folder.Write(path, starter), staging, /*notify=*/nullptr);
  ASSERT_TRUE(spec.ok()) << spec.status();
  EXPECT_EQ(spec->recipe().fields().at("context").string_value(), context);
  const Plan plan = PlanSweep(*spec).value();
  EXPECT_THAT(plan.notes, testing::IsEmpty());
  EXPECT_EQ(plan.cells.size(), 10U);
  EXPECT_EQ(plan.comparisons.size(), 2);
  for (const v1::Cell& cell : plan.cells) {
    EXPECT_NEAR(static_cast<double>(cell.parameters()), 60'800, 100);
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, StarterTest,
                         testing::Values(std::pair{180, "8"}, std::pair{12'000, "32"},
                                         std::pair{1'000'000, "128"}));

TEST(StarterFolderTest, CountsAllButTheSweepFileAndTakesTheFoldersName) {
  const TempFolder folder;
  folder.Write("tales/a.txt", std::string(6000, 'a'));
  folder.Write("tales/b.txt", std::string(6000, 'b'));
  const auto path = folder.Write("tales/sweep.yaml", std::string(50'000, '#'));
  EXPECT_THAT(StarterSweep(folder.path() / "tales/", path).value(),
              testing::AllOf(HasSubstr(R"(name: "tales")"), HasSubstr(R"(train: ".")"),
                             HasSubstr("context: 32 ")));
}

TEST(StarterErrorTest, RefusesACorpusTooShortToTrainOn) {
  const TempFolder folder;
  EXPECT_THAT(
      StarterSweep(folder.Write("a.txt", std::string(179, 'a')), "sweep.yaml").status().message(),
      HasSubstr("too short to train on: it holds 179 bytes"));
}

}  // namespace
}  // namespace fairsweep
