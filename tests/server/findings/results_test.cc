// The findings that need results.

#include "absl/strings/str_cat.h"
#include "tests/server/findings/study.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kThreeRates = R"("grid": [{"name": "lr", "values": [1e-4, 3e-4, 1e-3]}])";
constexpr const char* kSeedRange = R"("seeds": {"range": {"min": 3, "max": 8}})";

// Two shapes of one family, so that neither is a baseline for a family.
Study Pair(std::string_view more = "") {
  return Study::Of({"old:transformer", "new:transformer"}, more);
}

Study AgainstTwoShapes(std::string_view more = "") {
  return Study::Of({"new:routed", "wide:transformer", "deep:transformer"}, more);
}

Study Imported(Study study) {
  study.report.mutable_sweep()->set_imported(true);
  for (v1::Cell& cell : study.evidence.cells) {
    cell.set_parameters(0);
    cell.clear_family();
  }
  return study;
}

TEST(SingleSeed, NamesTheCellWithOneResult) {
  const v1::Finding finding =
      Only(Imported(Pair()).Diagnose({{"old", Around(3)}, {"new", Around(2, 1)}}), "single-seed");
  EXPECT_THAT(finding.cells(), ElementsAre(1));
  EXPECT_THAT(finding.remedy(), AllOf(HasSubstr("import"), Not(HasSubstr("seeds:"))));
  EXPECT_THAT(Codes(Pair().Diagnose({{"old", Around(3)}, {"new", {2, kFailed, kFailed}}})),
              ElementsAre("single-seed", "incomplete"));
}

TEST(SingleSeed, WaitsForSeedsThatAreOnTheirWay) {
  EXPECT_THAT(Codes(Pair().Diagnose({{"old", Around(3)}, {"new", {2, kQueued, kQueued}}})),
              ElementsAre("incomplete"));
}

TEST(NoSpread, IsRaisedWhenEverySeedGivesOneValue) {
  const v1::Finding finding =
      Only(Pair().Diagnose({{"old", Around(3)}, {"new", {2.1, 2.1, 2.1}}}), "no-spread");
  EXPECT_THAT(finding.message(), HasSubstr("new gave 2.1 with all 3 seeds"));
}

TEST(NoSpread, SparesTheSmallestSpreadAndUnfinishedCells) {
  EXPECT_THAT(Pair().Diagnose({{"old", Around(3)}, {"new", {2.1, 2.1, 2.1000001}}}), IsEmpty());
  EXPECT_THAT(Pair().Diagnose({{"old", Around(3)}, {"new", {2.1, 2.1, kQueued}}}),
              Lacks("no-spread"));
}

TEST(Incomplete, HasAFindingAndARemedyForEachFate) {
  const auto with = [](double last) {
    return Only(Pair().Diagnose({{"old", Around(3)}, {"new", {2, 2.01, last}}}), "incomplete");
  };
  EXPECT_THAT(with(kDiverged).message(), AllOf(HasSubstr("diverged"), HasSubstr("1 of 3 seeds")));
  EXPECT_THAT(with(kFailed).remedy(), HasSubstr("`fairsweep rerun 7 --failed`"));
  EXPECT_EQ(with(kQueued).figures().at("unfinished"), 1);
}

TEST(Incomplete, SparesDivergenceBeyondTheBestRateOnly) {
  std::map<std::string, Values> values{{"old", Around(3.2)},
                                       {"old 3e-4", Around(3)},
                                       {"new", Around(2.2)},
                                       {"new 3e-4", Around(2)},
                                       {"new 1e-3", {kDiverged, 2.9, kDiverged}}};
  EXPECT_THAT(Pair(kThreeRates).Diagnose(values), IsEmpty());
  values["new 1e-3"] = {1.5, 1.6, kDiverged};
  EXPECT_THAT(Only(Pair(kThreeRates).Diagnose(values), "incomplete").cells(), ElementsAre(5));
  values["new 1e-3"] = Around(2.2);
  values["new 1e-4"] = {2.2, 2.3, kDiverged};
  EXPECT_THAT(Only(Pair(kThreeRates).Diagnose(values), "incomplete").cells(), ElementsAre(3));
}

