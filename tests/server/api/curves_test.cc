#include <cmath>

#include "tests/support/cluster.h"
#include "tests/support/puppet.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

TEST(Curves, AreThinnedAndSpanTheSeedsThatSucceeded) {
  const Cluster cluster;
  cluster.Submit(TinySpec({8, 12}, 3));
  const Puppet worker(cluster.connection());
  for (const v1::Assignment& assignment : worker.Claim(6)) {
    const int seed = nlohmann::json::parse(assignment.run_json())["seed"];
    v1::AttemptReport report = SuccessReport(assignment.attempt_id(), seed == 2 ? std::nan("") : 1);
    for (int step = 0; step < 100; ++step) AddPoint(report, "curve", step, step + 10 * seed);
    worker.Report({report});
  }

  v1::ListCurvesRequest request;
  Must(FromJson(R"({"sweep": "1", "metric": "curve", "cells": [1, 0, 9], "max_points": 4,
                    "page_size": 1})",
                request));
  for (const int cell : {0, 1}) {
    const auto page = Must(cluster.connection().Call(&Sweeps::ListCurves, request));
    ASSERT_EQ(page.curves_size(), 1);
    EXPECT_EQ(page.curves(0).cell_index(), cell);
    ASSERT_EQ(page.curves(0).points_size(), 4);
    const v1::CurvePoint& first = page.curves(0).points(0);
    EXPECT_EQ(first.step(), 24);
    EXPECT_THAT((std::vector{first.low(), first.mean(), first.high()}),
                testing::ElementsAre(12, 17, 22));
    EXPECT_EQ(page.next_page_token().empty(), cell == 1);
    request.set_page_token(page.next_page_token());
  }
}

}  // namespace
}  // namespace fairsweep
