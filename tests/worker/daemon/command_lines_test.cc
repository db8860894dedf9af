// The pure parts of running a command.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "worker/daemon/output/result_reader.h"
#include "worker/daemon/slots/counters.h"

namespace fairsweep {
namespace {

// What the lines say, as NAME@STEP.
std::string ReadLines(const std::vector<std::string>& lines,
                      std::optional<int64_t> resumed_at = {}) {
  ResultReader reader(resumed_at);
  std::string text;
  for (const std::string& line : lines) {
    const ParsedLine parsed = reader.Read(line);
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
      "a@9 a@10 a@11 ");
  EXPECT_EQ(ReadLines({R"({"step": 1, "a": 1})"}, /*resumed_at=*/7), "a@8 ");
  EXPECT_EQ(ReadLines({R"({"step": 7, "a": 1})"}, /*resumed_at=*/7), "a@7 ");
}

TEST(CommandLinesTest, ALineKeepsItsStepUnlessItWouldOnlyReplacePoints) {
  const std::string first = R"({"step": 9, "a": 1, "t": 1})";
  EXPECT_EQ(ReadLines({first, first, first}), "a@9 t@9 a@10 t@10 a@10 t@10 ");
  EXPECT_EQ(ReadLines({first, R"({"step": 9, "b": 1, "t": 2})"}), "a@9 t@9 b@9 t@9 ");
  EXPECT_EQ(ReadLines({first, R"({"step": 9, "a": 1, "t": 2})", R"({"step":9,"checkpoint":"c"})"}),
            "a@9 t@9 a@10 t@10 c@10 ");
}

TEST(CommandLinesTest, CountsStepsByTheFinestKeyThatHasBeenUsed) {
  EXPECT_EQ(ReadLines({R"({"epoch": 3, "a": 1})", R"({"epoch": 4, "iter": 400, "a": 1})",
                       R"({"epoch": 4, "b": 1})"}),
            "a@3 epoch@3 a@400 epoch@400 iter@400 b@401 epoch@401 ");
  for (const char* step : {"-1", "1.5", "null", R"("end")", "1e30"}) {
    EXPECT_EQ(ReadLines({R"({"step": "5", "a": 1})", absl::StrCat(R"({"a":2,"step":)", step, "}")}),
              "a@5 a@6 ");
  }
}

TEST(CommandLinesTest, PrintedSettingsAnnounceNoFileAndEndNoRun) {
  EXPECT_EQ(ReadLines({"{'checkpoint': 'bert', 'min_loss': inf}", R"(args: {"weights": "w"})"}),
            "min_loss@0 log log ");
  EXPECT_EQ(ReadLines({"{'loss': 1}", "{'loss': inf}"}),
            "loss@0 log loss@1 loss became infinite log ");
}

TEST(CommandLinesTest, ACheckpointPassesOnNoSupersededValue) {
  const auto after = [](std::string_view value) {
    return ReadLines(
        {R"({"a": 1})", absl::StrCat(R"({"a": )", value, "}"), R"({"checkpoint": "c"})"});
  };
  EXPECT_EQ(after("[1, 2]"), "a@0 log a@1 c@1 ");
  EXPECT_EQ(after("null"), "a@0 log c@0 ");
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
