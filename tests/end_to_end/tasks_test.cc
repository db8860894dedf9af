// Verdicts over all tasks, from sweep files and from tables.

#include "common/base/files.h"
#include "tests/support/cluster.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

class Tasks : public testing::Test {
 protected:
  // A row for each side, task and seed, unless `value` gives nothing.
  static std::string TableOf(
      int tasks, int seeds,
      const std::function<std::string(bool is_ours, int task, int seed)>& value,
      std::string_view metric = "acc") {
    std::string table = absl::StrCat("method,dataset,seed,", metric, "\n");
    for (const bool is_ours : {false, true}) {
      for (int i = 0; i < tasks * seeds; ++i) {
        const std::string text = value(is_ours, i / seeds, i % seeds);
        if (!text.empty()) {
          absl::StrAppend(&table, is_ours ? "ours" : "base", ",d", i / seeds, ",", i % seeds, ",",
                          text, "\n");
        }
      }
    }
    return table;
  }

  // With a little noise that differs for each.
  static std::string Near(double value, bool is_ours, int task, int seed) {
    return absl::StrCat(value + 0.001 * ((seed * 7 + task * 3 + (is_ours ? seed : 0)) % 5));
  }

  nlohmann::json Judge(const std::string& table, const std::string& metric = "acc",
                       Arguments more = {}) {
    more.insert(more.begin(), {"import", cluster.folder().Write("table.csv", table), "--metric",
                               metric, "--by", "method", "--across", "dataset"});
    if (absl::StrContains(table, ",seed,")) more.insert(more.end(), {"--seed", "seed"});
    report = cluster.Json({"report", cluster.Json(more)["sweep"]["id"]});
    EXPECT_EQ(report["verdicts"].back()["across"], "dataset");
    return report["verdicts"].back();
  }

  bool Raises(std::string_view code) const {
    return std::ranges::any_of(report["findings"], [&](const nlohmann::json& finding) {
      return finding["code"] == code && finding["verdicts"].back() == report["verdicts"].size() - 1;
    });
  }

  Cluster cluster;
  nlohmann::json report;
};

TEST_F(Tasks, OneResultForEachGetsTheSignedRankTest) {
  const std::string five =
      "method,dataset,acc\nbase,a,0.5\nbase,b,0.6\nbase,c,0.7\nbase,d,0.8\nbase,e,0.9\n"
      "ours,a,0.52\nours,b,0.62\nours,c,0.73\nours,d,0.81\nours,e,0.925\n";
  EXPECT_THAT(Judge(five)["summary"].get<std::string>(), testing::HasSubstr("it takes six tasks"));
  const nlohmann::json six = Judge(five + "base,f,0.4\nours,f,0.45\n");
  EXPECT_EQ(six["adjusted_p_value"], 2.0 / 64);
  EXPECT_EQ(six["summary"],
            "over 6 tasks, ours is 0.025 above base: better, beyond the spread between tasks (p = "
            "0.031); it wins 6, ties 0 and loses 0");
  EXPECT_EQ(Judge(five + "base,f,0.4\nours,f,0.35\n")["outcome"], "OUTCOME_WITHIN_NOISE");

  std::string rates = "method,dataset,lr,acc\n";
  for (int i = 0; i < 28; ++i) {
    absl::StrAppend(&rates, i < 14 ? "base" : "ours", ",d", i % 7, ",", 1 + i / 7 % 2, ",0.",
                    50 + i, "\n");
  }
  EXPECT_THAT(Judge(rates, "acc", {"--by", "lr"})["reason"].get<std::string>(),
              testing::HasSubstr("no seeds to score its pick on"));
}

TEST_F(Tasks, ATaskThatASideLacksOrDivergedOnIsNeverPassedOver) {
  const auto with = [&](const std::string& on_last) {
    return Judge(TableOf(3, 4, [&](bool is_ours, int task, int seed) {
      return is_ours && task == 2 && (on_last.empty() || seed == 0)
                 ? on_last
                 : Near(is_ours ? 0.8 : 0.7, is_ours, task, seed);
    }));
  };
  const nlohmann::json lacking = with("");
  EXPECT_THAT(lacking["summary"].get<std::string>(),
              testing::EndsWith("[provisional; without d2, which one side lacks]"));
  EXPECT_TRUE(Raises("missing-tasks"));
  EXPECT_THAT(with("nan")["summary"].get<std::string>(),
              testing::HasSubstr("not shown to differ, because ours has diverged on some task"));
}

