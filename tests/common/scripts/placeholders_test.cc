#include "common/scripts/placeholders.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"

namespace fairsweep {
namespace {

std::string Filled(std::string_view argument) {
  const auto values = nlohmann::json::parse(R"({"seed": 7, "lr": 0.00031, "on": true, "off": false,
      "none": null, "empty": "", "sizes": [64, 32], "no": [], "act": "relu", "a.b": 1, "odd": "{seed}"})");
  const auto words = FillArgument(argument, values);
  if (!words.ok()) return absl::StrCat("error: ", words.status().message());
  return words->empty() ? "nothing" : absl::StrJoin(*words, "|");
}

TEST(Placeholders, TakePythonsForms) {
  for (const auto& [argument, expected] :
       std::vector<std::pair<const char*, const char*>>{{"out/{seed:03d}.pt", "out/007.pt"},
                                                        {"{seed:03}", "007"},
                                                        {"{seed:.1f}", "7.0"},
                                                        {"{lr:.1e}", "3.1e-04"},
                                                        {"--x={on!s}", "--x=True"},
                                                        {"{none!s}", "None"},
                                                        {"{act!s}", "relu"},
                                                        {"{act!r}", "\"relu\""},
                                                        {"{sizes!s}", "[64, 32]"},
                                                        {"{sizes}", "[64,32]"},
                                                        {"{on}", "true"},
                                                        {"{a.b}", "1"},
                                                        {"{odd}", "{seed}"}}) {
    EXPECT_EQ(Filled(argument), expected) << argument;
  }
}

TEST(Placeholders, BecomeSeveralArgumentsOrNone) {
  EXPECT_EQ(Filled("{*sizes}"), "64|32");
  EXPECT_EQ(Filled("{*sizes:03d}"), "064|032");
  EXPECT_EQ(Filled("{*act}"), "relu");
  EXPECT_EQ(Filled("{on?--augment}"), "--augment");
  for (const char* absent : {"{*no}", "{empty}", "{off?--augment}"}) {
    EXPECT_EQ(Filled(absent), "nothing");
  }
  EXPECT_EQ(Filled("--tag={empty}"), "--tag=");
  EXPECT_EQ(Filled(""), "");
}

TEST(Placeholders, LeaveOtherProgramsBracesAlone) {
  for (const char* own : {"{lr: 1}", "opt={lr:0.1}", "{seed:3}", "${seed:-1}", "${seed:0:2}",
                          "{other:03d}", "{lr:rate}", "print(f'{lr:.3f}')", "{", "{}"}) {
    EXPECT_EQ(Filled(own), own);
  }
  EXPECT_EQ(Filled(R"({"lr": {lr}})"), R"({"lr": 0.00031})");
}

TEST(Placeholders, RefuseAFormThatDoesNotSuit) {
  for (const char* bad : {"{lr:03d}", "{act:.2f}", "{lr?--x}", "--x={*sizes}", "{seed:,d}"}) {
    EXPECT_THAT(Filled(bad), testing::StartsWith("error: {")) << bad;
  }
}

}  // namespace
}  // namespace fairsweep
