// Tables that could pass for something else, each beside one that is what it seems.
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/support/cluster.h"
#include "tests/support/findings.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class ImportedVerdicts : public testing::Test {
 protected:
  Arguments ImportOf(std::string_view table, std::string_view flags) const {
    Arguments command{"import", cluster_.folder().Write("table", table), "--name", "t"};
    for (const std::string_view flag : absl::StrSplit(flags, ' ', absl::SkipEmpty())) {
      command.emplace_back(flag);
    }
    return command;
  }

  json Report(std::string_view table, std::string_view flags) const {
    cluster_.Json(ImportOf(table, flags));
    return cluster_.Json({"report", "t"});
  }

  json Verdict(std::string_view table, std::string_view flags) const {
    return Report(table, flags)["verdicts"].at(0);
  }

  std::string Refusal(std::string_view table, std::string_view flags) const {
    const ProcessResult result = cluster_.Run(ImportOf(table, flags));
    EXPECT_EQ(result.status.code, 2) << table;
    return result.err;
  }

  // Of the sweep "t", exported in that format and read back.
  json ReportOfCopy(const std::string& format) const {
    cluster_.Json({"export", "t", "--output", "copy." + format, "--force"});
    cluster_.Json({"import", "copy." + format, "--name", "copy"});
    return cluster_.Json({"report", "copy"});
  }

  Cluster cluster_;
};

// Three seeds each, of which those of "new" are clearly higher.
std::string HigherIsNew(std::string_view metric) {
  return absl::StrCat("model,seed,", metric,
                      "\nold,0,0.61\nold,1,0.62\nold,2,0.64\nnew,0,0.81\nnew,1,0.83\nnew,2,0.84\n");
}

TEST_F(ImportedVerdicts, TheDirectionIsKnownOrAskedFor) {
  const auto outcome = [&](const std::string& metric, std::string_view flag) {
    return Verdict(HigherIsNew(metric),
                   absl::StrCat("--by model --seed seed --metric ", metric, " ", flag))["outcome"];
  };
  for (const char* metric : {"accuracy", "eval/F1", "auc", "reward"}) {
    EXPECT_EQ(outcome(metric, ""), "OUTCOME_BETTER") << metric;
  }
  EXPECT_EQ(outcome("val_loss", ""), "OUTCOME_WORSE");
  EXPECT_EQ(outcome("accuracy", "--minimize"), "OUTCOME_WORSE");
  EXPECT_THAT(Refusal(HigherIsNew("zest"), "--by model --metric zest"),
              HasSubstr("pass --minimize or --maximize"));
  EXPECT_EQ(outcome("zest", "--maximize"), "OUTCOME_BETTER");
  EXPECT_EQ(outcome("zest", "--minimize"), "OUTCOME_WORSE");
  EXPECT_THAT(Refusal(HigherIsNew("zest"), "--minimize --maximize"), HasSubstr("excludes"));
}

// "new" is worse than "old" at 0.1, and better than anything at 0.2.
std::string TunedTable(std::string_view axis) {
  std::string table = absl::StrCat("model,", axis, ",seed,loss,test_loss\n");
  for (const auto& [cell, loss, test] :
       {std::tuple("old,0.1", 2, 5), {"old,0.2", 4, 1}, {"new,0.1", 3, 6}, {"new,0.2", 1, 4}}) {
    for (int seed = 0; seed < 3; ++seed) {
      absl::StrAppend(&table, cell, ",", seed, ",", loss + 0.01 * seed, ",", test + 0.01 * seed,
                      "\n");
    }
  }
  return table;
}

TEST_F(ImportedVerdicts, SidesCompeteAtTheirBestRateOrBestOf) {
  const auto verdicts = [&](const std::string& axis, std::string_view flags) {
    return Report(TunedTable(axis), absl::StrCat("--metric loss --seed seed --by model,", axis, " ",
                                                 flags))["verdicts"];
  };
  EXPECT_EQ(verdicts("beta", "").size(), 2);
  for (const json& tuned : {verdicts("optimizer.lr", ""), verdicts("beta", "--best-of beta")}) {
    ASSERT_EQ(tuned.size(), 1);
    EXPECT_EQ(tuned[0]["outcome"], "OUTCOME_BETTER");
  }
}