TEST(Incomplete, IsRaisedForRowsMissingFromATableButNotUnderARangeOfSeeds) {
  const std::map<std::string, Values> values{
      {"new", Around(2, 5)}, {"wide", Around(3, 5)}, {"deep", Around(3, 3)}};
  EXPECT_EQ(
      Only(Imported(AgainstTwoShapes()).Diagnose(values), "incomplete").figures().at("missing"), 2);
  EXPECT_THAT(AgainstTwoShapes(kSeedRange).Diagnose(values), IsEmpty());
}

TEST(BaselineShape, IsRaisedWhenOnlyTheWeakShapeIsBeaten) {
  const v1::Finding finding =
      Only(AgainstTwoShapes().DiagnoseMeans({{"new", 2.808}, {"wide", 2.835}, {"deep", 3.477}}),
           "baseline-shape");
  EXPECT_THAT(finding.message(), AllOf(HasSubstr("19.2% better than deep"),
                                       HasSubstr("1.0% better than wide (within seed noise)"),
                                       HasSubstr("span 22.6%")));
  EXPECT_THAT(finding.remedy(), HasSubstr("`exclude: [{architecture: deep}]`"));
  EXPECT_THAT(finding.cells(), ElementsAre(0, 1, 2));
}

TEST(BaselineShape, IsRaisedWhenTheBaselinesSpanMoreThanTheGap) {
  Only(AgainstTwoShapes().DiagnoseMeans({{"new", 2.5}, {"wide", 3}, {"deep", 3.51}}),
       "baseline-shape");
  EXPECT_THAT(AgainstTwoShapes().DiagnoseMeans({{"new", 2.5}, {"wide", 3}, {"deep", 3.49}}),
              IsEmpty());
}

TEST(BaselineShape, SparesASpanThatIsNoiseOrDueToABadRate) {
  EXPECT_THAT(AgainstTwoShapes().DiagnoseMeans({{"new", 2.99}, {"wide", 3}, {"deep", 3.04}}),
              IsEmpty());
  EXPECT_THAT(AgainstTwoShapes(kThreeRates)
                  .DiagnoseMeans({{"new", 3.5},
                                  {"wide", 4},
                                  {"deep", 5},
                                  {"new 3e-4", 2.5},
                                  {"wide 3e-4", 3},
                                  {"deep 3e-4", 3.1}}),
              IsEmpty());
}

TEST(BaselineShape, FollowsTheGoalAndQuotesNamesInItsRemedy) {
  Study study = Study::Of({"new:routed", "wide:transformer", "deep, thin:transformer"},
                          R"("judging": {"goal": "GOAL_MAXIMIZE"})");
  const v1::Finding finding = Only(
      study.DiagnoseMeans({{"new", 0.81}, {"wide", 0.8}, {"deep, thin", 0.6}}), "baseline-shape");
  EXPECT_THAT(finding.remedy(), HasSubstr(R"({architecture: "deep, thin"})"));
  EXPECT_NEAR(finding.figures().at("lead_over_weakest"), 0.35, 1e-9);
}

TEST(SingleBaseline, IsRaisedForAWinOverOneShapeOfAnotherFamily) {
  Study study = Study::Of({"new:routed", "wide:transformer"});
  const v1::Finding finding =
      Only(study.DiagnoseMeans({{"new", 2.4}, {"wide", 3}}), "single-baseline");
  EXPECT_THAT(finding.remedy(),
              HasSubstr("{family: transformer, layers: [1, 4], parameters: 60K}"));
  EXPECT_THAT(study.DiagnoseMeans({{"new", 2.99}, {"wide", 3}}), IsEmpty());
  EXPECT_THAT(study.DiagnoseMeans({{"new", 3.6}, {"wide", 3}}), IsEmpty());
  EXPECT_THAT(Imported(study).DiagnoseMeans({{"new", 2.4}, {"wide", 3}}), IsEmpty());
}

TEST(SingleBaseline, CountsTheShapesOfAllClaims) {
  const auto against = [](const char* name) {
    return absl::StrCat(R"({"candidate": {"architecture": "new"}, "against": {"architecture": ")",
                        name, R"("}})");
  };
  const auto diagnose = [](const std::string& claims) {
    return AgainstTwoShapes(absl::StrCat(R"("judging": {"compare": [)", claims, "]}"))
        .DiagnoseMeans({{"new", 2.4}, {"wide", 3}, {"deep", 3}});
  };
  EXPECT_THAT(Only(diagnose(against("wide")), "single-baseline").remedy(),
              HasSubstr("`against: {family: transformer}`"));
  EXPECT_THAT(diagnose(against("wide") + "," + against("deep")), IsEmpty());
}