TEST_F(Tasks, ItSaysWhenOneTaskCarriesTheResultAndWhenTheyDisagree) {
  const auto with_gaps = [&](std::vector<double> gaps) {
    return Judge(TableOf(4, 5, [&](bool is_ours, int task, int seed) {
      return Near(0.5 + (is_ours ? gaps[task] : 0), is_ours, task, seed);
    }));
  };
  nlohmann::json overall = with_gaps({0.05, 0.04, 0.06, 0.05})["overall"];
  EXPECT_EQ(overall["wins"], 4);
  EXPECT_EQ(overall["chance_of_beating"], 1);
  EXPECT_FALSE(Raises("one-task-carries") || Raises("tasks-disagree"));
  EXPECT_EQ(with_gaps({0, 0.3, 0, 0})["overall"]["carried_by"], "d1");
  EXPECT_TRUE(Raises("one-task-carries"));
  EXPECT_EQ(with_gaps({0.1, 0.1, 0.1, -0.05})["overall"]["losses"], 1);
  EXPECT_TRUE(Raises("tasks-disagree"));
  EXPECT_THAT(cluster.Run({"report", "3", "--html", "-"}).out,
              testing::HasSubstr("It wins 3, ties 0 and loses 1."));
  EXPECT_THAT(cluster.Run({"report", "3"}).out, testing::StartsWith("over 4 tasks, ours is"));
}

TEST_F(Tasks, SeedsThatOnlySomeTasksHaveStillCount) {
  const nlohmann::json verdict =
      Judge(TableOf(5, 9, [&](bool is_ours, int task, int seed) -> std::string {
        if (task == 0 && seed > 2) return "";
        const double gain = seed > 2 ? -0.2 : 0.01;
        return Near(0.7 + (is_ours ? gain : 0), is_ours, task, seed);
      }));
  EXPECT_EQ(verdict["outcome"], "OUTCOME_WORSE");
  EXPECT_NEAR(verdict["delta"].get<double>(), (0.01 + 4 * (0.01 * 3 - 0.2 * 6) / 9) / 5, 0.002);
}

// Five models a side, each scored on every task, in rows whose order hides which is which.
TEST_F(Tasks, UnmatchedSeedsAreTakenToShareTheirLuck) {
  std::string table = "method,dataset,acc\n";
  for (int i = 0; i < 300; ++i) {
    const int task = i / 5 % 30;
    absl::StrAppend(
        &table, i < 150 ? "base" : "ours", ",d", task, ",",
        Near((i < 150 ? 0.5 : 0.51) + 0.02 * ((i + task) % 5) + task * 0.003, i < 150, task, i),
        "\n");
  }
  const nlohmann::json verdict = Judge(table);
  EXPECT_EQ(verdict["outcome"], "OUTCOME_WITHIN_NOISE");
  EXPECT_THAT(verdict["summary"].get<std::string>(), testing::HasSubstr("tasks share no seeds"));
}

TEST_F(Tasks, WhatIsNoTaskOrGoesTheOtherWayIsRefusedOrTold) {
  const std::string five =
      "method,dataset,acc\nbase,a,0.5\nbase,b,0.6\nbase,c,0.7\nbase,d,0.8\nbase,e,0.95\n"
      "ours,a,0.52\nours,b,0.62\nours,c,0.73\nours,d,0.81\nours,e,0.97\n";
  for (const auto& [table, error] :
       {std::pair(five + "base,Avg.,0.7\nours,Avg.,0.8\n", "'Avg.' is no task"),
        {five + "base,GLUE,0.71\nours,GLUE,0.73\n", "holds the mean of the other tasks"},
        {five + "base,f (PPL ↓),0.3\nours,f (PPL ↓),0.4\n", "points against the goal"},
        {"method,dataset,metric,acc\nbase,a,f1,1\nours,a,f1,2\nbase,b,perplexity,3\nours,b,"
         "perplexity,4\n",
         "where lower is better"}}) {
    EXPECT_THAT(cluster
                    .Run({"import", cluster.folder().Write("table.csv", table), "--metric", "acc",
                          "--by", "method", "--across", "dataset"})
                    .err,
                testing::HasSubstr(error));
  }
  const auto alike = [&](bool is_ours, int, int seed) {
    return Near(is_ours ? 0.8 : 0.7, is_ours, 0, seed);
  };
  EXPECT_THAT(Judge(TableOf(3, 3, alike))["reason"].get<std::string>(),
              testing::HasSubstr("every task has the same results"));
  const auto two_disasters = [&](bool is_ours, int task, int) {
    const double gain = task < 2 ? -0.5 : 0.005;
    return absl::StrCat(0.6 + 0.01 * task + (is_ours ? gain : 0));
  };
  EXPECT_THAT(Judge(TableOf(20, 1, two_disasters))["summary"].get<std::string>(),
              testing::HasSubstr("the mean over the tasks goes the other way"));
}

