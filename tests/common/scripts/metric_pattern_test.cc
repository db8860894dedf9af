#include "common/scripts/metric_pattern.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <format>
#include <random>

namespace fairsweep {
namespace {

std::string ReadBy(std::string_view pattern, std::string_view line) {
  const absl::StatusOr<MetricPattern> compiled = MetricPattern::Compile(pattern);
  if (!compiled.ok()) return std::string(compiled.status().message());
  const MetricPattern::Reading reading = compiled->Read(line);
  if (reading.kind == MetricPattern::Reading::Kind::kNumber) {
    return std::format("{}", reading.number);
  }
  return reading.kind == MetricPattern::Reading::Kind::kNothing ? "nothing" : "unreadable";
}

TEST(MetricPatterns, ReadTheWholeNumberWhereTheGroupStarts) {
  for (const auto& [pattern, line, expected] : std::vector<std::array<const char*, 3>>{
           {R"(loss ([\d.]+))", "val loss 1e-05", "1e-05"},
           {R"(loss ([\d.]+), acc)", "loss 2.5E-3, acc 1", "0.0025"},
           {R"(loss ([\d.]+))", "loss nan", "nan"},
           {R"(loss (\d+\.\d+) \|)", "loss -inf | lr 0.1", "-inf"},
           {R"(loss.*?([\d.]+))", "loss: NaN, lr 0.001", "nan"},
           {R"(loss.*?([\d.]+))", "loss info: 3", "3"},
           {R"(loss\D+([\d.]+))", "loss: tensor(nan, device=cuda:0)", "nan"},
           {R"(loss\D+([\d.]+))", "loss: None, acc: 0.91", "unreadable"},
           {R"(lr.*loss ([\d.]+))", "lr None, loss 2, norm inf", "2"},
           {R"(loss ([\d.]+))", "loss -0.5", "-0.5"},
           {R"(loss\D*([\d.]+))", "loss = -0.5", "-0.5"},
           {R"(loss\D*([\d.]+))", "loss = .5", "0.5"},
           {R"(loss\D*(\d+))", "loss - 2", "2"},
           {R"(epoch-(\d+))", "epoch-3", "3"},
           {R"(loss.*(\d+\.\d+))", "loss 12.5", "12.5"},
           {R"(loss.*(\d+))", "loss 1.25e-05", "1.25e-05"},
           {R"(acc (\d+))", "acc 91.25%", "91.25"},
           {R"(acc.*?(0\.\d+))", "acc at epoch 3: 0.9", "0.9"},
           {R"(acc (0\.\d+))", "acc 1.0", "1"},
           {R"(loss ([\d.]+))", "loss  9.5.", "9.5"},
           {R"(loss\.+([\d.]+))", "loss....5.5", "5.5"},
           {R"(step (\d+))", "step 12,000: done", "12000"},
           {R"(^(\d+),)", "1,100,0.5", "1"},
           {R"(\((?P<share>\d+)%\))", "9841/10000 (98%)", "98"},
           {R"((?<!best )(?:acc|top1)[(:] ?([\d.]+))", "best acc: 0.9 acc(0.8)", "0.8"},
           {R"(loss ([\d.]+))", "\xff loss 2", "2"},
           {R"(loss ([\d.]+))", "loss did not improve", "nothing"}}) {
    EXPECT_EQ(ReadBy(pattern, line), expected) << pattern << " on " << line;
  }
}

TEST(MetricPatterns, ReadNothingThatMightBeAnotherNumber) {
  for (const char* line :
       {"loss 0,91", "loss 1.2k", "loss 1.5D-03", "loss None", "train loss 1.5 | val loss 2"}) {
    EXPECT_EQ(ReadBy(R"(loss ([\d.]+))", line), "unreadable") << line;
  }
}

TEST(MetricPatterns, ReadBackAnyNumberThatWasPrinted) {
  std::mt19937 random(7);
  for (int i = 0; i < 500; ++i) {
    const double number =
        std::normal_distribution()(random) * std::pow(10, static_cast<int>(random() % 40) - 20);
    for (const char* pattern : {R"(v=([\d.]+);)", R"(v\D*(\d+))", R"(v.*(\d+\.\d+))"}) {
      EXPECT_EQ(ReadBy(pattern, std::format("v={};", number)), std::format("{}", number))
          << pattern;
    }
  }
}

TEST(MetricPatterns, NeedOneGroup) {
  EXPECT_THAT(ReadBy(R"(loss \d+)", ""), testing::HasSubstr("needs one group"));
  EXPECT_THAT(ReadBy(R"((val|test) (\d+))", ""), testing::HasSubstr("needs one group"));
  EXPECT_THAT(ReadBy("loss ([", ""), testing::HasSubstr("not a regular expression"));
}

}  // namespace
}  // namespace fairsweep
