// What the server bounds itself, whatever a worker sends.

#include <string>

#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/cluster.h"
#include "tests/support/must.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

class Limits : public testing::Test {
 protected:
  v1::AttemptReport Begin() const {
    v1::AttemptReport report;
    report.set_attempt_id(worker.ClaimOne());
    return report;
  }

  Cluster cluster;
  Puppet worker{cluster.connection()};
};

TEST_F(Limits, ALogEndsAtItsLinesOrItsBytes) {
  cluster.Submit(TinySpec({8}, 1));
  v1::AttemptReport report = Begin();
  v1::LogLine& late = *report.add_lines();
  late.set_number(2 * kMaxLogLines);
  worker.Report({report});
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM log_lines"), "0");

  for (int number = 1; number <= 2000;) {
    report.clear_lines();
    for (; report.lines_size() < 100; ++number) {
      v1::LogLine& line = *report.add_lines();
      line.set_number(number);
      line.set_text(std::string(kMaxLogLineBytes, 'x'));
    }
    EXPECT_TRUE(worker.Report({report}));
  }
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM log_lines"),
            absl::StrCat(3 * kMaxLogBytes / kMaxLogLineBytes));
}

TEST_F(Limits, TooManyNamesOrPointsAreRefused) {
  cluster.Submit(TinySpec({8}, 2));
  v1::AttemptReport names = Begin();
  for (size_t i = 0; i < kMaxMetricNames; ++i) {
    AddPoint(names, absl::StrCat("m", i), 1, 0);
    if (names.points_size() < 1000) continue;
    worker.Report({names});
    names.clear_points();
  }
  AddPoint(names, "one more", 1, 0);
  EXPECT_THAT([&] { worker.Report({names}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("metric names")));

  v1::AttemptReport points = Begin();
  cluster.Sql(absl::StrCat("UPDATE runs SET live_points = ", 2 * kMaxMetricPoints));
  AddPoint(points, "loss", 1, 0);
  EXPECT_THAT([&] { worker.Report({points}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("metric points")));
}

// If each page loaded all the runs after it, listing would take time by their square.
TEST_F(Limits, APageOfRunsWithManyMetricsLoadsLittleMoreThanItHolds) {
  constexpr int kRuns = 96;
  cluster.Submit(TinySpec({8}, kRuns));
  for (int done = 0; done < kRuns; ++done) worker.Succeed(worker.ClaimOne(), 1);
  // A page that loads the last run fails.
  cluster.Sql(R"sql(
    INSERT INTO latest_metrics
    SELECT id, repeat('m', 120) || n, 1, 0 FROM attempts, generate_series(1, 2000) n;
    UPDATE attempts SET revision = '7' WHERE id = (SELECT max(id) FROM attempts))sql");
  const v1::ListRunsResponse page =
      Must(cluster.Call(&Sweeps::ListRuns, R"({"sweep": "test", "page_size": 1000})"));
  EXPECT_GT(page.runs_size(), 0);
  EXPECT_ANY_THROW(cluster.Runs("test"));
}

}  // namespace
}  // namespace fairsweep
