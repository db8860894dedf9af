#include "client/input/document.h"
#include "common/planning/tuning.h"
#include "tests/client/import/import_fixture.h"
#include "tests/support/scripts.h"

namespace fairsweep::importer {
namespace {

TEST_F(ImportTest, ACleanTableNeedsNoNote) {
  const Draft draft = Read("model,seed,loss\nb,7,2.5\na,1,3\nb,2,2.25\n");
  EXPECT_THAT(Runs(draft), ElementsAre("b #2 2.25", "b #7 2.5", "a #1 3"));
  EXPECT_THAT(draft.notes, IsEmpty());
  EXPECT_EQ(draft.request.spec().name(), "runs");
  EXPECT_EQ(draft.request.spec().judging().metric(), "loss");
  EXPECT_EQ(draft.request.spec().judging().goal(), v1::GOAL_MINIMIZE);
}

TEST_F(ImportTest, RowsWithoutAResultAreCountedAndNeverAveraged) {
  const Draft draft = Read(
      "model,seed,STATE,loss\n"
      "a,0,crashed,9\na,0,Finished,1\na,1,crashed,9\na,2,finished,\na,3,finished,#DIV/0!\n"
      "a,4,finished,NaN\na,5,finished,-inf\n,6,finished,1\na,,finished,1\n");
  EXPECT_THAT(Runs(draft), ElementsAre("a #0 1", "a #1 RUN_STATE_FAILED", "a #2 RUN_STATE_FAILED",
                                       "a #3 RUN_STATE_FAILED", "a #4 RUN_STATE_DIVERGED",
                                       "a #5 RUN_STATE_DIVERGED"));
  EXPECT_EQ(draft.request.runs(1).error(), "'STATE' is 'crashed' on line 4");
  EXPECT_THAT(
      draft.notes,
      testing::IsSupersetOf({
          "2 rows where 'STATE' is 'crashed' (lines 2, 4): not averaged",
          "1 row where 'loss' is empty (line 5): not averaged",
          "1 row where 'loss' is 'NaN' (line 7): diverged, and not averaged",
          "1 row with no 'model' (line 9): left out",
          "1 row with no 'seed' (line 10): left out",
          "1 row without a result, for a seed that has one in another row (line 2): left out",
      }));
}

TEST_F(ImportTest, ReadsOptunasTrials) {
  options_ = {.metric = "value", .by = {"model", "lr"}, .minimize = true};
  const Draft draft = Read(
      ",number,value,params_lr,params_model,state\n"
      "0,0,2.5,0.01,a,COMPLETE\n1,1,9,0.001,a,PRUNED\n2,2,,0.01,a,FAIL\n"
      "3,3,2,0.001,a,TrialState.COMPLETE\n");
  EXPECT_THAT(Runs(draft), ElementsAre("a 1e-3 #0 RUN_STATE_CANCELLED", "a 1e-3 #1 2",
                                       "a 0.01 #0 2.5", "a 0.01 #1 RUN_STATE_FAILED"));
  EXPECT_THAT(draft.notes, Contains("with no --seed, each row counts as a seed of its own"));
}

TEST_F(ImportTest, TheStateColumnCanBeChosenOrTurnedOff) {
  const std::string two = "model,seed,loss,State,status\na,0,1,finished,bad\na,1,2,failed,ok\n";
  EXPECT_THAT(Refusal(two), HasSubstr("disagree on which rows finished; choose with --state"));
  options_.state = "status";
  EXPECT_THAT(Runs(Read(two)), ElementsAre("a #0 RUN_STATE_FAILED", "a #1 2"));
  options_.state = "";
  const std::string places = "model,seed,loss,State\na,0,1,Ohio\n";
  EXPECT_THAT(Refusal(places), AllOf(HasSubstr("'Ohio' in 1 row"), HasSubstr("--state none")));
  options_.state = "none";
  EXPECT_THAT(Runs(Read(places)), ElementsAre("a #0 1"));
}

TEST_F(ImportTest, ARepeatedSeedFollowsThePolicy) {
  const std::string table =
      "id,model,seed,loss,dropout,gpu\nx,a,0,1,0.1,1\ny,a,0.0,2,0.2,1\nz,a,1,3,0.1,2\n";
  EXPECT_THAT(Refusal(table),
              AllOf(HasSubstr("runs.csv:3: seed '0.0' of 'a' is repeated (lines 2, 3)"),
                    HasSubstr("differ in 'dropout', 'id'.")));
  options_.duplicates = Duplicates::kLast;
  EXPECT_THAT(Runs(Read(table)), ElementsAre("a #0 2", "a #1 3"));
  EXPECT_THAT(Read(table).notes, Contains(HasSubstr("a later row repeats (line 2)")));
  options_.duplicates = Duplicates::kMean;
  EXPECT_THAT(Runs(Read(table)), ElementsAre("a #0 1.5", "a #1 3"));
  EXPECT_THAT(Runs(Read("model,seed,loss\na,0,1\na,0,nan\n")),
              ElementsAre("a #0 RUN_STATE_DIVERGED"));
}

TEST_F(ImportTest, EverySpellingIsOneValueAndNumbersAscend) {
  const Draft draft = Read(
      "model;seed;loss\n10;0;1\n1,0;0;2\n1.0;1;3\n1;2;4\nCafé;0;5\nＣAFE\u0301;1;6\n"
      "1M;0;7\n500K;0;8\n'=x;0;9\n9007199254740993;0;1\n9007199254740992;0;1\n");
  EXPECT_THAT(Runs(draft), ElementsAre("1 #0 2", "1 #1 3", "1 #2 4", "10 #0 1", "500K #0 8",
                                       "1M #0 7", "9007199254740993 #0 1", "9007199254740992 #0 1",
                                       "Café #0 5", "Café #1 6", "=x #0 9"));
  EXPECT_THAT(draft.notes, ElementsAre(HasSubstr("'1,0' and '1.0' are one value"),
                                       HasSubstr("mostly numbers, but 'Café' on line 6 is none")));
}

TEST_F(ImportTest, VersionsAreNotMergedAsNumbers) {
  EXPECT_THAT(
      Refusal("model,seed,loss\n3.1,0,1\n3.10,1,2\n"),
      HasSubstr(":3: column 'model': '3.10' and '3.1' could be one number or two versions"));
  EXPECT_THAT(Runs(Read("model,seed,loss\n0.1,0,1\n0.10,1,2\n")),
              ElementsAre("0.1 #0 1", "0.1 #1 2"));
}

TEST_F(ImportTest, KnownSettingsGetTheirNamesAndCanonicalText) {
  options_.by = {"model", "params.LR", "Budget", "precision", "Depth"};
  const Draft draft = Read(
      "model,params.LR,Budget,precision,depth,seed,loss\n"
      "a,0.0003,\"16,000,000\",FP32,2,0,1\na,3E-04,16m,fp32,2.0,1,2\na,,16M,int8,2,0,3\n");
  EXPECT_THAT(AxisNames(draft.request.spec()),
              ElementsAre("architecture", "lr", "budget", "precision", "Depth"));
  EXPECT_THAT(Runs(draft), ElementsAre("a - 16M int8 2 #0 3", "a 3e-4 16M fp32 2 #0 1",
                                       "a 3e-4 16M fp32 2 #1 2"));
  EXPECT_THAT(draft.notes, Contains(HasSubstr("1 row with no 'params.LR' (line 4)")));
}

TEST_F(ImportTest, TheLearningRateIsFoundUnderItsUsualNames) {
  for (const std::string name : {"optimizer.lr", "config.optimizer.lr", "LearningRate", "base_lr",
                                 "train/optim/learning-rate", "maxLR", "params.initial_lr"}) {
    options_.by = {"model", name};
    Claim(absl::StrCat("compare: [{candidate: {", name, ": 0.001}, against: {lr: 0.01}}]"));
    const Draft draft = Read("model," + name + ",seed,loss\na,0.001,0,1\na,1E-2,0,2\n");
    EXPECT_THAT(AxisNames(draft.request.spec()), ElementsAre("architecture", "lr")) << name;
    EXPECT_THAT(Runs(draft), ElementsAre("a 1e-3 #0 1", "a 0.01 #0 2"));
    EXPECT_THAT(draft.notes, ElementsAre(HasSubstr(name + "' is taken for the learning rate")));
  }
}

TEST_F(ImportTest, OtherAxesAreTunedIfTheyAreRatesOrTheUserSaysSo) {
  const auto with_axes = [&](const std::string& first, const std::string& second) {
    options_.by = {"model", first, second};
    return Read(absl::StrCat("model,", first, ",", second, ",seed,loss\na,1,1,0,1\nb,1,1,0,1\n"));
  };
  const auto tuned = [&](const std::string& first, const std::string& second) {
    return TuningAxes(with_axes(first, second).request.spec());
  };
  EXPECT_THAT(tuned("base_lr", "max_lr"), ElementsAre("base_lr", "max_lr"));
  EXPECT_THAT(tuned("lr", "user_attrs_peak_lr"), ElementsAre("lr", "user_attrs_peak_lr"));
  EXPECT_THAT(tuned("stage2_lr", "base_lr"), ElementsAre("stage2_lr", "lr"));
  EXPECT_THAT(tuned("encoder_lr", "lr_patience"), IsEmpty());
  EXPECT_THAT(with_axes("encoder_lr", "lr_patience").notes, ElementsAre(HasSubstr("--best-of")));
  EXPECT_THAT(with_axes("learning-rate", "dropout_rate").notes, IsEmpty());

  options_.best_of = {"Encoder LR"};
  EXPECT_THAT(with_axes("encoder_lr", "beta").notes, IsEmpty());
  Claim("best_of: [beta]");
  EXPECT_THAT(tuned("encoder_lr", "params.beta"), ElementsAre("encoder_lr", "params.beta"));
  options_.by = {"model"};
  EXPECT_THAT(Refusal("model,seed,loss\na,0,1\n"), HasSubstr("'Encoder LR', but that is no axis"));
}

TEST_F(ImportTest, StagesOfOneRunAreNotTakenForSeeds) {
  options_.seed = "";
  EXPECT_THAT(Refusal("model,epoch,loss\na,0,3\na,1,2\na,2,1\nb,0,1\n"),
              AllOf(HasSubstr("runs.csv:3: column 'epoch': it counts up within a cell (lines 2, 3"),
                    HasSubstr("--duplicates last")));
  for (const char* table :
       {"model,trainer/global_step,loss\na,300,1\na,200,2\na,100,3\n",
        "model,seed,_step,loss\na,0,1,3\na,0,2,2\na,0,3,1\na,1,1,3\na,1,2,2\na,1,3,1\n",
        "model,Epoch,loss\na,9,2\na,10,1\nb,9,3\nb,10,2\n",
        "model,iter,loss\na,1,5\na,2,4\na,4,3\na,8,2\na,16,1\n"}) {
    EXPECT_THAT(Refusal(table), HasSubstr("stages of a run"));
  }
  options_.seed = "epoch";
  EXPECT_EQ(Read("model,epoch,loss\na,0,3\na,1,2\na,2,1\n").request.runs_size(), 3);
}

TEST_F(ImportTest, OneSeedUnderSeveralSettingsIsNotTakenForSeeds) {
  options_.seed = "";
  EXPECT_THAT(Refusal("model,optimizer.lr,seed,loss\na,1,0,1\na,2,0,2\n"),
              AllOf(HasSubstr(":3: column 'optimizer.lr': it varies within a cell (lines 2, 3)"),
                    HasSubstr("Add it to --by, and pass --seed 'seed'.")));
  EXPECT_THAT(Refusal("model,dropout,seed,loss\na,0.1,0,1\na,0.2,0,2\na,0.1,1,3\na,0.2,1,4\n"),
              HasSubstr("column 'dropout'"));
}

TEST_F(ImportTest, RowsThatMayBeRepeatsAreSeedsAndTheSpecSaysSo) {
  EXPECT_FALSE(Read("model,seed,loss\na,0,1\na,1,2\n").request.spec().seeds().from_rows());
  options_.seed = "";
  for (const char* table :
       {"model,epoch,loss\na,101,1\na,114,2\na,120,3\nb,11,1\nb,12,2\nb,10,3\n",
        "model,epoch,loss\na,10,1\na,10,2\na,10,3\n",
        "model,seed,epoch,loss\na,7,1,1\na,8,2,2\na,9,3,3\n",
        "model,data_seed,init_seed,loss\na,0,1,1\na,0,2,2\n",
        "model,seed,fold,loss\na,0,1,1\na,0,2,2\n",
        "model,n_seeds,runtime,loss\na,2,61,1\na,2,64,2\n",
        "model,run,host,val_acc,loss\na,0,x,1,1\na,1,y,0.5,2\nb,0,x,1,1\nb,1,y,0.5,2\n",
        "model,name,other,loss\na,red-fox,0.31,1\na,old-owl,0.37,2\n",
        "model,lr,loss\na,0.001,1\na,1e-3,2\n",
        "model,seed,lr,state,loss\na,0,2,crashed,\na,0,1,done,2\na,1,1,done,2\n"}) {
    EXPECT_TRUE(Read(table).request.spec().seeds().from_rows()) << table;
  }
}

TEST_F(ImportTest, ACsvExportsAxesGetTheirNamesBack) {
  options_ = {};
  const Draft draft = Read(
      "sweep,run,architecture,axis_parameters,axis_value,axis_x,"
      "family,parameters,seed,state,attempt_count,metric,value\n"
      "s,1,a,60K,7,y,f,60128,0,succeeded,1,loss,2\n");
  EXPECT_THAT(AxisNames(draft.request.spec()),
              ElementsAre("architecture", "parameters", "value", "axis_x"));
  EXPECT_THAT(Runs(draft), ElementsAre("a 60K 7 y #0 2"));
}

TEST_F(ImportTest, ACsvExportKeepsItsSizesMetricsAndGoal) {
  options_ = {};
  const std::string table =
      "sweep,run,architecture,lr,family,parameters,seed,state,attempt_count,metric,value,"
      "tokens_per_second,worker,error,accuracy,last_lr,train_seconds\n"
      "s,1,a,0.1,f,60128,0,succeeded,1,accuracy,0.5,900,7,,0.5,0.01,12\n";
  const Draft draft = Read(table);
  EXPECT_EQ(draft.request.cells(0).parameters(), 60128);
  EXPECT_THAT(
      draft.request.runs(0).metrics(),
      testing::UnorderedElementsAre(testing::Pair("tokens_per_second", 900),
                                    testing::Pair("lr", 0.01), testing::Pair("train_seconds", 12)));
  EXPECT_EQ(draft.request.spec().judging().goal(), v1::GOAL_MAXIMIZE);
  Claim("alpha: 0.01");
  EXPECT_EQ(Read(table).request.spec().judging().goal(), v1::GOAL_MAXIMIZE);
  Claim("goal: minimize");
  EXPECT_EQ(Read(table).request.spec().judging().goal(), v1::GOAL_MINIMIZE);
}

TEST_F(ImportTest, ACsvExportIsKnownWithItsColumnsMovedAndRecased) {
  options_ = {};
  const Draft draft = Read(
      "Train_Seconds,LR,Value,Seed,Dropout,Run,Family,Architecture,Metric,Attempt_Count,"
      "Parameters\n"
      "11,0.5,1,0,0,r,f,a,loss,1,70\n12,0.5,2,1,0,r,f,a,loss,1,70\n"
      "13,0.5,3,0,0.1,r,f,a,loss,1,70\n14,0.5,4,1,0.1,r,f,a,loss,1,70\n");
  EXPECT_THAT(AxisNames(draft.request.spec()), ElementsAre("architecture", "dropout"));
  EXPECT_THAT(Runs(draft), ElementsAre("a 0 #0 1", "a 0 #1 2", "a 0.1 #0 3", "a 0.1 #1 4"));
  EXPECT_EQ(draft.request.cells(1).parameters(), 70);
  EXPECT_EQ(draft.request.runs(3).metrics().at("train_seconds"), 14);
  EXPECT_THAT(draft.notes, Contains(HasSubstr("taken to be 'Architecture', 'Dropout'")));
}

TEST_F(ImportTest, TellsOfWhatItLeftOutAndAssumed) {
  options_ = {.metric = "val_acc", .by = {"model"}};
  const Draft draft = Read("model,run_seed,val_acc\na,0,50%\na,1,0.6\nTotal,0,1.1\n");
  EXPECT_THAT(Runs(draft), ElementsAre("a #0 0.5", "a #1 0.6"));
  EXPECT_THAT(draft.notes, ElementsAre("1 row of totals (line 4): left out",
                                       HasSubstr("did you mean --seed 'run_seed'?")));
}

TEST_F(ImportTest, TextSeedsAreNumberedAlikeInEveryCell) {
  EXPECT_THAT(Runs(Read("model,seed,loss\na,x,1\na,5,2\nb,X,3\n")),
              ElementsAre("a #0 2", "a #1 1", "b #1 3"));
}

TEST_F(ImportTest, AnArchitectureHasOneFamily) {
  options_.family = "kind";
  const Draft draft = Read("model,kind,seed,loss\na,,0,1\na,mlp,1,1\nb,cnn,0,2\n");
  EXPECT_EQ(draft.request.cells(0).family(), "mlp");
  EXPECT_EQ(draft.request.cells(1).family(), "cnn");
  EXPECT_THAT(Refusal("model,kind,seed,loss\na,mlp,0,1\na,cnn,1,1\n"),
              HasSubstr(":3: column 'kind': 'a' is of family 'cnn' here, but of 'mlp' above"));
  EXPECT_THAT(Refusal("model,kind,seed,loss\na,mlp,0,1\nb,,1,1\n"), HasSubstr("no family for 'b'"));
}

TEST_F(ImportTest, RefusesWithFileLineAndCause) {
  EXPECT_THAT(Refusal("model,seed,loss\na,0,about 3\n"),
              HasSubstr("runs.csv:2: column 'loss': 'about 3' is not a number"));
  EXPECT_THAT(Refusal("model,seed,loss\na,0,59%\na,1,60\n"),
              HasSubstr(":3: column 'loss': '60' has no percent sign, but '59%' on line 2 has"));
  EXPECT_THAT(Refusal("model,seed,my_seed,loss\na,,1,2\n"),
              HasSubstr(":1: column 'seed' is empty; did you mean --seed 'my_seed'?"));
  EXPECT_THAT(Refusal("model,seed,los\na,0,1\n"), HasSubstr("did you mean 'los'?"));
  EXPECT_THAT(Refusal("model,seed,loss\n\"a\nb\",0,1\n"),
              HasSubstr(":2: column 'model': 'a\\x0ab'"));
  EXPECT_THAT(Refusal("model,seed,loss\na,0,\n"), HasSubstr("no row has a result"));
  const std::string ambiguous = "model;seed;loss\na;0;2,645\n";
  EXPECT_THAT(
      Refusal(ambiguous),
      HasSubstr(":2: column 'loss': '2,645' could be 2645 or 2.645; say which with --decimal"));
  options_.decimal = tables::DecimalMark::kComma;
  EXPECT_THAT(Runs(Read(ambiguous)), ElementsAre("a #0 2.645"));
}

TEST_F(ImportTest, RefusesOptionsThatMakeNoSweep) {
  const std::string table = "model,architecture,lr,params.lr,seed,loss\na,b,1,1,0,1\n";
  const auto with_by = [&](std::vector<std::string> by) {
    options_.by = std::move(by);
    return Refusal(table);
  };
  EXPECT_THAT(with_by({}), HasSubstr("--metric val_loss --by"));
  EXPECT_THAT(with_by({"model", "architecture"}), HasSubstr("must come first"));
  EXPECT_THAT(with_by({"model", "seed"}), HasSubstr("belongs under --seed"));
  EXPECT_THAT(with_by({"model", "lr", "params.lr"}), HasSubstr("a second axis 'lr'"));
  EXPECT_THAT(with_by({"loss"}), HasSubstr("is named twice"));
  options_.name = "12";
  EXPECT_THAT(with_by({"model"}), HasSubstr("--name: a name of digits alone"));
}

TEST_F(ImportTest, RefusesMoreThanTheServerTakesInOneCall) {
  options_.by = {"model", "x", "y"};
  std::string table = "model,x,y,seed,loss\n";
  const std::string pad(190, 'p');
  for (int cell = 0; cell < 60'000; ++cell) {
    absl::StrAppend(&table, pad, ",", pad, ",", pad, cell, ",0,1\n");
  }
  EXPECT_THAT(Refusal(table), HasSubstr("60000 cells come to more than the 32 MiB"));
}

TEST_F(ImportTest, AFileThatIsTooLargeIsRefusedUnread) {
  options_.path = folder_.Write("runs.csv", "");
  std::filesystem::resize_file(options_.path, 513 << 20);
  const int64_t before = BytesReadByThisThread();
  EXPECT_THAT(Load(options_).status().message(), HasSubstr("over the limit of 512 MiB"));
  EXPECT_LT(BytesReadByThisThread() - before, 1 << 20);
}

constexpr std::string_view kTwoModels = "Model,seed,loss\na,0,1\nb,0,2\n";

TEST_F(ImportTest, ClaimsComeFromASweepFileWhoseOtherKeysDoNotMatter) {
  Claim(R"(
data: {train: nowhere.txt}
architectures: 7
goal: maximize
rule: two-sigma
margin: 1%
compare:
  - {candidate: {model: a}, against: {architecture: b}}
)");
  const v1::Judging judging = Read(kTwoModels).request.spec().judging();
  EXPECT_EQ(judging.metric(), "loss");
  EXPECT_EQ(judging.goal(), v1::GOAL_MAXIMIZE);
  EXPECT_EQ(judging.rule(), v1::RULE_TWO_SIGMA);
  EXPECT_EQ(judging.margin().share(), 0.01);
  EXPECT_EQ(judging.compare(0).candidate().fields().at("architecture").string_value(), "a");

  Claim("metric: accuracy\ngoal: maximize\nmargin: 2\n");
  const Draft other = Read(kTwoModels);
  EXPECT_EQ(other.request.spec().judging().goal(), v1::GOAL_MINIMIZE);
  EXPECT_FALSE(other.request.spec().judging().has_margin());
  EXPECT_THAT(other.notes, ElementsAre(HasSubstr("the file's goal is not used")));
}

TEST_F(ImportTest, TheColumnsThatClaimsNameAreLoaded) {
  Claim(R"(compare:
  - {candidate: {model: a}, against: {model: b}, metric: val_acc}
  - {candidate: {model: a}, against: {model: b}, metric: Loss})");
  options_.duplicates = Duplicates::kMean;
  const Draft draft =
      Read("model,seed,loss,Val Acc\na,0,1,50%\na,0,1,100%\na,1,1,\nb,0,2,0.25\nb,1,,oops\n");
  std::vector<double> values;
  for (const v1::Run& run : draft.request.runs()) {
    values.push_back(run.metrics().empty() ? -1 : run.metrics().at("val_acc"));
  }
  EXPECT_THAT(values, ElementsAre(0.75, -1, 0.25, -1));
  EXPECT_THAT(draft.notes, Contains(HasSubstr("1 row with no finite 'Val Acc' (line 4)")));
  EXPECT_EQ(draft.request.spec().judging().compare(1).metric(), "loss");

  EXPECT_THAT(Refusal(kTwoModels), HasSubstr("runs.csv:1: unknown column 'val_acc'"));
  EXPECT_THAT(Refusal("model,seed,loss,val_acc\na,0,1,high\n"), HasSubstr("is not a number"));
  EXPECT_THAT(Refusal("model,seed,loss,val_acc\na,0,1,\nb,0,1,\n"),
              HasSubstr("claims.yaml:2: no run that succeeded has a value of 'val_acc'"));
}

TEST_F(ImportTest, AnErrorInTheClaimsNamesTheirLine) {
  Claim("compare:\n  - candidate: {model: a}\n    against:\n      model: c\n");
  EXPECT_THAT(Refusal(kTwoModels), AllOf(HasSubstr("claims.yaml:4: "), HasSubstr("'c'")));
  EXPECT_TRUE(StartsWithLocation(Try(kTwoModels).status()));
  Claim("rule: welch\nalpha: 2\n");
  EXPECT_THAT(Refusal(kTwoModels), HasSubstr("claims.yaml:2: alpha: out of range"));
  Claim("rule: welch\ncompar: []\n");
  EXPECT_THAT(Refusal(kTwoModels), AllOf(HasSubstr("claims.yaml:2: "), HasSubstr("'compare'?")));
}

TEST_F(ImportTest, AJsonExportIsPassedThroughOrRefusedWhole) {
  const auto exported = [](std::string_view version, std::string_view seed) {
    return absl::StrCat(R"({"format_version":)", version, R"(,"sweep":{"look_count":3},
        "spec":{"name":"old","judging":{"metric":"m","goal":"GOAL_MAXIMIZE"}},
        "cells":[{"axes":{"architecture":"a"}}],
        "runs":[{"state":"RUN_STATE_RUNNING","seed":)",
                        seed, "}]}");
  };
  const Draft draft = Read(exported("1", "4"));
  EXPECT_THAT(Runs(draft), ElementsAre("a #4 RUN_STATE_RUNNING"));
  EXPECT_EQ(draft.request.look_count(), 3);
  EXPECT_EQ(draft.request.spec().judging().look_rule(), v1::LOOK_RULE_EVEN);
  EXPECT_EQ(Read(exported("2", "4")).request.spec().judging().look_rule(), v1::LOOK_RULE_EVEN);
  EXPECT_EQ(draft.request.spec().name(), "old");
  EXPECT_EQ(draft.request.spec().judging().goal(), v1::GOAL_MAXIMIZE);
  EXPECT_THAT(draft.notes, ElementsAre(HasSubstr("1 run had not ended"), HasSubstr("not used")));
  EXPECT_THAT(Refusal(exported("3", "4")), HasSubstr("needs a later release"));
  EXPECT_THAT(Refusal(exported("1", "true")), HasSubstr("this export is damaged"));
  EXPECT_THAT(Refusal(exported("1", "")), HasSubstr(":4: not valid JSON"));
}

}  // namespace
}  // namespace fairsweep::importer
