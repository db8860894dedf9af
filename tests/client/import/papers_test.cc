#include "tests/client/import/import_fixture.h"

namespace fairsweep::importer {
namespace {

class PaperTest : public ImportTest {
 protected:
  PaperTest() { options_ = {.metric = "acc", .by = {"model"}}; }

  // The first cell's, as "80.2 0.7 5".
  std::string Summary(std::string_view table, const std::string& metric = "acc") {
    const v1::SeedSummary summary = Read(table).request.cells(0).summaries().at(metric);
    return absl::StrCat(summary.mean(), " ", summary.sd(), " ", summary.n());
  }
};

TEST_F(PaperTest, ColumnsOfSeedsAreFoundUnderTheirUsualNames) {
  for (const std::string header : {"seed_1,seed_2", "Seed 1,Seed 2", "run1,run2", "Run #1,Run #2",
                                   "acc_seed1,acc_seed2", "Acc (seed=1),Acc (seed=2)"}) {
    EXPECT_THAT(Runs(Read("model," + header + ",mean,std\na,1,3,2,1.4\nb,2,,2,\n")),
                ElementsAre("a #1 1", "a #2 3", "b #1 2", "b #2 RUN_STATE_FAILED"))
        << header;
  }
}

TEST_F(PaperTest, OtherColumnsAreSeedsOnlyIfTheyAreListed) {
  const std::string table = "model,1000,2000\na,1,3\n";
  EXPECT_THAT(Refusal(table), HasSubstr("unknown column 'acc'"));
  EXPECT_THAT(Refusal("model,loss_seed1,loss_seed2\na,1,3\n"), HasSubstr("unknown column 'acc'"));
  options_.seed = "1000,2000";
  EXPECT_THAT(Runs(Read(table)), ElementsAre("a #0 1", "a #1 3"));
}

TEST_F(PaperTest, EachMetricOfAWideTableKeepsToItsSeeds) {
  Claim("compare: [{candidate: {model: a}, against: {model: b}, metric: loss}]");
  const Draft draft =
      Read("model,seed0_acc,seed1_loss,seed1_acc,seed0_loss\na,1,2,3,4\nb,5,6,7,8\n");
  EXPECT_THAT(Runs(draft), ElementsAre("a #0 1", "a #1 3", "b #0 5", "b #1 7"));
  EXPECT_EQ(draft.request.runs(0).metrics().at("loss"), 4);
}

TEST_F(PaperTest, AMeanAndItsSpreadAreReadAsPapersPrintThem) {
  for (const std::string field :
       {"80.2 ± 0.7", "80.2±0.7", "80.2 +/- 0.7", "80.2+-0.7", "80.2 (0.7)", "80.2 (±0.7)",
        "80,2 ± 0,7", "**80.2 ± 0.7**", R"($\mathbf{80.2}_{\pm 0.7}$)"}) {
    EXPECT_EQ(Summary("model;Acc (%) ↑;seeds\na;" + field + ";5\n"), "80.2 0.7 5") << field;
  }
  EXPECT_EQ(Summary("model,acc\na,80.2 ± 0.7% (n = 4)\n"), "0.802 0.007 4");
  EXPECT_EQ(Summary("model,acc,n\na,1.234 ± 0.005,3\n"), "1.234 0.005 3");
  for (const std::string header :
       {"acc_mean,acc_std,n_seeds", "mean,sd,n", "acc,±,runs", "mean_acc,std_acc,count",
        "Acc (mean),Acc (std. dev.),# seeds"}) {
    EXPECT_EQ(Summary("model," + header + "\na,80.2,0.7,5\n"), "80.2 0.7 5") << header;
  }
}

TEST_F(PaperTest, PandasAggregatesAreReadUnderTheirRowsOfNames) {
  for (const std::string header :
       {",acc,acc,acc\n,mean,std,count\nmodel,,,", "model,acc,acc,acc\n,mean,std,count",
        "model,acc,,n\n,mean,std,"}) {
    EXPECT_EQ(Summary(header + "\na,80.2,0.7,5\n"), "80.2 0.7 5") << header;
  }
}

TEST_F(PaperTest, AStandardErrorOrAnIntervalIsNotTakenForADeviation) {
  EXPECT_EQ(Summary("model,acc,acc_sem,n\na,80,0.5,4\n"), "80 1 4");
  EXPECT_EQ(Summary("model,acc,Std. Error,n\na,80,0.5,4\n"), "80 1 4");
  EXPECT_EQ(Summary("model,acc (mean ± s.e.),n\na,80 ± 0.5,4\n"), "80 1 4");
  const std::string plain = "model,acc,n\na,80 ± 0.98,4\n";
  EXPECT_THAT(Read(plain).notes, ElementsAre(HasSubstr("--spread se")));
  options_.spread = Spread::kInterval95;
  EXPECT_EQ(Summary(plain), "80 1.00002 4");
  EXPECT_THAT(Read(plain).notes, IsEmpty());
}

TEST_F(PaperTest, AMeanIsKnownNoBetterThanItIsPrinted) {
  EXPECT_EQ(Summary("model,acc,n\na,80.2 ± 0.0,4\n"), "80.2 0.1 4");
  EXPECT_EQ(Summary("model,acc,n\na,80.2 ± 0.1,16\n"), "80.2 0.2 16");
  EXPECT_EQ(Summary("model,acc,n\na,80.2 ± 0.0,4\nb,80.1 ± 0.125,4\n"), "80.2 0.001 4");
  EXPECT_EQ(Summary("model,acc,sd,n\na,1.2e-3,3e-4,4\n"), "0.0012 0.0003 4");
}

TEST_F(PaperTest, TheDevSplitIsNoDeviation) {
  EXPECT_EQ(Summary("model,dev_acc,dev_acc_std,acc,acc_std,n\na,70.1,0.4,80.2,0.7,5\n"),
            "80.2 0.7 5");
  EXPECT_THAT(Refusal("model,dev_mean,dev_std,test_mean,test_std,n\na,70.1,0.4,80.2,0.7,5\n"),
              HasSubstr("unknown column 'acc'"));
}

TEST_F(PaperTest, TheCountIsGivenOrAskedFor) {
  EXPECT_THAT(Refusal("model,acc\na,80 ± 1\n"), HasSubstr("pass --count N or --count COL"));
  EXPECT_THAT(Refusal("model,acc,n\na,80 ± 1,10000\n"), HasSubstr("may count examples"));
  EXPECT_THAT(Refusal("model,acc,n\na,80 ± 1,2.5\n"), HasSubstr("'2.5' is not a count of seeds"));
  options_.count = "3";
  EXPECT_EQ(Summary("model,acc,n\na,80 ± 1,10000\n"), "80 1 3");
  EXPECT_THAT(Refusal("model,acc\na,80\n"), HasSubstr("has no spread beside it"));
  options_.count = "k";
  EXPECT_EQ(Summary("model,acc,k\na,80.0 ± 1.0,7\n"), "80 1 7");
}

TEST_F(PaperTest, RowsWithNoSpreadAreRuns) {
  const Draft draft = Read("model,acc,n\na,80 ± 1,3\nb,79,3\nc,-,3\nd,nan ± nan,3\ne,70 ± 0,1\n");
  EXPECT_THAT(Runs(draft), ElementsAre("b #0 79", "c #0 RUN_STATE_FAILED",
                                       "d #0 RUN_STATE_DIVERGED", "e #0 70"));
}

TEST_F(PaperTest, RefusesMeansThatMakeNoCell) {
  EXPECT_THAT(Refusal("model,task,acc,n\na,x,80 ± 1,3\na,y,70 ± 1,3\n"),
              HasSubstr("several means (lines 2, 3). The rows differ in 'task'"));
  EXPECT_THAT(Refusal("model,acc,std,n\na,80,1%,3\n"), HasSubstr("a percent sign, or neither"));
  EXPECT_THAT(Refusal("model,acc,std,n\na,80,-1,3\n"), HasSubstr("'-1' is not a spread"));
}

TEST_F(PaperTest, ARunsSpreadOverItsEpisodesIsNoSpreadOverSeeds) {
  options_.metric = "reward_mean";
  EXPECT_THAT(Runs(Read("model,seed,reward_mean,reward_std,n\na,0,9,1,50\nb,0,8,1,50\n")),
              ElementsAre("a #0 9", "b #0 8"));
  EXPECT_THAT(Runs(Read("model,reward_mean,reward_std,n\na,9,1,50\na,8,2,50\n")),
              ElementsAre("a #0 9", "a #1 8"));
}

TEST_F(PaperTest, AClaimsOwnMetricHasItsOwnSpread) {
  Claim("compare: [{candidate: {model: a}, against: {model: b}, metric: loss}]");
  EXPECT_EQ(Summary("model,acc,loss,n\na,80 ± 1,2 ± 0.1,3\nb,70 ± 1,3 ± 0.1,3\n", "loss"),
            "2 0.1 3");
  EXPECT_THAT(Refusal("model,acc,loss,n\na,80 ± 1,2,3\nb,70 ± 1,3,3\n"),
              HasSubstr("column 'loss' has no spread"));
}

}  // namespace
}  // namespace fairsweep::importer
