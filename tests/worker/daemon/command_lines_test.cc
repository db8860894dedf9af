// The pure parts of running a command.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "worker/daemon/output_meter.h"
#include "worker/daemon/step_counter.h"

namespace fairsweep {
namespace {

// What the lines say, as NAME@STEP.
std::string ReadLines(const std::vector<std::string>& lines,
                      std::optional<int64_t> resumed_at = {}) {
  StepCounter steps(resumed_at);
  std::string text;
  for (const std::string& line : lines) {
    ParsedLine parsed = ParseLine(line, Speaker::kCommand);
    steps.Assign(parsed);
    for (const v1::MetricPoint& point : parsed.points) {
      absl::StrAppend(&text, point.name(), "@", point.step(), " ");
    }
    if (parsed.checkpoint) absl::StrAppend(&text, *parsed.checkpoint, "@", parsed.step, " ");
    if (parsed.ending) absl::StrAppend(&text, parsed.ending->error(), " ");
    if (parsed.is_log_text) text += "log ";
  }
  return text;
}

TEST(CommandLinesTest, ALineWithNoStepLosesNoPoint) {
  EXPECT_EQ(ReadLines({R"({"a": 1})", R"({"b": 1})", R"({"a": 1, "b": 1})", R"({"c": 1})"}),
            "a@0 b@0 a@1 b@1 c@1 ");
  EXPECT_EQ(ReadLines({R"({"step": 90, "a": 1})", R"({"b": 1})"}), "a@90 b@90 ");
}

TEST(CommandLinesTest, AMetricsLastValueHasItsHighestStep) {
  EXPECT_EQ(
      ReadLines({R"({"step": 9, "a": 1})", R"({"step": 9, "a": 2})", R"({"step": 1, "a": 3})"}),
      "a@9 a@9 a@10 ");
}

TEST(CommandLinesTest, EachCheckpointIsLaterThanTheLast) {
  const std::string checkpoint = R"({"checkpoint": "c"})";
  EXPECT_EQ(ReadLines({R"({"step": 5, "a": 1})", checkpoint, checkpoint}), "a@5 c@5 c@6 ");
  EXPECT_EQ(ReadLines({R"({"a": 1})", checkpoint}, /*resumed_at=*/7), "a@8 c@8 ");
}

TEST(CommandLinesTest, OnlyALossEndsACommand) {
  EXPECT_EQ(ReadLines({R"({"done": true})", R"({"error": "text"})", R"({"loss": NaN})"}),
            "log log loss@0 loss became NaN ");
}

TEST(OutputMeterTest, AllowsASteadyStreamForEverButSavesUpNoMoreThanABurst) {
  OutputMeter meter;
  for (int second = 1; second <= 1000; ++second) {
    ASSERT_EQ(meter.Spend(500'000, 5000, absl::Seconds(second)), absl::OkStatus());
  }
  EXPECT_EQ(meter.Spend(OutputMeter::kBurstBytes, 0, absl::Hours(24)), absl::OkStatus());
  EXPECT_THAT(meter.Spend(0, 1, absl::Hours(24)).message(), testing::HasSubstr("flooded"));
}

}  // namespace
}  // namespace fairsweep