TEST_F(ImportedVerdicts, AClaimIsJudgedWhereTheSweepsMetricOrSelectByPicks) {
  const auto delta = [&](std::string_view more) {
    cluster_.folder().Write(
        "claims.yaml",
        absl::StrCat("best_of: [beta]\ncompare: [{candidate: {model: new}, against: {model: old}, "
                     "metric: test_loss",
                     more, "}]"));
    const json report = Report(TunedTable("beta"),
                               "--metric loss --seed seed --by model,beta --claims claims.yaml");
    for (const char* format : {"csv", "json"}) {
      EXPECT_EQ(ReportOfCopy(format)["verdicts"], report["verdicts"]) << format;
    }
    return report["verdicts"].at(0)["delta"].get<double>();
  };
  EXPECT_NEAR(delta(""), -1, 1e-9);
  EXPECT_NEAR(delta(", select_by: test_loss"), 3, 1e-9);
}

TEST_F(ImportedVerdicts, ASideThatDivergedInAClaimsMetricCannotWinIt) {
  cluster_.folder().Write(
      "claims.yaml", "compare: [{candidate: {model: new}, against: {model: old}, metric: mse}]");
  const auto outcome = [&](const std::string& last) {
    return Verdict(
        "model,seed,loss,mse\nold,0,1,5\nold,1,2,5.1\nold,2,3,5.2\nnew,0,1,1\n"
        "new,1,2,1.1\nnew,2,3,1.2\nnew,3,4," +
            last,
        "--metric loss --by model --seed seed --claims claims.yaml")["outcome"];
  };
  EXPECT_EQ(outcome("1.3"), "OUTCOME_BETTER");
  EXPECT_NE(outcome("nan"), "OUTCOME_BETTER");
  EXPECT_NE(ReportOfCopy("csv")["verdicts"][0]["outcome"], "OUTCOME_BETTER");
}

TEST_F(ImportedVerdicts, TasksAndSettingsAreNotSeeds) {
  const auto table = [](std::string_view column, const Arguments& values) {
    return absl::StrCat("model,", column, ",accuracy\nold,", values[0], ",0.70\nold,", values[1],
                        ",0.71\nold,", values[2], ",0.72\nnew,", values[0], ",0.80\nnew,",
                        values[1], ",0.81\nnew,", values[2], ",0.83\n");
  };
  const std::string flags = "--metric accuracy --by model";
  EXPECT_THAT(Refusal(table("dataset", {"fish", "trees", "coins"}), flags),
              HasSubstr("column 'dataset'"));
  const std::string grid = table("norm", {"batch", "layer", "group"});
  EXPECT_THAT(Refusal(grid, flags), HasSubstr("column 'norm'"));
  EXPECT_EQ(cluster_.Sql("SELECT count(*) FROM sweeps"), "0");
  EXPECT_EQ(Verdict(grid, flags + ",norm")["outcome"], "OUTCOME_UNJUDGED");
  EXPECT_EQ(Verdict(grid, flags + " --pool norm")["outcome"], "OUTCOME_BETTER");
  EXPECT_EQ(Verdict(table("run", {"1", "2", "3"}), flags)["outcome"], "OUTCOME_BETTER");
}

// The seeds of HigherIsNew, with a column that has one text for "old" and another for "new".
std::string BySide(std::string_view column, std::string_view of_old, std::string_view of_new) {
  return absl::StrReplaceAll(HigherIsNew("accuracy"),
                             {{"model,", absl::StrCat("model,", column, ",")},
                              {"old,", absl::StrCat("old,", of_old, ",")},
                              {"new,", absl::StrCat("new,", of_new, ",")}});
}

