#include "client/input/run_filter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace fairsweep {
namespace {

using testing::ElementsAre;
using Words = std::vector<std::string>;

TEST(RunFilterTest, ReadsStatesAxesAndSeeds) {
  const v1::RunFilter filter =
      ParseRunFilter(Words{"FAILED", "diverged"},
                     Words{"lr=1e-3", "seed=2", "architecture==1+1", "lr = 0.003"})
          .value();
  EXPECT_THAT(filter.states(), ElementsAre(v1::RUN_STATE_FAILED, v1::RUN_STATE_DIVERGED));
  EXPECT_THAT(filter.seeds(), ElementsAre(2));
  const auto& where = filter.where().fields();
  EXPECT_EQ(where.size(), 2U);
  EXPECT_EQ(where.at("lr").list_value().values(1).string_value(), "0.003");
  EXPECT_EQ(where.at("architecture").list_value().values(0).string_value(), "=1+1");
}

TEST(RunFilterTest, ReadsAStateAsJsonPrintsIt) {
  EXPECT_THAT(ParseRunFilter(Words{"RUN_STATE_FAILED"}, {}).value().states(),
              ElementsAre(v1::RUN_STATE_FAILED));
  EXPECT_FALSE(ParseRunFilter(Words{"RUN_STATE_UNSPECIFIED"}, {}).ok());
}

TEST(RunFilterTest, RefusesWhatItCannotRead) {
  EXPECT_EQ(ParseRunFilter(Words{"canceled"}, {}).status().message(),
            "unknown state 'canceled'; did you mean 'cancelled'?");
  for (const char* condition : {"lr", "lr=", "=3", "seed=first"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseRunFilter({}, Words{condition}).status()))
        << condition;
  }
}

}  // namespace
}  // namespace fairsweep
