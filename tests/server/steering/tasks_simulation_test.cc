// The error rates of verdicts over all tasks, and of power laws. docs/reference/error-rates.md has
// the figures.

#include <random>

#include "common/base/files.h"
#include "common/rpc/convert.h"
#include "server/report/report.h"
#include "server/steering/steering.h"
#include "tests/server/steering/landscapes/paper_rounds.h"
#include "tests/server/steering/paper_sweep.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;

json TaskAxis(int tasks) {
  std::vector<int> numbers(tasks);
  std::iota(numbers.begin(), numbers.end(), 0);
  return {{"name", "task"}, {"values", numbers}};
}

// Two commands, "a" and "b", whose cells come in that order.
Plan PlanOfTasks(int tasks, const json& seeds, int rates = 1) {
  json spec = {
      {"architectures", {{{"name", "a"}, {"command", {"a"}}}, {{"name", "b"}, {"command", {"b"}}}}},
      {"grid", {TaskAxis(tasks)}},
      {"seeds", seeds},
      {"judging", {{"across", "task"}}}};
  if (rates > 1) spec["grid"].push_back({{"name", "lr"}, {"values", {1, 2, 3}}});
  return Must(PlanSweep(Spec(spec.dump())));
}

// Of a side, a task and a seed.
using TaskTable = std::array<std::vector<std::vector<double>>, 2>;

class TaskSimulation : public testing::Test {
 protected:
  double Normal() { return std::normal_distribution()(random); }

  // Logarithms of losses, with other noise on each task, and `luck` that a seed has on all.
  TaskTable Draw(int tasks, int seeds, double luck) {
    TaskTable table;
    for (auto& side : table) {
      side.assign(tasks, std::vector<double>(seeds));
      for (int seed = 0; seed < seeds; ++seed) {
        const double shared = luck * Normal();
        for (int task = 0; task < tasks; ++task) {
          side[task][seed] = task + 0.01 * (shared + (1 + task % 3) / 2.0 * Normal());
        }
      }
    }
    return table;
  }

  // The stratified percentile bootstrap of the difference of means, as rliable has it.
  bool BootstrapFindsAWinner(const TaskTable& table) {
    constexpr int kResamples = 400;
    int below = 0;
    for (int i = 0; i < kResamples; ++i) {
      double difference = 0;
      for (size_t task = 0; task < table[0].size(); ++task) {
        const size_t seeds = table[0][task].size();
        for (size_t draw = 0; draw < seeds; ++draw) {
          difference += table[0][task][random() % seeds] - table[1][task][random() % seeds];
        }
      }
      below += difference < 0 ? 1 : 0;
    }
    return std::min(below, kResamples - below) < 0.025 * kResamples;
  }

  static bool HasOverallWin(const Evidence& evidence, const Plan& plan) {
    const Ruling ruling = Rule(evidence, std::span(plan.comparisons).last(1)).at(0);
    EXPECT_FALSE(ruling.test.obstacle);
    return ruling.outcome != v1::OUTCOME_WITHIN_NOISE;
  }

  void ExpectRareWinners(std::string_view what, int tasks, int seeds,
                         const std::function<TaskTable()>& draw) {
    constexpr int kSweeps = 10'000;
    constexpr int kBootstraps = 2000;
    const Plan plan = PlanOfTasks(tasks, {{"count", seeds}});
    double ours = 0;
    double bootstrap = 0;
    for (int i = 0; i < kSweeps; ++i) {
      const TaskTable table = draw();
      const PaperSweep sweep(plan, [&](const v1::Cell& cell, int seed) {
        return std::exp(table.at(cell.index() / tasks)[cell.index() % tasks][seed]);
      });
      ours += HasOverallWin(sweep.evidence, plan) ? 1.0 / kSweeps : 0;
      bootstrap += i < kBootstraps && BootstrapFindsAWinner(table) ? 1.0 / kBootstraps : 0;
    }
    std::cout << absl::StrFormat("%4.1f%% (bootstrap %4.1f%%) %s, %d tasks, %d seeds\n", 100 * ours,
                                 100 * bootstrap, what, tasks, seeds);
    EXPECT_LE(ours, AlphaAndError(kSweeps)) << what;
  }

