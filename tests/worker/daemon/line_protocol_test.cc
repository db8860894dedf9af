#include "worker/daemon/output/line_protocol.h"

#include <gmock/gmock.h>

#include <string>

#include "absl/strings/str_cat.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

// All that a line says, in a form that is easy to compare.
std::string Read(std::string_view line) {
  const ParsedLine parsed = ParseLine(line);
  std::string text;
  for (const v1::MetricPoint& point : parsed.points) {
    absl::StrAppend(&text, point.name(), "@", point.step(), "=", point.value(), " ");
  }
  if (parsed.ending) {
    absl::StrAppend(&text, v1::AttemptState_Name(parsed.ending->state()), ": ",
                    parsed.ending->error());
  }
  return parsed.is_log_text ? text + "log" : text;
}

TEST(LineProtocolTest, NumericMembersArePoints) {
  EXPECT_EQ(Read(R"( {"step": 10, "train_loss": 3.21, "n": -2, "s": "1", "b": true, "a": [1]} )"),
            "n@10=-2 train_loss@10=3.21 ");
  EXPECT_EQ(Read(R"({"step": 0, "error": 0.5})"), "error@0=0.5 ");
  EXPECT_EQ(Read(R"({"step": 9223372036854775807, "x": 1})"), "x@9223372036854775807=1 ");
}

TEST(LineProtocolTest, ReadsPythonsSpecialNumbers) {
  EXPECT_EQ(
      Read(R"({"step": 1, "a": NaN, "b": Infinity, "c": -Infinity, "d": null, "error": NaN})"),
      "a@1=nan b@1=inf c@1=-inf d@1=nan error@1=nan ");
}

TEST(LineProtocolTest, LeavesThoseWordsAloneInText) {
  EXPECT_EQ(Read(R"({"step": 1, "NaN \" Infinity\\": NaN, "loss": "NaN"})"),
            R"(NaN " Infinity\@1=nan )");
}

TEST(LineProtocolTest, ALossThatIsNotFiniteDiverges) {
  EXPECT_EQ(Read(R"({"step": 12, "train_loss": NaN, "done": true})"),
            "train_loss@12=nan ATTEMPT_STATE_DIVERGED: train_loss became NaN at step 12");
  EXPECT_EQ(Read(R"({"step": 5.0, "best_val_loss": Infinity, "loss_scale": null})"),
            "best_val_loss@5=inf loss_scale@5=nan ");
  EXPECT_EQ(Read(R"({"step": 3, "loss/val": -Infinity})"),
            "loss/val@3=-inf ATTEMPT_STATE_DIVERGED: loss/val became infinite at step 3");
}

TEST(LineProtocolTest, ReadsEndings) {
  EXPECT_EQ(Read(R"({"done":true})"), "ATTEMPT_STATE_SUCCEEDED: ");
  EXPECT_EQ(Read(R"({"error":"got NaN","done":true})"), "ATTEMPT_STATE_FAILED: got NaN");
}

TEST(LineProtocolTest, AnythingElseIsLogText) {
  for (const char* line :
       {"", "hello", "NaN", "[1]", "{}", "{\"\\", R"({"loss": 1})", R"({"step": 1})",
        R"({"step": -1, "x": 1})", R"({"step": 1.5, "x": 1})", R"({"step": "1", "x": 1})",
        R"({"step": 9223372036854775808, "x": 1})", R"({"step": 1, "x": 1} more)",
        R"({"done": false})", R"({"done": 1})", "{\"step\": 1, \"\xff\": 1}"}) {
    EXPECT_EQ(Read(line), "log") << line;
  }
  EXPECT_EQ(Read("{\"a\":" + std::string(30'000, '[') + std::string(30'000, ']') + "}"), "log");
}

TEST(LineProtocolTest, LogsALineWithANameThatCannotBeStored) {
  EXPECT_EQ(Read(R"({"step": 1, "": 1, "a\u0000": 2, "x": 3})"), "x@1=3 log");
  EXPECT_EQ(Read(R"({"step": 1, ")" + std::string(129, 'n') + R"(": 1})"), "log");
}

TEST(LineSplitterTest, JoinsPieces) {
  LineSplitter splitter;
  EXPECT_THAT(splitter.Split("a\n\nb"), ElementsAre("a", ""));
  EXPECT_THAT(splitter.Split("c\r"), IsEmpty());
  EXPECT_THAT(splitter.Split("\nd", /*flush=*/true), ElementsAre("bc", "d"));
  EXPECT_THAT(splitter.Split("", /*flush=*/true), IsEmpty());
}

TEST(LineSplitterTest, AProgressBarHidesNoObject) {
  const auto split = [](std::string_view bytes) {
    LineSplitter by_byte(LineSplitter::Kind::kResults);
    std::vector<std::string> lines;
    for (const char byte : bytes) {
      for (std::string& line : by_byte.Split({&byte, 1})) lines.push_back(std::move(line));
    }
    EXPECT_EQ(lines, LineSplitter(LineSplitter::Kind::kResults).Split(bytes));
    return lines;
  };
  const std::string object = R"({"a": {"b": 1}})";
  // As tqdm leaves print(), tqdm.write(), a nested bar, and a refresh before print()'s newline.
  EXPECT_THAT(split("\r0%|\r5%|#" + object + "\n"), ElementsAre("5%|#", object));
  EXPECT_THAT(split("\r0%|\r   \r" + object + "\r\n"), ElementsAre(object));
  EXPECT_THAT(split("\r0%|\x1b[A" + object + "\n"), ElementsAre("0%|\x1b[A", object));
  EXPECT_THAT(split(object + "\r5%|#\n"), ElementsAre(object, "5%|#"));
  EXPECT_THAT(split("\r{'a': 1} 3s\r5%|#\n"), ElementsAre("{'a': 1} 3s", "5%|#"));

  std::string long_bar;
  while (long_bar.size() <= LineSplitter::kMaxLineBytes) long_bar += "\r5%|#";
  EXPECT_THAT(split(long_bar + object + "\n"), ElementsAre("5%|#", object));

  EXPECT_THAT(split("\r1%|\r100%|\r\r\ntext " + object + "\n\r0%|config: " + object + "\n"),
              ElementsAre("100%|", "text " + object, "0%|config: " + object));
}

TEST(LineSplitterTest, CutsALongLine) {
  LineSplitter splitter;
  for (int i = 0; i < 10; ++i) EXPECT_THAT(splitter.Split(std::string(50'000, 'x')), IsEmpty());
  EXPECT_THAT(splitter.Split("x\nnext\n"),
              ElementsAre(SizeIs(LineSplitter::kMaxLineBytes), "next"));
}

}  // namespace
}  // namespace fairsweep