TEST_F(ImportedVerdicts, SidesThatWereNotMeasuredAlikeAreNoPlainWin) {
  const std::string flags = "--metric accuracy --by model --seed seed";
  EXPECT_THAT(Refusal(BySide("dataset", "fish", "trees"), flags), HasSubstr("column 'dataset'"));
  EXPECT_EQ(Verdict(BySide("dataset", "fish", "Fish"), flags)["outcome"], "OUTCOME_BETTER");

  const json rates = Report(BySide("lr", "1e-5", "1e-3"), "--metric accuracy --by model,lr");
  EXPECT_THAT(rates["verdicts"][0]["summary"], AllOf(HasSubstr("1e-5"), HasSubstr("1e-3")));
  EXPECT_THAT(Codes(rates), Contains("lr-untuned"));

  EXPECT_THAT(Verdict(BySide("num_updates", "2000", "5000"), flags)["summary"],
              HasSubstr("old ended at step 2000"));

  const std::string percentages = "model,seed,accuracy\nold,0,79.6\nold,1,80.1\n";
  EXPECT_THAT(Refusal(percentages + "new,0,0.89\nnew,1,0.90\n", flags), HasSubstr("like a share"));
  EXPECT_EQ(Verdict(percentages + "new,0,0.10\nnew,1,0.11\n", flags)["outcome"], "OUTCOME_WORSE");
}

TEST_F(ImportedVerdicts, ACrashIsKnownUnderOtherNamesThanState) {
  const auto outcome = [&](const std::string& table) {
    return Verdict(table, "--metric accuracy --by model --seed seed")["outcome"];
  };
  EXPECT_EQ(outcome(BySide("run_status", "finished", "crashed")), "OUTCOME_UNJUDGED");
  EXPECT_EQ(outcome(BySide("exit_code", "0", "137")), "OUTCOME_UNJUDGED");
  EXPECT_EQ(outcome(BySide("error", "", "CUDA OOM")), "OUTCOME_UNJUDGED");
  EXPECT_EQ(outcome(BySide("error", "0.4", "2e-1")), "OUTCOME_BETTER");
  EXPECT_EQ(outcome(BySide("reset_state", "true", "false")), "OUTCOME_BETTER");
  EXPECT_EQ(outcome(BySide("hidden_state", "64", "128")), "OUTCOME_BETTER");
}

TEST_F(ImportedVerdicts, ACrashCountsWhicheverColumnOrStepTellsOfIt) {
  const std::string flags = "--metric accuracy --by model --seed seed";
  for (const std::string& table :
       {BySide("error,exit_code", ",0", ",137"), BySide("exit_code,error", "0,", "0,CUDA OOM")}) {
    EXPECT_EQ(Verdict(table, flags)["outcome"], "OUTCOME_UNJUDGED");
  }
  EXPECT_THAT(Refusal(BySide("error,exit_code", "CUDA OOM,0", ",137"), flags),
              HasSubstr("disagree on which rows finished"));

  std::string curves = "model,seed,step,state,accuracy\n";
  for (const char* run : {"old,0", "old,1", "new,0", "new,1"}) {
    for (const int step : {100, 200}) {
      absl::StrAppend(&curves, run, ",", step, ",ok,0.", curves.size(), "\n");
    }
  }
  EXPECT_THAT(Verdict(curves + "new,1,250,crashed,\n", flags)["summary"],
              HasSubstr("1 of 2 seeds failed"));
}

TEST_F(ImportedVerdicts, OneTrainedModelIsOneSeed) {
  const std::string flags = "--metric accuracy --by model";
  const auto with_seed_as = [](std::string_view name, const std::string& table) {
    return absl::StrReplaceAll(table, {{",seed,", absl::StrCat(",", name, ",")}});
  };
  EXPECT_THAT(Refusal(with_seed_as("eval_seed", BySide("train_seed", "0", "0")), flags),
              HasSubstr("share a seed"));
  EXPECT_EQ(Verdict(BySide("eval_seed", "0", "0"), flags)["outcome"], "OUTCOME_BETTER");
  EXPECT_THAT(Refusal("model,checkpoint,accuracy\na,a/checkpoint-5,0.5\na,a/checkpoint-6,0.51\n"
                      "b,b/checkpoint-5,0.7\nb,b/checkpoint-6,0.71\n",
                      flags),
              HasSubstr("stages of a run"));
  const std::string rows = "a,0.50\na,0.52\nb,0.70\nb,0.73\n";
  EXPECT_THAT(Refusal("model,accuracy\n" + rows + rows, flags), HasSubstr("more than once"));
  EXPECT_EQ(Verdict("model,accuracy\n" + rows + "a,0.50\nb,0.70\n", flags)["outcome"],
            "OUTCOME_BETTER");
}

