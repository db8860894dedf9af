#include "client/documents/scale.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace fairsweep {
namespace {

using testing::ElementsAre;

std::vector<std::string> TickLabels(const Scale& scale) {
  std::vector<std::string> labels;
  for (const Scale::Tick& tick : scale.ticks()) labels.push_back(tick.label);
  return labels;
}

TEST(ScaleTest, PutsTicksAtRoundNumbers) {
  EXPECT_THAT(TickLabels(Scale::Around({2.795, 2.865})),
              ElementsAre("2.80", "2.82", "2.84", "2.86"));
  EXPECT_THAT(TickLabels(Scale::Around({-0.3, 0.25})), ElementsAre("-0.2", "0.0", "0.2"));
  EXPECT_THAT(TickLabels(Scale::Exactly({0, 160'000})), ElementsAre("0", "50K", "100K", "150K"));
}

TEST(ScaleTest, LabelsAGridsOwnValues) {
  const Scale rates = Scale::Through({1e-2, 1e-4, 1e-3, 1e-4, 1.1e-3});
  EXPECT_THAT(TickLabels(rates), ElementsAre("1e-4", "1e-3", "0.01"));
  EXPECT_NEAR(rates.Place(1e-3), 50, 1e-9);
  EXPECT_FALSE(Scale::Through({0, 0.1, 0.5}).is_logarithmic());
}

TEST(ScaleTest, CopesWithAnyValues) {
  const std::vector<double> values = {-1.7e308,  -1,       0,    5e-324,  1e-200,   1e-9, 1,
                                      1 + 1e-15, 1 + 1e-8, 1e18, 1.7e308, INFINITY, NAN};
  for (const double a : values) {
    for (const double b : values) {
      SCOPED_TRACE(testing::Message() << a << " and " << b);
      Extent extent;
      extent.Include(a);
      extent.Include(b);
      for (const Scale& scale : {Scale::Around(extent), Scale::Exactly(extent)}) {
        const std::vector<std::string> labels = TickLabels(scale);
        EXPECT_THAT(labels, testing::SizeIs(testing::AllOf(testing::Ge(2), testing::Le(6))));
        EXPECT_EQ(std::set(labels.begin(), labels.end()).size(), labels.size());
        for (const double value : values) EXPECT_TRUE(std::isfinite(scale.Place(value)));
      }
    }
  }
}

TEST(Scale, LeavesOutWhatWouldFlattenTheContendersButKeepsTheLeast) {
  const std::vector<Extent> extents = {{2.00, 2.01}, {2.01, 2.02}, {2.05, 2.06}, {2.9, 3.0}};
  EXPECT_EQ(CountInScale(extents, 2), 3);
  EXPECT_EQ(CountInScale(extents, 4), 4);
}

}  // namespace
}  // namespace fairsweep