TEST_F(Tasks, TheScaleFollowsTheMetricsNameOrMustBeGiven) {
  // In points the large task would decide it the other way.
  const auto losses = [&](bool is_ours, int task, int seed) {
    const std::array<double, 3> factors = {0.5, 0.5, 1.1};
    return Near((task == 2 ? 100 : 1) * (is_ours ? factors.at(task) : 1), is_ours, task, seed);
  };
  const nlohmann::json in_logs = Judge(TableOf(3, 3, losses, "loss"), "loss");
  EXPECT_EQ(in_logs["outcome"], "OUTCOME_BETTER");
  EXPECT_NEAR(in_logs["relative_delta"].get<double>(), std::cbrt(0.5 * 0.5 * 1.1) - 1, 0.002);
  EXPECT_EQ(Judge(TableOf(3, 3, losses, "loss"), "loss",
                  {"--claims", cluster.folder().Write("claims.yaml", "scale: linear")})["outcome"],
            "OUTCOME_WORSE");

  const std::string rewards =
      cluster.folder().Write("rewards.csv", TableOf(3, 3, losses, "reward"));
  const Arguments import = {"import",         rewards,  "--metric", "reward",   "--by",
                            "method,dataset", "--seed", "seed",     "--claims", "claims.yaml"};
  cluster.folder().Write("claims.yaml", "across: dataset");
  EXPECT_THAT(cluster.Run(import).err,
              testing::HasSubstr("say how tasks' values of 'reward' are made comparable"));
  cluster.folder().Write("claims.yaml", "across: dataset\nscale: {d0: [0, 1], d1: [0, 1]}");
  EXPECT_THAT(cluster.Run(import).err,
              testing::HasSubstr("claims.yaml:2: scale: it has no range for the task 'd2'"));

  const auto below_zero = [&](bool is_ours, int task, int seed) {
    return Near(task - 1, is_ours, task, seed);
  };
  EXPECT_THAT(Judge(TableOf(3, 3, below_zero, "loss"), "loss")["reason"].get<std::string>(),
              testing::HasSubstr("has no logarithm"));
  const auto mixed = [&](bool is_ours, int task, int seed) {
    return Near(task == 0 ? 0.7 : 70, is_ours, task, seed);
  };
  EXPECT_THAT(Judge(TableOf(3, 3, mixed))["reason"].get<std::string>(),
              testing::HasSubstr("d0 seems to be in shares"));
}

