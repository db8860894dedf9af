#include <cmath>
#include <limits>
#include <ranges>
#include <set>

#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;

TEST(History, RunsPageAcrossSweepsWithNoGapOrRepeat) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 3));
  cluster.Submit(TinySpec({12, 16}, 4));
  v1::ListRunsRequest request;
  request.set_page_size(4);
  std::vector<std::string> ids;
  do {
    const auto page = Must(cluster.connection().Call(&Sweeps::ListRuns, request));
    EXPECT_LE(page.runs_size(), 4);
    for (const v1::Run& run : page.runs()) ids.push_back(run.id());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_EQ(ids.size(), 11);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 11);
}

TEST(History, FiltersTakeAnySpellingAndRefuseSlips) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 3, R"("grid": [{"name": "lr", "values": [1e-3, 1e-2]}])"));
  const auto list = [&](std::string_view filter) {
    return cluster.Call(&Sweeps::ListRuns, absl::StrCat(R"({"filter": )", filter, "}"));
  };
  EXPECT_EQ(Must(list(R"({"where": {"lr": "0.001"}, "seeds": [0, 2]})")).runs_size(), 4);
  EXPECT_EQ(Must(list(R"({"states": ["RUN_STATE_FAILED"]})")).runs_size(), 0);
  EXPECT_THAT(list(R"({"where": {"lrr": 1}})").status(),
              IsError(absl::StatusCode::kInvalidArgument, "did you mean 'lr'"));
  EXPECT_THAT(cluster.Call(&Sweeps::ListRuns, R"({"page_token": "?"})").status(),
              IsError(absl::StatusCode::kInvalidArgument, "page_token"));
  EXPECT_THAT(cluster.Call(&Sweeps::GetSweep, R"({"sweep": "a\u0000' OR 1=1"})").status(),
              IsError(absl::StatusCode::kNotFound));
}

TEST(History, MetricsAndLogsComeBackExactly) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8}, 1));
  const Puppet worker(cluster.connection());
  const std::string odd = R"(NULL, "a\b" {学習} '; --)";
  v1::AttemptReport report;
  report.set_attempt_id(worker.ClaimOne());
  AddPoint(report, odd, 2, 7);
  AddPoint(report, odd, 2, 0.1 + 0.2);
  AddPoint(report, odd, 1, -std::numeric_limits<double>::infinity());
  AddPoint(report, "tiny", 0, std::numeric_limits<double>::denorm_min());
  for (const std::string& text : {odd, std::string(), std::string("NULL")}) {
    v1::LogLine& line = *report.add_lines();
    line.set_number(report.lines_size());
    line.set_text(text);
  }
  ASSERT_TRUE(worker.Report({report}));
  ASSERT_TRUE(worker.Report({report}));

  const v1::Run run = cluster.Runs("test").at(0);
  EXPECT_EQ(run.metrics().at(odd), 0.1 + 0.2);
  EXPECT_EQ(run.step(), 2);
  v1::ListMetricsRequest request;
  request.set_run(run.id().substr(0, 8));
  request.set_page_size(1);
  std::vector<double> values;
  do {
    const auto page = Must(cluster.connection().Call(&Sweeps::ListMetrics, request));
    values.push_back(page.points().at(0).value());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(values, ElementsAre(-INFINITY, 0.1 + 0.2, std::numeric_limits<double>::denorm_min()));

  const auto logs =
      Must(cluster.Call(&Sweeps::ListLogs, absl::StrCat(R"({"run": ")", run.id(), "\"}")));
  const auto texts = logs.lines() | std::views::transform(&v1::LogLine::text);
  EXPECT_THAT(std::vector(texts.begin(), texts.end()), ElementsAre(odd, "", "NULL"));
}

}  // namespace
}  // namespace fairsweep
