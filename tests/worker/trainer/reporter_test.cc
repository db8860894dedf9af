#include "worker/trainer/protocol/reporter.h"

#include <gtest/gtest.h>

#include <limits>
#include <sstream>

namespace fairsweep::trainer {
namespace {

TEST(ReporterTest, WritesRealsExactlyAndAsPythonDoes) {
  using Limits = std::numeric_limits<double>;
  std::ostringstream out;
  Reporter(out).Report(7, {{"a", 0.1 + 0.2},
                           {"b", -Limits::quiet_NaN()},
                           {"c", Limits::infinity()},
                           {"d", -Limits::infinity()}});
  EXPECT_EQ(out.str(), R"({"step":7,"a":0.30000000000000004,"b":NaN,"c":Infinity,"d":-Infinity})"
                       "\n");
}

TEST(ReporterTest, AnErrorIsOneLineOfValidJson) {
  std::ostringstream out;
  Reporter(out).Error("a\n\xff");
  EXPECT_EQ(out.str(), "{\"error\":\"a\\n\uFFFD\"}\n");
}

}  // namespace
}  // namespace fairsweep::trainer