TEST_F(ImportedVerdicts, AMetricCalledPrecisionIsNotBlamedAsASetting) {
  const std::string table =
      "model,precision,crop,seed,accuracy\nold,0.71,on,0,0.5\nold,0.72,on,1,0.52\n"
      "old,0.73,off,0,0.6\nold,0.74,off,1,0.62\nnew,0.75,on,0,0.7\nnew,0.76,on,1,0.72\n"
      "new,0.77,off,0,0.8\nnew,0.78,off,1,0.82\n";
  EXPECT_THAT(Refusal(table, "--metric accuracy --by model"),
              AllOf(HasSubstr("column 'crop'"), Not(HasSubstr("precision"))));
  EXPECT_THAT(Refusal(table, "--metric accuracy --by model --seed seed"),
              HasSubstr("differ in 'crop'"));
  EXPECT_EQ(
      cluster_.Json(ImportOf(table, "--metric accuracy --by model,crop --seed seed"))["notes"],
      json::array());
}

TEST_F(ImportedVerdicts, ARowOfMeansIsNoSeed) {
  const std::string flags = "--metric accuracy --by model --seed seed";
  const std::string seeds = HigherIsNew("accuracy");
  const json plain = Verdict(seeds, flags);
  EXPECT_EQ(
      Verdict(seeds + "old,mean,0.6233\nold,std,0.0153\nnew,mean,0.8267\nnew,std,0.0153\n", flags),
      plain);
  EXPECT_LT(Verdict(seeds + "old,3,0.6233\nnew,3,0.8267\n", flags)["p_value"], plain["p_value"]);
}

TEST_F(ImportedVerdicts, SidesThatEndedAtOtherStepsAreNotComparedInSilence) {
  const auto curves = [](int steps_of_new) {
    std::string table = "model,seed,step,loss\n";
    for (int seed = 0; seed < 3; ++seed) {
      for (int step = 5000; step > 0; step -= 1000) {
        const double loss = 3 - step / 5000.0 + 0.01 * seed;
        absl::StrAppend(&table, "old,", seed, ",", step, ",", loss, "\n");
        if (step <= steps_of_new) {
          absl::StrAppend(&table, "new,", seed, ",", step, ",", loss - 0.2, "\n");
        }
      }
    }
    return table;
  };
  const std::string flags = "--metric loss --by model --seed seed";
  const std::string ends =
      "model,seed,training_iteration,loss\nold,0,5000,2\nold,1,5000,2.01\nold,2,5000,2.02\n"
      "new,0,2000,2.4\nnew,1,2000,2.41\nnew,2,2000,2.42\n";
  for (const json& report : {Report(curves(2000), flags), Report(ends, flags),
                             Report(curves(2000), flags + " --duplicates last"),
                             ReportOfCopy("csv"), ReportOfCopy("json")}) {
    const json& verdict = report["verdicts"].at(0);
    EXPECT_NEAR(verdict["delta"], 0.4, 1e-9);
    EXPECT_THAT(verdict["summary"].get<std::string>(), testing::ContainsRegex("2,?000"));
    EXPECT_THAT(Codes(report), Contains("unequal-steps"));
  }
  const json alike = Report(curves(5000), flags);
  EXPECT_EQ(alike["verdicts"][0]["outcome"], "OUTCOME_BETTER");
  EXPECT_EQ(alike["verdicts"][0]["provisional"], false);
  EXPECT_THAT(Codes(alike), Not(Contains("unequal-steps")));
}

