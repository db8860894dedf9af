#include "worker/daemon/output/result_reader.h"

#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/output/line_protocol.h"

namespace fairsweep {
namespace {

// How the metric "f1" ends when `output` follows a point of 7: its value, or the line to quote.
std::string ResultAfter(std::string_view output) {
  ResultReader reader;
  double value = 0;
  const auto take = [&](const ParsedLine& parsed) {
    for (const v1::MetricPoint& point : parsed.points) {
      if (point.name() == "f1") value = point.value();
    }
    return parsed.ending.value_or(v1::AttemptEnding());
  };
  const std::string all = absl::StrCat(R"({"step": 0, "f1": 7})", "\n", output);
  for (const std::string& line : LineSplitter(LineSplitter::Kind::kResults).Split(all, true)) {
    take(reader.Read(line));
  }
  const v1::AttemptEnding ending = take(reader.Finish());
  if (ending.state() != v1::ATTEMPT_STATE_SUCCEEDED) return ending.error();
  if (ending.unread().contains("f1")) return "unread: " + ending.unread().at("f1");
  return std::isnan(value) ? "nan" : absl::StrCat(value);
}

void ExpectValues(std::initializer_list<const char*> spellings, std::string_view result) {
  for (const char* spelling : spellings) {
    for (const char* end : {"}", ", 'n': 1}"}) {
      const std::string line = absl::StrCat("{'f1': ", spelling, end);
      EXPECT_EQ(ResultAfter(line), result == "unread" ? "unread: " + line : result) << line;
    }
  }
}

TEST(ResultReaderTest, ReadsANumberInAnyWrapping) {
  ExpectValues(
      {"0.5", ".5", "+5E-01", "0x1p-1", "\"0.5\"", "' 0.50'", "[0.5]", "[[0.5]]", "(0.5,)",
       "np.float32(0.5)", "array([0.5], dtype=float32)", "Decimal('0.5')",
       "tensor(0.5000, device='cuda:0', grad_fn=<NllLossBackward0>)", "\"tensor(0.5000)\"",
       "Array(0.5, dtype=float32, weak_type=True)", "tf.Tensor(0.5, shape=(), dtype=float32)",
       "<tf.Tensor: shape=(), dtype=float32, numpy=0.5>", "\x1b[1;36m0.5\x1b[0m"},
      "0.5");
  ExpectValues({"nan", "-nan", "NaN", "NAN", "\"nan\"", "-nan(ind)", "nan(0x8000)", "1.#QNAN0",
                "-1.#IND00", ".nan", "np.float64(nan)", "tensor([nan])", "null"},
               "nan");
  ExpectValues({"inf", "+Inf", "Infinity", "1.#INF00", "1e999", "∞", "tensor(inf)"}, "inf");
  ExpectValues({"-inf", "-1.#INF", "-1e999"}, "-inf");
}

TEST(ResultReaderTest, GuessesNoValue) {
  ExpectValues({"50%",
                "\"50%\"",
                "0,5",
                "1,234.5",
                "0.5 0.6",
                "0.5, 0.6",
                "0.5 ± 0.1",
                "1/2",
                "1_000",
                "[0.5, 0.6]",
                "[]",
                "{'mean': 0.5}",
                "Fraction(1, 2)",
                "exp(2)",
                "true",
                "None",
                "''",
                "",
                "information",
                "nullable",
                "<Meter at 0x7f>",
                "(0.5, 0.1)"},
               "unread");
}

TEST(ResultReaderTest, FindsTheMappingAmidAnything) {
  for (const char* output : {"[12:00] it's INFO: {\"f1\": 0.5} (3s)",
                             "\r 9%|#{'f1': 0.5} 1it/s\r100%|##|\n",
                             "{\n  \"a\": [\n    1\n  ],\n  \"f1\": 0.5\n}\n",
                             "{'a': 1,\r\n 'f1': 0.5}",
                             "{{'f1': 0.5}}",
                             "OrderedDict([('a', tensor(1., device='cuda:0')), ('f1', 0.5)])",
                             "{ f1: 0.5 }",
                             "{f1:0.5}",
                             "{a=1, f1=0.5}",
                             "{:f1=>0.5}",
                             "b'{\"f1\": 0.5}'",
                             R"("{\"f1\": 0.5}")",
                             R"({"\u0066\u0031": 0.5})",
                             "[{'f1': 1}, {'f1': 0.5}]",
                             "{'f1': 0.5, 'cat': {'f1': 1}}",
                             "{0: 'a}', 'f1': 0.5, 1: 2}",
                             "unmatched {\n{'f1': 0.5}",
                             "{'a': [1, 2, ...\nlog {'f1': 0.5}",
                             "{'f1': 0.5, 'lo",
                             "{'f1': 'bad'}\n{'f1': null}\n{'f1': 0.5}"}) {
    EXPECT_EQ(ResultAfter(output), "0.5") << output;
  }
  EXPECT_EQ(ResultAfter("{'text': '" + std::string(1 << 20, 'x') + "', 'f1': 0.5}"), "0.5");
}

TEST(ResultReaderTest, QuotesALineThatItCannotBeSureOf) {
  for (const char* line : {R"({"step": 9, "f1": 0.5)", R"({"step": 9, "f1":)", R"({"done": 1, "f)",
                           R"({"step": 9)", R"({"train": {"f1": 0.5}})", "{'f1': 0.{'f1': 0.5}",
                           R"({"message": "got {'f1': 0.5}"})", "{'best': Result(n=1, f1=0.5)}"}) {
    EXPECT_EQ(ResultAfter(line), absl::StrCat("unread: ", line));
  }
  EXPECT_EQ(ResultAfter("[0] {\n[0]   \"f1\": 0.5\n[0] }\n"), "unread: [0]   \"f1\": 0.5");

  const std::string huge = std::string(LineSplitter::kMaxResultLineBytes, 'x') + "{'f1': 0.5}";
  EXPECT_EQ(ResultAfter(huge), "unread: " + huge.substr(0, kMaxUnreadLineBytes));
  EXPECT_EQ(ResultAfter(huge + "\n{'f1': 1}"), "1");
}

TEST(ResultReaderTest, ProseChangesNothing) {
  for (const char* output :
       {"f1 did not improve", "f1: 0.5", "'f1' reached 0.5", "Best 'f1': 0.5", "done :-{", "{'f1'}",
        "saving {epoch:02}-{f1:.2f}.ckpt to {f1}", "{f1=}", "['f1', 'loss']", "{'monitor': 'f1'}",
        "{\nf1: 0.5, f1: none", "{'lr': 0.1, 'bat...", "{'f10': 'x'}"}) {
    EXPECT_EQ(ResultAfter(output), "7") << output;
  }
}

TEST(ResultReaderTest, NoNumberOfOtherKeysCrowdsAMetricOut) {
  const auto table = [](size_t count, std::string_view value) {
    std::string text = "{";
    for (size_t i = 0; i < count; ++i) absl::StrAppend(&text, "'w", i, "': ", value, ", ");
    return text + "}\n";
  };
  EXPECT_EQ(ResultAfter("{'f1': '?'}\n" + table(5000, "'noun'")), "unread: {'f1': '?'}");
  EXPECT_THAT(ResultAfter(table(1001, "1") + table(1001, "'?'")),
              testing::HasSubstr("more than 1000 metrics could not be read"));
  EXPECT_THAT(ResultAfter(table(kMaxMetricNames + 1, "1")), testing::StartsWith("unread: {'w0'"));
}

}  // namespace
}  // namespace fairsweep