TEST_F(Tasks, AtarisSixtyGamesGiveScipysFigures) {
  const std::string path = PublicDataPath("results/atari_5_seeds.csv");
  const absl::StatusOr<std::string> table = ReadFile(path);
  if (!table.ok()) GTEST_SKIP() << "needs the public data";
  const ProcessResult scipy = Must(
      RunToCompletion({.arguments = {ToolPath("python"),
                                     SourcePath("tests/end_to_end/tasks_reference.py"), path}}));
  ASSERT_TRUE(scipy.status.ok()) << scipy.err;
  const nlohmann::json expected = nlohmann::json::parse(scipy.out);
  cluster.folder().Write("claims.json", nlohmann::json{{"scale", expected["scale"]}}.dump());
  std::string first_runs;
  for (const std::string_view line : absl::StrSplit(*table, '\n')) {
    if (first_runs.empty() || absl::StrContains(line, ",0,")) {
      absl::StrAppend(&first_runs, line, "\n");
    }
  }
  for (const std::string& file : {path, cluster.folder().Write("first.csv", first_runs).string()}) {
    const nlohmann::json imported =
        cluster.Json({"import", file, "--metric", "return", "--by", "agent", "--seed", "run",
                      "--across", "game", "--claims", "claims.json"});
    report = cluster.Json({"report", imported["sweep"]["id"]});
    ASSERT_EQ(report["verdicts"].size(), 15 * 61);
    for (const nlohmann::json& verdict : report["verdicts"] | std::views::drop(15 * 60)) {
      const nlohmann::json& pair = expected["pairs"][absl::StrCat(
          verdict["candidate"]["architecture"].get<std::string>(), " ",
          verdict["baseline"]["architecture"].get<std::string>())];
      // SciPy takes an upper tail from 1, which loses what lies below 1e-15.
      const auto expect_alike = [&](double ours, double theirs) {
        EXPECT_NEAR(ours, theirs, 1e-7 * std::abs(theirs) + 1e-15) << verdict["summary"];
      };
      EXPECT_EQ(verdict["overall"]["tasks"].size(), 60);
      if (file != path) {
        expect_alike(verdict["p_value"], pair["signed_rank_p"]);
        continue;
      }
      expect_alike(verdict["delta"], pair["delta"]);
      expect_alike(verdict["p_value"], pair["p"]);
      expect_alike(verdict["interval"]["low"], pair["interval"][0]);
      expect_alike(verdict["interval"]["high"], pair["interval"][1]);
      expect_alike(verdict["overall"]["chance_of_beating"], pair["chance"]);
    }
  }
}

TEST_F(Tasks, NamedDataSetsMakeAnAxisShareRunsWithPlainOnesAndOutlastAnExport) {
  cluster.StartWorker({"--slots", "2"});
  cluster.folder().Write("plain.txt", SampleText());
  cluster.folder().Write("loud.txt", absl::AsciiStrToUpper(SampleText()));
  const std::string rest = R"(
recipe: {context: 16, batch: 4, budget: 3200, lr: 0.01}
architectures: {narrow: {family: gated_ssm, layers: 1, width: 2}, wide: {family: gated_ssm, layers: 1, width: 24}}
)";
  const auto file = [&](const std::string& data) {
    return cluster.folder().Write("sweep.yaml", data + rest).string();
  };
  report = cluster.Json({"run", file("across: dataset\ndata: {tokenizer: chars, plain: {train: "
                                     "plain.txt}, '1.10': {train: loud.txt}}")});
  ASSERT_EQ(report["verdicts"].size(), 3);
  EXPECT_EQ(report["verdicts"][1]["setting"], (nlohmann::json{{"dataset", "1.10"}}));
  EXPECT_THAT(report["verdicts"][2]["summary"].get<std::string>(),
              testing::MatchesRegex("over 2 tasks, wide is .*% below narrow: better, .*"));
  EXPECT_NE(report["cells"][0]["parameters"], report["cells"][1]["parameters"]);
  EXPECT_EQ(
      cluster.Json({"plan", file("data: {tokenizer: chars, train: loud.txt}")})["reused_run_count"],
      6);

  for (const char* name : {"export.csv", "export.json"}) {
    cluster.Json({"export", "1", "--output", name});
    const nlohmann::json again =
        cluster.Json({"report", cluster.Json({"import", name})["sweep"]["id"]});
    EXPECT_EQ(again["verdicts"].back()["summary"], report["verdicts"][2]["summary"]) << name;
  }
  for (const auto& [data, error] :
       {std::pair("data: {a: {train: plain.txt}, b: {train: plain.txt}}", "the same data as 'a'"),
        {"data: {a: {train: plain.txt}, b: loud.txt}", "data.b: beside named data sets"},
        {"data: {a: {train: plain.txt}, b: {train: absent.txt}}", "absent.txt"},
        {"across: datset\ndata: {a: {train: plain.txt}, b: {train: loud.txt}}",
         "did you mean 'dataset'?"}}) {
    EXPECT_THAT(cluster.Run({"plan", file(data)}).err, testing::HasSubstr(error));
  }
}

}  // namespace
}  // namespace fairsweep