TEST(RankReversal, SaysWhetherItIsBeyondNoise) {
  Study study = Pair(kTwoBudgets);
  const auto with = [&](double late) {
    return study.DiagnoseMeans({{"old", 3}, {"new 16M", 2.7}, {"new 130M", late}});
  };
  const v1::Finding clear = Only(with(3.3), "rank-reversal");
  EXPECT_THAT(clear.message(), HasSubstr("new leads old by 10.0% at budget 16M, but trails it by "
                                         "10.0% at 130M (beyond seed noise at both)"));
  EXPECT_EQ(clear.figures().at("beyond_noise"), 1);
  EXPECT_THAT(clear.verdicts(), ElementsAre(0, 1));

  const v1::Finding faint = Only(with(3.01), "rank-reversal");
  EXPECT_THAT(faint.message(), HasSubstr("within seed noise at 130M"));
  EXPECT_EQ(faint.figures().at("beyond_noise"), 0);

  EXPECT_THAT(with(2.99), IsEmpty());
}

TEST(RankReversal, IsRaisedWhenTheBestShapeChanges) {
  const Findings findings =
      AgainstTwoShapes(kTwoBudgets)
          .DiagnoseMeans({{"new", 1}, {"wide", 3}, {"deep 16M", 3.3}, {"deep 130M", 2.7}});
  EXPECT_THAT(Only(findings, "rank-reversal").message(),
              AllOf(HasSubstr("best shape"), HasSubstr("wide leads deep")));
}

TEST(RankReversal, SparesEqualsThatSwapPlacesAndAxesThatAreNoScale) {
  EXPECT_THAT(Pair(kTwoBudgets).DiagnoseMeans({{"old", 3}, {"new 16M", 2.98}, {"new 130M", 3.02}}),
              IsEmpty());
  EXPECT_THAT(Pair(R"("grid": [{"name": "batch", "values": [8, 64]}])")
                  .DiagnoseMeans({{"old", 3}, {"new 8", 2.7}, {"new 64", 3.3}}),
              IsEmpty());
}

TEST(LrUnbracketed, IsRaisedAtEitherEdge) {
  const Findings findings =
      Pair(kThreeRates)
          .DiagnoseMeans({{"old", 3.2}, {"old 1e-4", 3}, {"new", 2.2}, {"new 1e-3", 2}});
  ASSERT_THAT(Codes(findings), ElementsAre("lr-unbracketed", "lr-unbracketed"));
  EXPECT_THAT(findings[0].message(), AllOf(HasSubstr("highest"), HasSubstr("new is best at 1e-3")));
  EXPECT_THAT(findings[0].remedy(),
              AllOf(HasSubstr("`bracket: true`"), HasSubstr("`lr: [1e-4, 3e-4, 1e-3, 3e-3]`")));
  EXPECT_THAT(findings[1].remedy(), HasSubstr("`lr: [3e-5, 1e-4, 3e-4, 1e-3]`"));
}

TEST(LrUnbracketed, SparesAnInteriorBestAndWaitsForBracketing) {
  std::map<std::string, double> means{{"old", 3.2}, {"old 3e-4", 3}, {"new", 2.2}, {"new 3e-4", 2}};
  EXPECT_THAT(Pair(kThreeRates).DiagnoseMeans(means), IsEmpty());

  means["new 1e-3"] = 1.9;
  Study study = Pair(absl::StrCat(kThreeRates, R"(, "bracket": true)"));
  EXPECT_THAT(Only(study.DiagnoseMeans(means), "lr-unbracketed").remedy(),
              Not(HasSubstr("`bracket: true`")));
  study.evidence.may_grow = true;
  EXPECT_THAT(study.DiagnoseMeans(means), IsEmpty());
}

TEST(LrUnbracketed, OffersACommandBracketingAndPassesOverWhatIsNoRate) {
  Study study(Spec(R"({
    "architectures": [{"name": "old", "command": ["a"]}, {"name": "new", "command": ["b"]}],
    "grid": [{"name": "learning_rate", "values": ["auto", 0, 1e-4, 1e-3]}]})"));
  const Findings findings =
      study.DiagnoseMeans({{"old", 3.2}, {"old 1e-3", 3}, {"new", 2.2}, {"new 1e-3", 2}});
  EXPECT_EQ(Only(findings, "lr-unbracketed").remedy(),
            "Write `bracket: true`, or widen the axis: `learning_rate: [1e-4, 1e-3, 3e-3]`.");
}

