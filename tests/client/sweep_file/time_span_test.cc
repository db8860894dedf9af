#include "client/sweep_file/shapes.h"
#include "tests/support/must.h"

namespace fairsweep {
namespace {

using enum absl::StatusCode;

TEST(TimeSpanTest, ReadsWhatPeopleWrite) {
  for (const char* text :
       {"5400s", "90m", "1h30m", "1.5h", "1h 30min", " 90 Minutes ", "0.0625d"}) {
    EXPECT_EQ(Must(ParseTimeSpan(text)), absl::Minutes(90)) << text;
  }
  EXPECT_EQ(Must(ParseTimeSpan("2 days 1 hour")), absl::Hours(49));
}

TEST(TimeSpanTest, NeverGuesses) {
  for (const char* text : {"90", "1e3", "0"}) {
    EXPECT_THAT(ParseTimeSpan(text).status(), IsError(kInvalidArgument, "has no unit")) << text;
  }
  for (const char* text : {"", "h", "1h30", "1:30:00", "1,5h", "-2h", "2 months", "1.2.3s"}) {
    EXPECT_THAT(ParseTimeSpan(text).status(), IsError(kInvalidArgument, "1h30m")) << text;
  }
  EXPECT_THAT(ParseTimeSpan(std::string(400, '9') + "d").status(),
              IsError(kInvalidArgument, "too long"));
}

}  // namespace
}  // namespace fairsweep
