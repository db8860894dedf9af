#include "tests/client/import/import_fixture.h"

namespace fairsweep::importer {
namespace {

TEST_F(ImportTest, SettingsAndTasksAreKnownByNameOrByTheirValues) {
  options_.seed = "";
  for (const auto& [column, table] : std::vector<std::pair<std::string, std::string>>{
           {"task", "model,task,loss\na,x,1\na,y,2\nb,z,1\nb,w,2\n"},
           {"head", "model,head,loss\na,x,1\na,y,2\nb,x,1\nb,y,2\n"},
           {"alpha", "model,alpha,loss\na,,1\na,,2\nb,0.1,1\nb,0.2,2\nc,,1\nc,,2\n"},
           {"extra", "model,extra,loss\na,,1\na,on,2\nb,,1\nb,on,2\n"},
           {"params_x", "model,params_x,loss\na,0.31,1\na,0.77,2\n"},
           {"precision", "model,precision,loss\na,16,1\na,32,2\n"},
           {"lr", "model,seed,lr,loss\na,7,0.1,1\na,8,0.2,2\n"},
           {"agent", "model,agent,loss\na,x,1\na,y,2\nb,x,1\nb,y,2\n"}}) {
    options_.pool = {};
    EXPECT_THAT(Refusal(table), HasSubstr("column '" + column + "': it varies within a cell"));
    options_.pool = {column};
    EXPECT_TRUE(Read(table).request.spec().seeds().from_rows()) << table;
  }
}

TEST_F(ImportTest, OneSeedInSeveralRowsIsNotSeveralSeeds) {
  options_.seed = "";
  const std::string table = "model,seed,runtime,loss\na,0,61,1\na,0,64,2\n";
  EXPECT_THAT(Refusal(table), HasSubstr("share a seed (lines 2, 3)"));
  options_.pool = {"seed"};
  EXPECT_EQ(Read(table).request.runs_size(), 2);
}

TEST_F(ImportTest, AColumnOfSeedsDoesNotTurnASearchIntoRepeats) {
  const std::string table = "name,model,seed,lr,loss\nx,a,7,0.1,1\ny,a,8,0.2,2\n";
  EXPECT_THAT(Refusal(table), HasSubstr("column 'lr': it varies within a cell"));
  options_.seed = "name";
  EXPECT_THAT(Read(table).notes, Contains(HasSubstr("'lr' varies within a cell")));
}

TEST_F(ImportTest, SummariesOfSeedsAreLeftOutUnderAnyName) {
  for (const std::string seed : {"seed", ""}) {
    options_.seed = seed;
    for (const std::string label : {"mean", "AVG", "Std. Dev.", "mean ± std", "avg (2 seeds)",
                                    "95% CI", "Mittelwert", "μ", ""}) {
      EXPECT_THAT(Runs(Read("model,seed,loss\na,0,1\na,1,3\na," + label + ",2\n")),
                  ElementsAre("a #0 1", "a #1 3"))
          << label << " with --seed " << seed;
    }
  }
  options_ = {.metric = "loss", .by = {"model"}, .seed = "run"};
  EXPECT_THAT(Runs(Read("model,run,loss\nmean,mean-pool-1,1\nmean,max-pool-2,3\nmean,Median,2\n")),
              ElementsAre("mean #0 1", "mean #1 3"));
}

TEST_F(ImportTest, ACurveEndsAtItsHighestStepInAnyOrder) {
  const Draft draft = Read(
      "model,seed,step,loss\na,0,300,2\na,0,100,5\na,0,200,1\na,0,350,\n"
      "a,1,200,4\na,1,100,6\na,2,100,3\na,2,200,2\na,2,300,nan\n");
  EXPECT_THAT(Runs(draft), ElementsAre("a #0 2", "a #1 4", "a #2 RUN_STATE_DIVERGED"));
  EXPECT_EQ(draft.request.runs(0).last_step(), 300);
  EXPECT_EQ(draft.request.runs(0).best_value(), 1);
  EXPECT_EQ(draft.request.runs(0).best_step(), 200);
  EXPECT_EQ(draft.request.runs(1).last_step(), 200);
}

constexpr std::string_view kTwoCurves =
    "model,seed,epoch,loss\na,0,1,3\na,0,2,1\na,0,3,2\na,1,1,3\na,1,2,1.5\na,1,3,";

TEST_F(ImportTest, NoEarlierPointStandsInForAGapThatOtherCurvesLack) {
  EXPECT_THAT(Runs(Read(kTwoCurves)), ElementsAre("a #0 2", "a #1 RUN_STATE_FAILED"));
}

TEST_F(ImportTest, ACurveIsJudgedAtItsBestIfTheClaimsSaySo) {
  Claim("result: best");
  const Draft draft = Read(absl::StrCat(kTwoCurves, "4"));
  EXPECT_THAT(Runs(draft), ElementsAre("a #0 1", "a #1 1.5"));
  EXPECT_EQ(draft.request.runs(0).last_step(), 3);
  EXPECT_EQ(draft.request.spec().judging().result(), v1::RESULT_POINT_BEST);
  options_.maximize = true;
  EXPECT_THAT(Runs(Read(absl::StrCat(kTwoCurves, "4"))), ElementsAre("a #0 3", "a #1 4"));
}

TEST_F(ImportTest, RunsThatOnlyLookLikeACurveAreNotJoinedUnasked) {
  const std::string rerun = "model,seed,epoch,loss\na,0,41,1\na,0,37,2\na,1,52,3\n";
  for (const std::string& table :
       std::vector<std::string>{rerun, "model,seed,step,lr,loss\na,0,1,1,3\na,0,2,2,2\na,0,3,3,1\n",
                                "model,seed,step,run_id,loss\na,0,1,x1,3\na,0,2,x2,2\na,0,3,x3,1\n",
                                "model,seed,epochs,loss\na,0,10,3\na,0,20,2\na,0,30,1\n"}) {
    EXPECT_THAT(Refusal(table), HasSubstr("is repeated"));
  }
  options_.duplicates = Duplicates::kLast;
  EXPECT_THAT(Runs(Read(rerun)), ElementsAre("a #0 2", "a #1 3"));
  EXPECT_THAT(Runs(Read("model,seed,step,lr,loss\na,0,3,1,1\na,0,2,2,2\na,0,1,3,3\n")),
              ElementsAre("a #0 1"));
}

TEST_F(ImportTest, TheStepIsThatOfTheTrainerOrOfTheMetric) {
  const auto step = [&](std::string_view table) { return Read(table).request.runs(0).last_step(); };
  EXPECT_EQ(step("model,seed,_step,trainer/global_step,loss\na,0,7,\"5,000\",1\n"), 5000);
  EXPECT_EQ(step("model,seed,warmup_steps,loss_step,loss\na,0,7,8,1\n"), 0);
  EXPECT_EQ(step(R"({"runs": [{"data": {"metrics": [{"key": "loss", "value": 1, "step": 90}],
      "params": [{"key": "model", "value": "a"}, {"key": "seed", "value": "0"}]}}]})"),
            90);
}

