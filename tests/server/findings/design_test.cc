// The findings that show before anything is trained.

#include "absl/strings/str_cat.h"
#include "tests/server/findings/study.h"

namespace fairsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Study TwoFamilies(std::string_view more = "") {
  return Study::Of({"new:routed", "wide:transformer"}, more);
}

// Two sizes, the claim being the larger against the smaller.
Study TwoSizes() {
  Study study = TwoFamilies();
  study.evidence.spec.add_grid()->set_name("size");
  for (v1::Cell& cell : study.evidence.cells) {
    (*cell.mutable_axes())["size"] = cell.index() == 0 ? "large" : "small";
  }
  study.comparisons = SplitByCondition({{{{"size", {"large"}}, {"family", {"routed"}}}}, {0}},
                                       {{{{"size", {"small"}}}}, {1}}, study.evidence.cells, {});
  return study;
}

constexpr const char* kPrecisionClaim = R"(
    "judging": {"compare": [{"candidate": {"precision": "ternary"},
                             "against": {"precision": "fp32"}}]})";

TEST(SingleSeed, ShowsInThePlan) {
  for (const char* seeds : {R"("seeds": {"count": 1})", R"("seeds": {"list": {"values": [5]}})"}) {
    const v1::Finding finding = Only(TwoFamilies(seeds).Plan(), "single-seed");
    EXPECT_THAT(finding.cells(), ElementsAre(0, 1));
    EXPECT_THAT(finding.verdicts(), ElementsAre(0));
    EXPECT_THAT(finding.remedy(), HasSubstr("`seeds: {min: 3, max: 8}`"));
  }
}

TEST(SingleSeed, NeedsAComparedCellWithOneSeed) {
  EXPECT_THAT(TwoFamilies(R"("seeds": {"count": 2})").Plan(), IsEmpty());
  EXPECT_THAT(Study::Of({"alone:routed"}, R"("seeds": {"count": 1})").Plan(), IsEmpty());
}

