#include "common/base/numbers.h"

#include <cmath>
#include <random>

#include "tests/support/must.h"

namespace fairsweep {
namespace {

TEST(Numbers, EverySpellingGivesTheSameValue) {
  for (const char* text :
       {"2e6", "2E6", "2000k", "2M", "2m", "0.002B", "2_000_000", " +2000000 ", "2 M"}) {
    EXPECT_EQ(Must(ParseInteger(text)), 2'000'000) << text;
  }
  for (const char* text : {"0.0333", "3.33%", "333E-4", ".0333"}) {
    EXPECT_EQ(Must(ParseReal(text)), 0.0333) << text;
  }
  EXPECT_EQ(Must(ParseInteger("4.1M")), 4'100'000);
  EXPECT_EQ(Must(ParseInteger("9223372036854775807")), INT64_MAX);
  EXPECT_FALSE(std::signbit(Must(ParseReal("-0"))));
}

TEST(Numbers, RefusesWhatIsNotOneFiniteNumber) {
  for (const char* text :
       {"", "k", "nan", ".inf", "inf", "1e999", "0x10", "1,5", "1e", "1 2", "3 epochs"}) {
    EXPECT_THAT(ParseReal(text).status(), IsError(absl::StatusCode::kInvalidArgument)) << text;
  }
  EXPECT_THAT(ParseInteger("1.5").status(), IsError(absl::StatusCode::kInvalidArgument, "whole"));
  EXPECT_THAT(ParseInteger("1e30").status(), IsError(absl::StatusCode::kInvalidArgument, "large"));
}

TEST(Numbers, FormatsAsPeopleWrite) {
  EXPECT_EQ(FormatReal(0.0003), "3e-4");
  EXPECT_EQ(FormatReal(0.0015), "1.5e-3");
  EXPECT_EQ(FormatReal(0.01), "0.01");
  EXPECT_EQ(FormatReal(100), "100");
  EXPECT_EQ(FormatCount(16'000'000), "16M");
  EXPECT_EQ(FormatCount(1'500), "1.5K");
  EXPECT_EQ(FormatCount(65'536), "65536");
}

TEST(Numbers, FormattedNumbersReadBackExactly) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const double real = std::exp(std::uniform_real_distribution(-60.0, 60.0)(random));
    ASSERT_EQ(Must(ParseReal(FormatReal(real))), real);
    const auto count = static_cast<int64_t>(random() % 100'000) *
                       static_cast<int64_t>(std::pow(10, random() % 10));
    ASSERT_EQ(Must(ParseInteger(FormatCount(count))), count);
  }
}

}  // namespace
}  // namespace fairsweep