TEST_F(ImportedVerdicts, TrackersStatesMeanWhatTheyMeanThere) {
  const std::string flags = "--metric loss --by model --seed seed";
  const json ray = Report(
      "status,model,seed,loss\nTERMINATED,old,0,2\nTERMINATED,old,1,2.1\nTERMINATED,new,0,1\n"
      "TERMINATED,new,1,1.1\nERROR,new,2,9\n",
      flags);
  EXPECT_EQ(ray["sweep"]["run_counts"]["succeeded"], 4);
  EXPECT_EQ(ray["sweep"]["run_counts"]["failed"], 1);
  EXPECT_NEAR(ray["verdicts"][0]["delta"], -1, 1e-9);

  const json optuna = Report(
      "state,params_model,params_seed,loss\nCOMPLETE,old,0,2\nCOMPLETE,old,1,2.1\nPRUNED,old,2,7\n"
      "COMPLETE,new,0,1\nCOMPLETE,new,1,1.1\nFAIL,new,2,\n",
      flags);
  EXPECT_EQ(optuna["sweep"]["run_counts"]["cancelled"], 1);
  EXPECT_EQ(optuna["sweep"]["run_counts"]["failed"], 1);
  EXPECT_NEAR(optuna["verdicts"][0]["delta"], -1, 1e-9);
  EXPECT_EQ(optuna["verdicts"][0]["provisional"], true);
}

TEST_F(ImportedVerdicts, MlflowsInfinityDivergedAndOnePageIsNotAll) {
  const auto reply = [](double last, std::string_view token) {
    json runs;
    for (int seed = 0; const double loss : {2.0, 2.1, 2.2, 1.0, 1.1, last}) {
      const json params = {{{"key", "model"}, {"value", seed < 3 ? "old" : "new"}},
                           {{"key", "seed"}, {"value", absl::StrCat(seed++ % 3)}}};
      const json metrics = json::array({{{"key", "loss"}, {"value", loss}, {"step", 0}}});
      runs.push_back({{"info", {{"status", "FINISHED"}}},
                      {"data", {{"params", params}, {"metrics", metrics}}}});
    }
    return json({{"runs", runs}, {"next_page_token", token}}).dump();
  };
  const std::string flags = "--metric loss --by model --seed seed";
  const json infinite = Report(reply(std::numeric_limits<double>::max(), ""), flags);
  EXPECT_EQ(infinite["sweep"]["run_counts"]["diverged"], 1);
  EXPECT_NE(infinite["verdicts"][0]["outcome"], "OUTCOME_BETTER");
  EXPECT_THAT(Refusal(reply(1.2, "abc"), flags), HasSubstr("only a part of the runs"));
  EXPECT_EQ(Verdict(reply(1.2, ""), flags)["outcome"], "OUTCOME_BETTER");
}