TEST(ParameterMismatch, IsRaisedOnceForAPairInManySettings) {
  Study study = TwoFamilies(R"("grid": [{"name": "budget", "values": ["1M", "2M"]}])");
  study["new 1M"].set_parameters(61'260);
  study["new 2M"].set_parameters(61'260);
  const v1::Finding finding = Only(study.Plan(), "parameter-mismatch");
  EXPECT_THAT(finding.message(),
              HasSubstr("new has 2.1% more parameters than wide (61,260 against 60,000)."));
  EXPECT_THAT(finding.remedy(), HasSubstr("`parameters: 60K`"));
  EXPECT_THAT(finding.verdicts(), ElementsAre(0, 1));
  EXPECT_EQ(finding.figures().at("cases"), 1);
  EXPECT_DOUBLE_EQ(finding.figures().at("difference"), 0.021);
  Only(study.DiagnoseMeans({{"new", 2}, {"wide", 2}}), "parameter-mismatch");
}

TEST(ParameterMismatch, NamesOnlyTheBaselineThatIsOff) {
  Study study = Study::Of({"new:routed", "wide:transformer", "deep:transformer"});
  study["deep"].set_parameters(70'000);
  EXPECT_THAT(Only(study.Plan(), "parameter-mismatch").cells(), ElementsAre(0, 2));
}

TEST(ParameterMismatch, AllowsTwoPercentAndUnknownCounts) {
  Study study = TwoFamilies();
  for (const int count : {61'200, 58'800, 0}) {
    study["new"].set_parameters(count);
    EXPECT_THAT(study.Plan(), IsEmpty()) << count;
  }
}

TEST(ParameterMismatch, SparesWhatTheClaimSetsOutToCompare) {
  Study sizes = TwoSizes();
  sizes["new large"].set_parameters(600'000);
  ASSERT_EQ(sizes.comparisons.size(), 1);
  EXPECT_THAT(sizes.Plan(), IsEmpty());

  Study contexts =
      Study::Of({"wide:transformer"}, R"("grid": [{"name": "context", "values": [64, 256]}])");
  contexts["wide 256"].set_parameters(70'000);
  EXPECT_THAT(contexts.Plan(), IsEmpty());
}

TEST(QuantizationCoverage, IsRaisedAboveFivePoints) {
  Study study = TwoFamilies(R"("recipe": {"precision": "Ternary"})");
  study["wide"].set_full_precision_parameters(4'260);
  const v1::Finding finding = Only(study.Plan(), "quantization-coverage");
  EXPECT_THAT(finding.message(), HasSubstr("wide keeps 7.1% and new 2.0%"));
  EXPECT_THAT(finding.remedy(), HasSubstr("`quantize_positions: true`"));

  study["wide"].set_full_precision_parameters(4'140);
  EXPECT_THAT(study.Plan(), IsEmpty());
}

TEST(QuantizationCoverage, ConcernsTernaryCellsOnly) {
  Study study = TwoFamilies(R"("grid": [{"name": "precision", "values": ["fp32", "ternary"]}])");
  study["wide fp32"].set_full_precision_parameters(13'000);
  EXPECT_THAT(study.Plan(), IsEmpty());
  study["wide ternary"].set_full_precision_parameters(13'000);
  EXPECT_THAT(Only(study.Plan(), "quantization-coverage").verdicts(), ElementsAre(1));
}

Study Minding(Study study) {
  study.minds_default_rate = true;
  return study;
}

TEST(LrUntuned, IsRaisedForPrecisionsAtOneRate) {
  const std::string precisions = absl::StrCat(
      R"("grid": [{"name": "precision", "values": ["fp32", "ternary"]}],)", kPrecisionClaim);
  const v1::Finding by_default = Only(Minding(TwoFamilies(precisions)).Plan(), "lr-untuned");
  EXPECT_THAT(by_default.message(), HasSubstr(": ternary against fp32, both at lr 3e-4."));
  EXPECT_THAT(by_default.remedy(), HasSubstr("`lr: [1e-4, 3e-4, 1e-3]`"));
  EXPECT_THAT(by_default.verdicts(), ElementsAre(0, 1));

  const Study given = TwoFamilies(R"("recipe": {"lr": 0.001},)" + precisions);
  EXPECT_THAT(Only(given.Plan(), "lr-untuned").remedy(), HasSubstr("not in `recipe`"));
}

TEST(LrUntuned, IsRaisedWhenOnlyTheSecondStageIsTuned) {
  const Study study = Study::Of({"new:routed"}, R"(
      "recipe": {"precision": "ternary"},
      "grid": [{"name": "schedule", "values": ["scratch", "90/10"]},
               {"name": "stage2_lr", "values": [1e-4, 3e-3]}])");
  EXPECT_THAT(Only(Minding(study).Plan(), "lr-untuned").message(),
              HasSubstr("90/10 against scratch"));
}

TEST(LrUntuned, IsRaisedForAnyClaimUntilTheRatesAreTuned) {
  const std::string precisions = R"("grid": [{"name": "precision", "values": ["fp32", "ternary"]})";
  EXPECT_THAT(Codes(Minding(TwoFamilies(precisions + "]")).Plan()), ElementsAre("lr-untuned"));
  EXPECT_THAT(TwoFamilies(absl::StrCat(precisions, R"(, {"name": "lr", "values": [1e-3, 3e-3]}],)",
                                       kPrecisionClaim))
                  .Plan(),
              IsEmpty());
}

TEST(LrUntuned, DoesNotGuessTheRateOfImportedResults) {
  Study study = Study::Of({"new:routed"},
                          R"("grid": [{"name": "precision", "values": ["fp32", "ternary"]}])");
  study.report.mutable_sweep()->set_imported(true);
  for (v1::Cell& cell : study.evidence.cells) cell.clear_full_precision_parameters();
  EXPECT_THAT(Minding(study).DiagnoseMeans({{"new fp32", 2}, {"new ternary", 3}}), IsEmpty());
}

TEST(LrUntuned, DoesNotTakeATablesCountForABuiltInModel) {
  Study study = TwoFamilies(absl::StrCat(
      R"("grid": [{"name": "precision", "values": ["fp32", "ternary"]}],)", kPrecisionClaim));
  study.evidence.spec.clear_architectures();
  for (v1::Cell& cell : study.evidence.cells) cell.clear_full_precision_parameters();
  EXPECT_THAT(Minding(study).Plan(), Lacks("lr-untuned"));
}

constexpr const char* kRatesByTens = R"("grid": [{"name": "lr", "values": [1e-4, 1e-3, 1e-2]}],)";

TEST(LrUntuned, IsRaisedForAModelHeldToOneRateAgainstATunedOne) {
  for (const std::string name : {"new", "wide", "deep"}) {
    Study study = Study::Of({"new:routed", "wide:transformer", "deep:transformer"},
                            absl::StrCat(kRatesByTens, R"("exclude": [{"lr": [1e-3, 1e-2], )",
                                         R"("architecture": ")", name, R"("}])"));
    const v1::Finding finding = Only(study.Plan(), "lr-untuned");
    EXPECT_THAT(finding.message(), HasSubstr(name + " has only lr 1e-4, and "));
    EXPECT_THAT(finding.remedy(), HasSubstr("`exclude`"));
    EXPECT_THAT(finding.cells(), ElementsAre(study[name + " 1e-4"].index()));
    EXPECT_EQ(finding.figures().at("rival_rates"), 3);

    study.report.mutable_sweep()->set_imported(true);
    EXPECT_THAT(
        Only(study.DiagnoseMeans({{"new", 2}, {"wide", 3}, {"deep", 3}}), "lr-untuned").remedy(),
        HasSubstr("Train " + name + " at each of [1e-4, 1e-3, 0.01]"));
  }
}

TEST(LrUntuned, IsRaisedForAClaimThatHoldsOneSideBackButNotForOneAboutRates) {
  const auto plan = [](std::string_view claim) {
    return TwoFamilies(absl::StrCat(kRatesByTens, R"("judging": {"compare": [)", claim, "]}"))
        .Plan();
  };
  const Findings held = plan(R"({"candidate": {"architecture": "new"},
                                 "against": {"architecture": "wide", "lr": 1e-3}})");
  EXPECT_THAT(Only(held, "lr-untuned").remedy(), HasSubstr("the claim's `lr`"));
  EXPECT_THAT(plan(R"({"candidate": {"lr": 1e-2}, "against": {"lr": [1e-4, 1e-3]}})"), IsEmpty());
}

TEST(LrUntuned, SparesASideThatOnlyHasFewerRates) {
  EXPECT_THAT(TwoFamilies(absl::StrCat(kRatesByTens,
                                       R"("exclude": [{"architecture": "wide", "lr": 1e-2}])"))
                  .Plan(),
              IsEmpty());
}

void SetSolved(v1::Cell& cell, const std::string& option, int width) {
  cell.clear_solved();
  if (!option.empty()) cell.add_solved(option);
  (*cell.mutable_options()->mutable_fields())["width"].set_number_value(width);
}

TEST(PinnedWidth, IsRaisedWhenSizesAreSolvedAtOneWidth) {
  Study study = TwoFamilies();
  SetSolved(study["new"], "layers", 16);
  SetSolved(study["wide"], "ffn", 16);
  const v1::Finding finding = Only(study.Plan(), "pinned-width");
  EXPECT_THAT(finding.message(), HasSubstr("new and wide are at width 16"));
  EXPECT_EQ(finding.figures().at("width"), 16);
}

TEST(PinnedWidth, SparesFreeWidthsAndSizesSetByHand) {
  Study study = TwoFamilies();
  SetSolved(study["new"], "layers", 16);
  SetSolved(study["wide"], "ffn", 24);
  EXPECT_THAT(study.Plan(), IsEmpty());
  SetSolved(study["wide"], "width", 16);
  EXPECT_THAT(study.Plan(), IsEmpty());
  SetSolved(study["new"], "", 16);
  SetSolved(study["wide"], "", 16);
  EXPECT_THAT(study.Plan(), IsEmpty());
}

TEST(EmbeddingDominated, IsRaisedAboveNinetyPercent) {
  Study study = TwoFamilies();
  study["wide"].set_embedding_parameters(54'000);
  EXPECT_THAT(study.Plan(), IsEmpty());
  study["wide"].set_embedding_parameters(59'400);
  const v1::Finding finding = Only(study.Plan(), "embedding-dominated");
  EXPECT_THAT(finding.message(), HasSubstr("99.0% of wide, which leaves 600 of 60,000"));
  EXPECT_THAT(finding.cells(), ElementsAre(1));
}

Study WithoutCells(std::string_view selector, std::string_view more = "") {
  return Study::Of({"new:routed", "wide:transformer", "deep:transformer"},
                   absl::StrCat(kTwoBudgets, R"(, "exclude": [)", selector, "]", more));
}

TEST(Incomplete, IsRaisedForABaselineInSomeSettingsOnly) {
  const v1::Finding finding =
      Only(WithoutCells(R"({"architecture": "deep", "budget": "130M"})").Plan(), "incomplete");
  EXPECT_THAT(finding.message(), HasSubstr("deep is in 1 of 2 settings, and not at 130M"));
  EXPECT_THAT(finding.verdicts(), ElementsAre(1));
}

TEST(Incomplete, IsRaisedForASettingWithNoBaselineAtAll) {
  const v1::Finding finding =
      Only(WithoutCells(R"({"family": "transformer", "budget": "130M"})").Plan(), "incomplete");
  EXPECT_THAT(finding.message(), HasSubstr("new 130M"));
  EXPECT_THAT(finding.cells(), ElementsAre(1));
}

TEST(Incomplete, SparesABaselineThatIsLeftOutEverywhereOrOutsideTheClaim) {
  EXPECT_THAT(WithoutCells(R"({"architecture": "deep"})").Plan(), IsEmpty());
  EXPECT_THAT(WithoutCells(R"({"architecture": "deep", "budget": "130M"})", R"(,
                  "judging": {"compare": [{"candidate": {"architecture": "new"},
                                           "against": {"family": "transformer", "budget": "16M"}}]})")
                  .Plan(),
              IsEmpty());
}

TEST(Incomplete, SparesSettingsThatEachHaveTheirOwnBaseline) {
  EXPECT_THAT(WithoutCells(R"({"architecture": "deep", "budget": "16M"},
                              {"architecture": "wide", "budget": "130M"})")
                  .Plan(),
              IsEmpty());
}

}  // namespace
}  // namespace fairsweep