TEST_F(ImportTest, EachTrackersWordsForStatesAreKnown) {
  const auto state = [&](const std::string& word) {
    return Read("model,seed,status,loss\na,0," + word + ",1\na,1,finished,1\n")
        .request.runs(0)
        .state();
  };
  for (const char* word : {"crashed", "FAILED", "FAIL", "ERROR", "exploded", ""}) {
    EXPECT_EQ(state(word), v1::RUN_STATE_FAILED) << word;
  }
  for (const char* word : {"killed", "KILLED", "TrialState.PRUNED", "preempted", "terminated"}) {
    EXPECT_EQ(state(word), v1::RUN_STATE_CANCELLED) << word;
  }
  for (const char* word : {"PENDING", "WAITING", "SCHEDULED"}) {
    EXPECT_EQ(state(word), v1::RUN_STATE_QUEUED) << word;
  }
  EXPECT_EQ(state("PAUSED"), v1::RUN_STATE_RUNNING);
  EXPECT_THAT(Refusal("model,seed,status,loss\na,0,over,1\na,1,ERROR,9\n"),
              Not(HasSubstr("--state none")));
  EXPECT_THAT(Runs(Read("model,seed,lifecycle_stage,loss\na,0,deleted,9\na,0,active,1\n")),
              ElementsAre("a #0 1"));
}

}  // namespace
}  // namespace fairsweep::importer