TEST(LrReversal, NeedsAClearWinEachWay) {
  const auto with = [](double at_lowest) {
    return Pair(kThreeRates)
        .DiagnoseMeans({{"old", 3.2},
                        {"old 3e-4", 3},
                        {"new", 3},
                        {"new 3e-4", 2.7},
                        {"new 1e-4", at_lowest}});
  };
  const v1::Finding finding = Only(with(3.52), "lr-reversal");
  EXPECT_THAT(finding.message(), HasSubstr("10.0% worse at lr 1e-4 but 10.0% better at 3e-4"));
  EXPECT_EQ(finding.figures().at("worse_rate"), 1e-4);
  EXPECT_THAT(with(3.22), IsEmpty());
}

struct Machine {
  const char* device;
  double seconds;
  double seconds_sd = 1;
  int numerics = 1;
};

Findings OnMachines(Study study, double new_mean, const Machine& for_old, const Machine& for_new) {
  study.adjust = [&](v1::GetReportResponse& report) {
    for (v1::CellSummary& cell : *report.mutable_cells()) {
      const Machine& machine = cell.index() == 0 ? for_old : for_new;
      v1::Hardware& hardware = *cell.add_hardware();
      hardware.set_device_kind(machine.device);
      hardware.set_numerics_version(machine.numerics);
      v1::MetricSummary& time = (*cell.mutable_metrics())["train_seconds"];
      time.set_n(3);
      time.set_mean(machine.seconds);
      time.set_sd(machine.seconds_sd);
    }
  };
  return study.Diagnose(
      [&](const v1::Cell& cell) { return Around(cell.index() == 0 ? 3 : new_mean); });
}

TEST(WallClock, IsRaisedForASlowWinnerOrTie) {
  const v1::Finding win = Only(OnMachines(Pair(), 2, {"cpu", 100}, {"cpu", 130}), "wall-clock");
  EXPECT_THAT(win.message(), HasSubstr("new beats old in 1.30 times the time"));
  EXPECT_THAT(win.remedy(), HasSubstr("`budget: [16M, 20.8M]`"));
  EXPECT_THAT(Only(OnMachines(Pair(), 3, {"cpu", 200}, {"cpu", 100}), "wall-clock").message(),
              HasSubstr("old ties with new in 2.00 times the time"));
}

TEST(WallClock, SparesSmallNoisyAndIntendedCosts) {
  EXPECT_THAT(OnMachines(Pair(), 2, {"cpu", 100}, {"cpu", 125}), IsEmpty());
  EXPECT_THAT(OnMachines(Pair(), 4, {"cpu", 100}, {"cpu", 200}), IsEmpty()) << "a slow loser";
  EXPECT_THAT(OnMachines(Pair(), 2, {"cpu", 100, 40}, {"cpu", 130, 40}), IsEmpty());
  EXPECT_THAT(OnMachines(Pair(), 2, {"cuda", 100}, {"cpu", 900}), Lacks("wall-clock"));
  EXPECT_THAT(OnMachines(Study::Of({"old:routed"}, kTwoBudgets), 2, {"cpu", 100}, {"cpu", 800}),
              IsEmpty());
}

TEST(MixedHardware, IsRaisedForDevicesAndForNumerics) {
  EXPECT_THAT(Only(OnMachines(Pair(), 2, {"cuda", 9}, {"cpu", 9}), "mixed-hardware").message(),
              HasSubstr("new ran on cpu and old on cuda"));
  EXPECT_THAT(Only(OnMachines(Pair(), 2, {"cpu", 9}, {"cpu", 9, 1, 2}), "mixed-hardware").message(),
              HasSubstr("new ran on version 2 and old on version 1"));
}

TEST(MixedHardware, SparesWhatIsUnknown) {
  EXPECT_THAT(OnMachines(Pair(), 2, {"cuda", 9}, {"", 9, 1, 0}), IsEmpty());
}

