// What is counted of an attempt's points.

#include <gmock/gmock.h>

#include <vector>

#include "common/rpc/protocol.h"
#include "worker/daemon/slots/counters.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;

TEST(MetricQuotaTest, NamesTheLimitOnPoints) {
  MetricQuota quota;
  const std::vector<v1::MetricPoint> points(kMaxMetricPoints / 100);
  for (int i = 0; i < 100; ++i) ASSERT_EQ(quota.Spend(points), absl::OkStatus());
  EXPECT_THAT(quota.Spend({points.data(), 1}).message(),
              HasSubstr("limit of 10000000 metric points"));
}

TEST(TokenTallyTest, CountsEachStepOfTheRecipeOnce) {
  v1::Assignment assignment;
  assignment.set_run_json(R"({"recipe": {"steps": 10, "batch": 4, "context": 25}})");
  assignment.mutable_resume_from()->set_step(3);
  TokenTally tally(assignment);
  EXPECT_EQ(tally.Reach(3), 0);
  EXPECT_EQ(tally.Reach(5), 200);
  EXPECT_EQ(tally.Reach(4), 0);
  EXPECT_EQ(tally.Reach(1'000'000), 500);
  for (const char* run : {"?", "{}", R"({"recipe": 1})", R"({"recipe": {"steps": 9, "batch": 4}})",
                          R"({"recipe": {"steps": 9, "batch": -4, "context": "long"}})"}) {
    assignment.set_run_json(run);
    EXPECT_EQ(TokenTally(assignment).Reach(9), 0) << run;
  }
}

}  // namespace
}  // namespace fairsweep
