#include <gmock/gmock.h>

#include "common/planning/plan.h"
#include "common/planning/ranges.h"
#include "tests/client/sweep_file/study.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using TuneTest = StudyTest;

// Its ranges are on line 4, and what follows them on line 5.
std::string OwnSweep(std::string_view ranges, std::string_view more = "") {
  return absl::StrCat("architectures:\n  a:\n    command: [./train, '{lr}', '{kind}']\n    tune: {",
                      ranges, "}\n", more);
}

std::string BuiltInSweep(std::string_view ranges,
                         std::string_view options = "layers: 1, width: 16") {
  return absl::StrCat(
      "data: {train: text.txt}\nrecipe: {budget: 10K, context: 16, batch: 4}\narchitectures:\n  a: "
      "{family: transformer, ",
      options, ", tune: {", ranges, "}}\n");
}

TEST_F(TuneTest, ReadsEveryKindOfRangeAndLetsAnArchitectureReplaceASharedOne) {
  const Plan plan = Must(PlanSweep(Must(Load(R"(
architectures:
  a: {command: 'train {lr} {beta} {n} {width} {kind} {steps}', tune: {lr: {log: [1E-3, "3"]}}}
  b: {command: 'train {lr} {beta} {n} {width} {kind}', tune: best}
tune:
  lr: {log: [1e-5, 1e-1]}
  beta: {uniform: [90%, 0.999]}
  n: {int: [-2, 2]}
  width: {log_int: [16, 1K]}
  kind: {choice: [true, relu, "1.10", 1.10, [1, 2]]}
tuning: {trials: 9, rounds: 4, seeds: 3, halving: yes, steps: 1K, seed: 5, sampler: TPE}
)"))));
  std::vector<std::string> ranges;
  for (const v1::Range& range : plan.cells[0].ranges()) ranges.push_back(RangeAsWritten(range));
  EXPECT_THAT(ranges, testing::ElementsAre("{log: [1e-3, 3]}", "{uniform: [0.9, 0.999]}",
                                           "{int: [-2, 2]}", "{log_int: [16, 1000]}",
                                           "{choice: [true, relu, 1.10, 1.1, [1,2]]}"));
  EXPECT_EQ(plan.cells[1].ranges(0).low(), 1e-5);
  EXPECT_EQ(plan.configs[1]["options"]["tune"], "best");
  EXPECT_EQ(plan.configs[0]["recipe"]["steps"], 1000);
  EXPECT_TRUE(plan.configs[0]["recipe"]["width"].is_number_integer());
  EXPECT_TRUE(plan.cells[0].halved());
  EXPECT_EQ(plan.spec.tuning().sampler(), v1::SAMPLER_TPE);
  EXPECT_EQ(MaxRunCount(plan), 2 * 4 * 12);
  EXPECT_THAT(plan.notes, testing::IsEmpty());
}

TEST_F(TuneTest, RefusesABadRangeAtItsLine) {
  for (const auto& [ranges, cause] : std::vector<std::pair<std::string, std::string>>{
           {"lr: {log: [0.1, 1e-3]}", "the range is reversed; write [1e-3, 0.1]"},
           {"lr: {uniform: [1, 1]}", "the range is empty"},
           {"lr: {log: [0, 1]}", "a log range must lie above 0"},
           {"lr: {log_int: [-1, 8]}", "a log range must lie above 0"},
           {"lr: {int: [0.5, 8]}", "whole numbers"},
           {"lr: {uniform: [0, 1e300]}", "between -1e15 and 1e15"},
           {"lr: {uniform: [0, .inf]}", "'.inf'"},
           {"lr: {log: [1m, 3m]}", "K, M and B are for counts"},
           {"lr: {log: []}", "two ends"},
           {"lr: {log: [1, 2, 3]}", "two ends"},
           {"lr: [1e-3, 0.1]", "expected a mapping such as {log: [1e-4, 0.1]}"},
           {"lr: {}", "give one range"},
           {"lr: {log: [1, 2], int: [1, 2]}", "give one range"},
           {"lr: {loguniform: [1, 2]}", "unknown key 'loguniform'"},
           {"lr: {log: [1, 2]}, kind: {choice: []}", "the list of choices is empty"},
           {"lr: {log: [1, 2]}, kind: {choice: [1, 2, 1]}", "'1' is listed twice"},
           {"lr: {log: [1, 2]}, decay: {log: [1, 2]}",
            "no argument of 'a' receives it; put {decay}"},
           {"lr: {log: [1, 2]}, seed: {int: [1, 9]}", "write 'seeds' at the top level"}}) {
    EXPECT_THAT(ErrorOf(OwnSweep(ranges)), testing::AllOf(StartsWith("4: "), HasSubstr(cause)))
        << ranges;
  }
}

TEST_F(TuneTest, RefusesWhatDoesNotGoWithIt) {
  for (const auto& [more, line, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"grid: {lr: [1, 2]}", 4, "both tuned and in grid"},
           {"recipe: {lr: 1}", 4, "both tuned and in recipe"},
           {"    kind: 1\ntune: {kind: {int: [1, 2]}}", 5, "both tuned and given a value"},
           {"tune: {decay: {log: [1, 2]}}", 5, "move the range to the architectures that take it"},
           {"seeds: 5", 5, "tuning: {rounds: N}"},
           {"bracket: true", 5, "does not go with `tune`"},
           {"rule: two-sigma", 5, "paired test"},
           {"tuning: {trials: 0}", 5, "from 1 to 10,000"},
           {"tuning: {trials: 1e12}", 5, "from 1 to 10,000"},
           {"tuning: {trials: 2000, sampler: tpe}", 5, "from 1 to 1,000"},
           {"tuning: {trials: 10000, rounds: 200}", 5, "over the limit of 1000000"},
           {"tuning: {rounds: {min: 1, max: 3}}", 5, "at least two rounds"},
           {"tuning: {rounds: {min: 4, max: 3}}", 5, "at least min"},
           {"tuning: {seeds: 0}", 5, "from 1 to 999"},
           {"tuning: {sampler: bayes}", 5, "unknown sampler"},
           {"tuning: {trails: 9}", 5, "did you mean 'trials'"}}) {
    EXPECT_THAT(ErrorOf(OwnSweep("lr: {log: [1, 2]}", more)),
                testing::AllOf(StartsWith(absl::StrCat(line, ": ")), HasSubstr(cause)))
        << more;
  }
  EXPECT_THAT(ErrorOf("architectures: {a: {command: [./train]}}\ntuning: {trials: 9}"),
              StartsWith("2: tuning: nothing is tuned"));
}

TEST_F(TuneTest, HoldsABuiltInFamilysRangesToWhatItTakes) {
  folder.Write("text.txt", SampleText());
  for (const auto& [ranges, cause] : std::vector<std::pair<std::string, std::string>>{
           {"momentum: {uniform: [0, 1]}", "transformer cannot receive it"},
           {"warmup: {uniform: [0, 2]}", "2 is out of range"},
           {"heads: {uniform: [1, 4]}", "it takes whole numbers"},
           {"heads: {int: [0, 4]}", "heads"},
           {"heads: {choice: [3, 5]}", "must divide"},
           {"betas: {uniform: [0.5, 0.9]}", "expected two numbers"},
           {"stage2_lr: {log: [1e-4, 0.1]}", "no cell has a split schedule"},
           {"lr_curve: {choice: [cosine, wavy]}", "unknown curve"}}) {
    EXPECT_THAT(ErrorOf(BuiltInSweep(ranges)), testing::AllOf(StartsWith("4: "), HasSubstr(cause)))
        << ranges;
  }
  EXPECT_THAT(ErrorOf(BuiltInSweep("width: {int: [8, 64]}", "layers: 1, parameters: 9K")),
              HasSubstr("`parameters` solves for width"));
  Must(Load(BuiltInSweep("heads: {int: [1, 7]}, betas: {choice: [[0.9, 0.95], [0.8, 0.99]]}")));
}

TEST_F(TuneTest, TunesARateThatIsNotWrittenWhereModelsAreCompared) {
  folder.Write("text.txt", SampleText());
  const Plan plan = Must(PlanSweep(Must(Load(BuiltInSweep("warmup: {uniform: [0, 0.5]}") +
                                             "  b: {family: gated_ssm, layers: 1, width: 16}\n"))));
  for (const v1::Cell& cell : plan.cells) {
    EXPECT_EQ(RangeAsWritten(*cell.ranges().rbegin()), "{log: [3e-4, 0.1]}");
  }
}

}  // namespace
}  // namespace fairsweep