  std::mt19937_64 random{20261231};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(TaskSimulation, EqualSidesSeldomGetAWinnerEvenIfSeedsAreLuckyOnEveryTask) {
  for (const double luck : {0, 1}) {
    for (const auto& [tasks, seeds] : {std::pair(3, 3), {3, 5}, {10, 3}, {10, 5}}) {
      ExpectRareWinners(luck == 0 ? "normal seeds" : "lucky seeds", tasks, seeds,
                        [&] { return Draw(tasks, seeds, luck); });
    }
  }
}

TEST_F(TaskSimulation, NorDoRandomSplitsOfRealSeeds) {
  const absl::StatusOr<std::string> text = ReadFile(PublicDataPath("results/deepobs_curves.csv"));
  if (!text.ok()) GTEST_SKIP() << "needs the public data";
  // By optimizer, then by problem and rate, then by seed.
  std::map<std::string, std::map<std::string, std::map<std::string, double>>> losses;
  for (const std::string_view line : absl::StrSplit(*text, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> row = absl::StrSplit(line, ',');
    if (row[0] != "problem") losses[row[1]][row[0] + row[2]][row[3]] = std::stod(row[8]);
  }
  std::vector<std::vector<std::vector<double>>> optimizers;
  for (const auto& problems : losses | std::views::values) {
    optimizers.emplace_back();
    for (const auto& by_seed : problems | std::views::values) {
      const auto values = by_seed | std::views::values;
      if (by_seed.size() == 10) optimizers.back().emplace_back(values.begin(), values.end());
    }
    ASSERT_EQ(optimizers.back().size(), 8);
  }
  for (const auto& [tasks, seeds] : {std::pair(3, 3), {3, 5}, {8, 3}, {8, 5}}) {
    ExpectRareWinners("DeepOBS", tasks, seeds, [&] {
      auto problems = optimizers[random() % optimizers.size()];
      std::ranges::shuffle(problems, random);
      std::array order = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
      std::ranges::shuffle(order, random);
      TaskTable table;
      for (int side = 0; side < 2; ++side) {
        for (int task = 0; task < tasks; ++task) {
          std::vector<double>& values = table.at(side).emplace_back();
          for (int seed = 0; seed < seeds; ++seed) {
            values.push_back(std::log(problems[task][order.at(side * seeds + seed)]));
          }
        }
      }
      return table;
    });
  }
}

// All rates are equally good, and one side is three times as noisy, so its best would look better.
TEST_F(TaskSimulation, NorDoRatesThatArePickedForEachTask) {
  constexpr int kSweeps = 5000;
  for (const auto& [tasks, seeds] : {std::pair(3, 5), {3, 6}, {10, 6}, {10, 10}}) {
    const Plan plan = PlanOfTasks(tasks, {{"count", seeds}}, /*rates=*/3);
    double wins = 0;
    for (int i = 0; i < kSweeps; ++i) {
      const PaperSweep sweep(plan, [&](const v1::Cell& cell, int) {
        return std::exp((cell.index() < 3 * tasks ? 0.01 : 0.03) * Normal());
      });
      wins += HasOverallWin(sweep.evidence, plan) ? 1.0 / kSweeps : 0;
    }
    std::cout << absl::StrFormat("%4.1f%% picked rates, %d tasks, %d seeds\n", 100 * wins, tasks,
                                 seeds);

    EXPECT_LE(wins, AlphaAndError(kSweeps));
  }
}

TEST_F(TaskSimulation, SeedsAreAddedUntilItIsDecidedAndTheLooksArePaidFor) {
  constexpr int kSweeps = 3000;
  const Plan plan = PlanOfTasks(5, {{"range", {{"min", 3}, {"max", 12}}}});
  for (const double gap : {0.0, 0.7}) {
    double wins = 0;
    for (int i = 0; i < kSweeps; ++i) {
      const PaperSweep sweep(plan, [&](const v1::Cell& cell, int) {
        return std::exp(0.01 * (Normal() + (cell.index() < 5 ? gap : 0)));
      });
      wins += HasOverallWin(sweep.evidence, plan) ? 1.0 / kSweeps : 0;
    }
    std::cout << absl::StrFormat("%4.1f%% 3 to 12 seeds, 5 tasks, a gap of %.1f deviations\n",
                                 100 * wins, gap);
    EXPECT_TRUE(gap == 0 ? wins <= AlphaAndError(kSweeps) : wins > 0.75) << wins;
  }
}

TEST_F(TaskSimulation, TunedSidesSeldomGetAWinner) {
  constexpr int kSweeps = 1500;
  const std::vector<Landscape> cells(6, BowlAround({0.3, 0.6}).Shifted(100));
  v1::SweepSpec spec = PlanOfRounds(std::span(cells).first(2), R"("trials": 9)").spec;
  Must(FromJson(TaskAxis(3).dump(), *spec.add_grid()));
  spec.mutable_judging()->set_across("task");
  const Plan plan = Must(PlanSweep(spec));
  double wins = 0;
  for (int i = 0; i < kSweeps; ++i) {
    wins += HasOverallWin(PaperRounds(plan, cells, random).evidence, plan) ? 1.0 / kSweeps : 0;
  }
  std::cout << absl::StrFormat("%4.1f%% tuned, 3 tasks, 3 to 8 rounds\n", 100 * wins);
  EXPECT_LE(wins, AlphaAndError(kSweeps));
}

// Noise grows towards the small end, and a seed has some of its luck at every budget.
TEST_F(TaskSimulation, TheIntervalOfAPowerLawCoversItsExponent) {
  constexpr int kSweeps = 4000;
  for (const auto& [sizes, seeds, rates] : {std::tuple(3, 3, 1), {5, 3, 1}, {4, 8, 1}, {4, 3, 3}}) {
    json grid = {{{"name", "budget"}, {"values", json::array()}}};
    for (int i = 0; i < sizes; ++i) grid[0]["values"].push_back(6400 << (2 * i));
    if (rates > 1) grid.push_back({{"name", "lr"}, {"values", {0.01, 0.02, 0.04}}});
    const Plan plan = PaperPlan(
        2, absl::StrCat(R"("grid": )", grid.dump(), R"(, "seeds": {"count": )", seeds, "}"));
    double covered = 0;
    double differ = 0;
    for (int i = 0; i < kSweeps; ++i) {
      std::map<std::pair<int, int>, double> luck;
      const PaperSweep sweep(plan, [&](const v1::Cell& cell, int seed) {
        const int size = cell.index() / rates % sizes;
        const double shared =
            luck.try_emplace({cell.index() / (rates * sizes), seed}, Normal()).first->second;
        const double off_rate = 0.01 * std::abs(cell.index() % rates - rates / 2);
        return 9 * std::pow(6400 << (2 * size), -0.08) *
               std::exp(off_rate + 0.01 * (shared + (sizes - size) * Normal()));
      });
      const v1::Scaling scaling = FitScalings(sweep.evidence, sweep.comparisons).at(0);
      for (const v1::PowerLaw& law : scaling.laws()) {
        covered +=
            law.interval().low() < -0.08 && -0.08 < law.interval().high() ? 0.5 / kSweeps : 0;
      }
      differ += scaling.adjusted_p_value() < 0.05 ? 1.0 / kSweeps : 0;
    }
    std::cout << absl::StrFormat(
        "%4.1f%% covered, %.1f%% said to differ: %d sizes, %d seeds, %d rates\n", 100 * covered,
        100 * differ, sizes, seeds, rates);
    EXPECT_THAT(covered, testing::AllOf(testing::Ge(0.93), testing::Le(0.97)));
    EXPECT_LE(differ, AlphaAndError(kSweeps));
  }
}

// One side has eight equal rates and much noise at the small end, where its best is so the
// luckiest.
TEST_F(TaskSimulation, PickingDoesNotMakeEqualSlopesDiffer) {
  constexpr int kSweeps = 2000;
  const Plan plan = PaperPlan(
      2,
      R"("seeds": {"count": 8}, "grid": [{"name": "budget", "values": [6400, 64000, 640000]}, {"name": "lr", "values": [1, 2, 3, 4, 5, 6, 7, 8]}])");
  double differ = 0;
  for (int i = 0; i < kSweeps; ++i) {
    const PaperSweep sweep(plan, [&](const v1::Cell& cell, int) {
      const int size = cell.index() / 8 % 3;
      return std::exp(-0.1 * size + (cell.index() < 8 ? 0.04 : 0.005) * Normal());
    });
    const v1::Scaling scaling = FitScalings(sweep.evidence, sweep.comparisons).at(0);

    differ += scaling.adjusted_p_value() < 0.05 ? 1.0 / kSweeps : 0;
  }
  std::cout << absl::StrFormat("%.1f%% said to differ: 8 equal rates\n", 100 * differ);
  EXPECT_LE(differ, AlphaAndError(kSweeps));
}

TEST_F(TaskSimulation, ADivergedSeedDoesNotEndTheLooksAndBracketingOfAnyTaskDelaysThem) {
  const Plan plan = PlanOfTasks(3, {{"range", {{"min", 3}, {"max", 12}}}}, /*rates=*/3);
  const PaperSweep sweep(plan, [&](const v1::Cell& cell, int seed) {
    return seed == 1 && cell.index() < 3 ? NAN
                                         : std::exp(0.01 * Normal() + (cell.index() < 9 ? 0.1 : 0));
  });
  const auto overall = std::span(plan.comparisons).last(1);
  EXPECT_EQ(Rule(sweep.evidence, overall, {}).at(0).outcome, v1::OUTCOME_BETTER);
  EXPECT_EQ(Rule(sweep.evidence, overall, {overall[0].candidate.cells.back()}).at(0).look, 3);
}

}  // namespace
}  // namespace fairsweep