TEST(Findings, NeedNoEntryForAnImportedBuiltInCell) {
  Study study = Pair();
  study.evidence.spec.clear_architectures();
  study["new"].set_parameters(70'000);
  EXPECT_THAT(Codes(study.DiagnoseMeans({{"old", 3}, {"new", 2}})),
              testing::Contains("parameter-mismatch"));
}

// The validation set of SST-2, where 1.96 standard errors are 3.3 points.
Study Classifiers(const std::string& metric, std::string_view more = "") {
  Study study = Pair(more);
  v1::SweepSpec& spec = study.evidence.spec;
  spec.mutable_judging()->set_metric(metric);
  spec.mutable_judging()->set_goal(v1::GOAL_MAXIMIZE);
  spec.mutable_data()->mutable_classification()->set_majority_share(444.0 / 872);
  spec.mutable_data()->mutable_valid()->set_example_count(872);
  return study;
}

TEST(NearChance, IsRaisedWithinTheSamplingErrorOfTheMajority) {
  const v1::Finding finding =
      Only(Classifiers("accuracy_at_30").DiagnoseMeans({{"old", 0.5241}, {"new", 0.5447}}),
           "near-chance");
  EXPECT_THAT(finding.cells(), ElementsAre(0));
  EXPECT_THAT(finding.verdicts(), ElementsAre(0));
  EXPECT_NEAR(finding.figures().at("sampling_error"), 0.0332, 1e-4);
}

TEST(NearChance, GoesByTheTestSplitWhereThereIsOne) {
  Study study = Classifiers("accuracy");
  v1::Data& data = *study.evidence.spec.mutable_data();
  data.mutable_test()->set_example_count(100);
  data.mutable_classification()->set_test_majority_share(0.8);
  study.adjust = [](v1::GetReportResponse& report) {
    (*report.mutable_cells(0)->mutable_metrics())["test_accuracy"].set_mean(0.9);
    (*report.mutable_cells(1)->mutable_metrics())["test_accuracy"].set_mean(0.85);
  };
  const v1::Finding finding =
      Only(study.DiagnoseMeans({{"old", 0.7}, {"new", 0.7}}), "near-chance");
  EXPECT_THAT(finding.cells(), ElementsAre(1));
  EXPECT_THAT(finding.message(), HasSubstr("new has test_accuracy 85"));
  EXPECT_THAT(finding.remedy(), HasSubstr("`data.test`"));

  // These verdicts are on the validation data still.
  study.adjust = [](v1::GetReportResponse&) {};
  EXPECT_THAT(Only(study.DiagnoseMeans({{"old", 0.52}, {"new", 0.7}}), "near-chance").verdicts(),
              ElementsAre(0));
}

TEST(NearChance, CoversAccuraciesThatAreReportedButNotJudged) {
  Study study = Classifiers("accuracy");
  study.adjust = [](v1::GetReportResponse& report) {
    (*report.mutable_cells(1)->mutable_metrics())["accuracy_at_45"].set_mean(0.4805);
  };
  const v1::Finding finding =
      Only(study.DiagnoseMeans({{"old", 0.7}, {"new", 0.7}}), "near-chance");
  EXPECT_THAT(finding.message(), HasSubstr("new has accuracy_at_45"));
  EXPECT_THAT(finding.verdicts(), IsEmpty());
}

TEST(NearChance, SparesClearAccuraciesOtherMetricsAndBadRates) {
  EXPECT_THAT(Classifiers("accuracy").DiagnoseMeans({{"old", 0.5436}, {"new", 0.5665}}), IsEmpty());
  EXPECT_THAT(Classifiers("f1").DiagnoseMeans({{"old", 0.5}, {"new", 0.5}}), IsEmpty());
  EXPECT_THAT(
      Classifiers("accuracy", kThreeRates)
          .DiagnoseMeans({{"old", 0.5}, {"new", 0.5}, {"old 3e-4", 0.7}, {"new 3e-4", 0.7}}),
      IsEmpty());
}

TEST(Findings, WaitForRunsThatCouldClearThem) {
  const Findings findings = AgainstTwoShapes().Diagnose(
      {{"new", Around(2.8)}, {"wide", {2.82, 2.85, kQueued}}, {"deep", Around(3.5)}});
  EXPECT_THAT(Codes(findings), ElementsAre("incomplete"));
}

}  // namespace
}  // namespace fairsweep