TEST_F(ImportedVerdicts, TheExportOfWandbsGuideIsRead) {
  std::string table = ",summary,config,name\n";
  for (int row = 0; row < 6; ++row) {
    absl::StrAppend(&table, row, R"(,"{'_step': 40, '_wandb': {'runtime': )", 50 + row % 2,
                    "}, 'eval/loss': ", (row < 3 ? 2 : 1) + 0.01 * row, R"(}","{'net': ')",
                    row < 3 ? "old" : "new", "', 'seed': ", row % 3,
                    R"(, 'fast': False, 'from': None, 'sizes': [4, 8]}",job-)", row, "\n");
  }
  for (const char* seed : {" --seed seed", ""}) {
    const json verdict = Verdict(table, absl::StrCat("--metric eval/loss --by net", seed));
    EXPECT_EQ(verdict["outcome"], "OUTCOME_BETTER");
    EXPECT_NEAR(verdict["delta"], -0.97, 1e-9);
  }
  EXPECT_THAT(Refusal(table, "--metric eval/lost --by net"), HasSubstr("unknown column"));
}

TEST_F(ImportedVerdicts, PapersTablesAreJudgedAsTheirSeedsWouldBe) {
  const std::string flags = "--metric accuracy --by model";
  const json seeds =
      Verdict("model,seed,accuracy\nold,0,70\nold,1,71\nold,2,72\nnew,0,76\nnew,1,78\nnew,2,80\n",
              flags + " --seed seed");
  EXPECT_EQ(seeds["outcome"], "OUTCOME_BETTER");
  EXPECT_EQ(Verdict("model,seed 0,seed 1,seed 2\nold,70,71,72\nnew,76,78,80\n", flags), seeds);
  for (const char* table : {"model,accuracy,seeds\nold,71.0 ± 1.0,3\nnew,78.0 ± 2.0,3\n",
                            "model,accuracy_mean,accuracy_std,n\nold,71,1,3\nnew,78,2,3\n"}) {
    const json verdict = Verdict(table, flags);
    EXPECT_EQ(verdict["outcome"], "OUTCOME_BETTER");
    EXPECT_NEAR(verdict["p_value"], seeds["p_value"], 1e-12);
    for (const char* format : {"csv", "json"}) {
      EXPECT_EQ(ReportOfCopy(format)["verdicts"][0], verdict) << format;
    }
  }
  const std::string uncounted = "model,accuracy\nold,71.0 ± 1.0\nnew,78.0 ± 2.0\n";
  EXPECT_THAT(Refusal(uncounted, flags), HasSubstr("--count N"));
  EXPECT_NE(Verdict(uncounted, flags + " --count 3 --spread se")["outcome"], "OUTCOME_BETTER");
}

TEST_F(ImportedVerdicts, AnExportPaysForTheLooksOfItsSweep) {
  cluster_.StartWorker({"--allow-commands"});
  cluster_.folder().Write("score.sh", R"sh(echo "{\"zest\": $(($1 + $2 * 7 % 5))}")sh");
  for (const std::string seeds : {"{min: 3, max: 12}", "3"}) {
    cluster_.Json({"run", cluster_.folder().Write("sweep.yaml", R"(
name: t
metric: zest
goal: maximize
alpha: 0.04
architectures:
  old: {command: [sh, score.sh, "10", "{seed}"], files: [score.sh]}
  new: {command: [sh, score.sh, "14", "{seed}"], files: [score.sh]}
compare: [{candidate: {architecture: old}, against: {architecture: new}}]
seeds: )" + seeds)});
    const json original = cluster_.Json({"report", "t"});
    EXPECT_EQ(original["sweep"]["look_count"] > 1, seeds != "3");
    for (const char* format : {"csv", "json"}) {
      const json copy = ReportOfCopy(format);
      EXPECT_EQ(copy["sweep"]["look_count"], original["sweep"]["look_count"]) << format;
      EXPECT_EQ(json::diff(original["verdicts"], copy["verdicts"]), json::array()) << format;
    }
  }
}

TEST_F(ImportedVerdicts, AReplacedResultIsDisclosedByItsExportsToo) {
  cluster_.StartWorker({"--allow-commands"});
  cluster_.folder().Write("loss.sh", R"sh(echo "{\"loss\": $1.$2}")sh");
  cluster_.Json({"run", cluster_.folder().Write("sweep.yaml", R"(
name: t
metric: loss
architectures:
  old: {command: [sh, loss.sh, "3", "{seed}"], files: [loss.sh]}
  new: {command: [sh, loss.sh, "2", "{seed}"], files: [loss.sh]})")});
  EXPECT_THAT(Codes(ReportOfCopy("csv")), Not(Contains("replaced-results")));
  cluster_.Json({"rerun", "t", "--where", "architecture=new", "--replace"});
  cluster_.Json({"watch", "t"});
  const json original = cluster_.Json({"report", "t"});
  for (const char* format : {"csv", "json"}) {
    const json copy = ReportOfCopy(format);
    EXPECT_THAT(Codes(copy), Contains("replaced-results")) << format;
    EXPECT_EQ(copy["verdicts"], original["verdicts"]) << format;
  }
}

}  // namespace
}  // namespace fairsweep
