#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/documents/documents.h"
#include "tests/client/documents/made_up_sweep.h"
#include "tests/client/render/sample_report.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

// Each stretch of `text` that follows `opening`, up to `closing`.
std::vector<std::string> Between(std::string_view text, std::string_view opening,
                                 std::string_view closing) {
  std::vector<std::string> parts = absl::StrSplit(text, opening);
  parts.erase(parts.begin());
  for (std::string& part : parts) part.resize(std::min(part.size(), part.find(closing)));
  return parts;
}

std::vector<std::string> SectionIds(std::string_view page) {
  return Between(page, "<section id=\"", "\"");
}

std::string SectionOf(std::string_view page, std::string_view id) {
  return Between(page, absl::StrCat("<section id=\"", id, "\""), "</section>").at(0);
}

std::vector<std::string> Labels(std::string_view html) {
  return Between(html, "<span class=\"label\">", "<");
}

std::vector<std::string> Figures(std::string_view html) {
  return Between(html, "<span class=\"figure\">", "<");
}

MadeUpSweep Study(const std::string& architecture = "wide") {
  MadeUpSweep made({{"architecture", {architecture, "routed"}},
                    {"budget", {"16M", "130M"}},
                    {"precision", {"fp32", "ternary"}},
                    {"lr", {"1e-3", "1e-2"}}});
  for (int index = 8; index < 16; ++index) made.cell(index).set_parameters(2000);
  for (const char* name : {"train_loss", "train_seconds"}) made.SetMetric(name, 3);
  made.SetMetric("pathway/0/conv", 0.3);
  made.SetMetric("pathway/0/sparse", 0.7);
  *made.report.add_verdicts() = SampleReport().verdicts(0);
  made.report.mutable_verdicts(0)->set_candidate_cell(8);
  *made.report.add_findings() = SampleFinding();
  return made;
}

TEST(HtmlTest, PlotsAccuracyAgainstCorruptionAboveGuessing) {
  MadeUpSweep made = MadeUpClassifiers();
  const std::string page = made.Page();
  EXPECT_THAT(SectionIds(page), ElementsAre("verdicts", "findings", "seeds", "curves", "corruption",
                                            "epochs", "figures", "cells", "methods"));
  EXPECT_THAT(SectionOf(page, "curves"), HasSubstr("Accuracy on a fixed sample"));
  const std::string section = SectionOf(page, "corruption");
  EXPECT_THAT(Between(section, "<title>bert (slope -1.000): ", "<"),
              ElementsAre("0.7200", "0.6200", "0.5200", "0.7600", "0.6600", "0.5600"));
  EXPECT_THAT(section, HasSubstr("guessing (0.509)"));
  // In each panel it is on the scale, and below every accuracy.
  const auto levels = Between(section, R"(<line class="level" x2="100" y1=")", "\"");
  ASSERT_THAT(levels, SizeIs(2));
  for (const std::string& y : levels) {
    EXPECT_THAT(std::stod(y), AllOf(testing::Gt(90), testing::Lt(100)));
  }

  made.sweep.mutable_spec()->mutable_data()->mutable_classification()->clear_corrupted();
  EXPECT_THAT(SectionIds(made.Page()), Not(testing::Contains("corruption")));
}

TEST(HtmlTest, DrawsEachMetricsVerdictsOnAScaleOfTheirOwn) {
  const auto lists = Between(SectionOf(MadeUpClassifiers().Page(), "verdicts"), "<h3>On ", "<h3>");
  EXPECT_THAT(lists, ElementsAre(AllOf(HasSubstr("difference -0.0400"), HasSubstr(">-0.04<"),
                                       Not(HasSubstr("accuracy_slope"))),
                                 AllOf(HasSubstr("difference +0.4000"), HasSubstr(">0.4<"))));
  EXPECT_THAT(SectionOf(Study().Page(), "verdicts"), Not(HasSubstr("<h3>")));
}

TEST(HtmlTest, PutsVerdictsAndFindingsFirstAndLinksThem) {
  const std::string page = Study().Page();
  EXPECT_THAT(SectionIds(page),
              ElementsAre("verdicts", "findings", "seeds", "curves", "lr", "budget", "size",
                          "quantization", "time", "pathways", "figures", "cells", "methods"));
  EXPECT_THAT(SectionOf(page, "verdicts"),
              AllOf(HasSubstr("routed is 1.0% below wide"), HasSubstr("provisional"),
                    HasSubstr(R"(href="#finding-1">incomplete<)")));
  EXPECT_THAT(SectionOf(page, "findings"), AllOf(HasSubstr(R"(id="finding-1")"),
                                                 HasSubstr("lost 1 of 3"), HasSubstr("rerun it")));
}

TEST(HtmlTest, SetsCaveatsApartAndLosesNothingOfASummaryThatIsWordedOtherwise) {
  MadeUpSweep made = Study();
  v1::Verdict& verdict = *made.report.mutable_verdicts(0);
  verdict.add_caveats("a [1]: 1 failed");
  verdict.set_summary("a [1] wins [provisional; a [1]: 1 failed]");
  EXPECT_THAT(made.Page(),
              HasSubstr(R"(<p>a [1] wins</p><p class="caveats">provisional; a [1]: 1 failed</p>)"));
  verdict.set_summary("a [1] wins, but 1 failed");
  EXPECT_THAT(made.Page(), HasSubstr("<p>a [1] wins, but 1 failed</p>"));
}

TEST(HtmlTest, LeavesOutWhatImportedResultsCannotShow) {
  MadeUpSweep made({{"architecture", {"cnn", "vit"}}, {"dropout", {"0", "0.1"}}, {"opt", {"sgd"}}});
  made.report.mutable_sweep()->set_imported(true);
  made.report.mutable_judging()->set_goal(v1::GOAL_MAXIMIZE);
  made.SetMetric("train_loss", 1);
  for (v1::CellSummary& cell : *made.report.mutable_cells()) cell.clear_parameters();
  const std::string page = made.Page();
  EXPECT_THAT(SectionIds(page),
              ElementsAre("verdicts", "findings", "seeds", "axis-1", "cells", "methods"));
  EXPECT_THAT(Labels(SectionOf(page, "seeds")), ElementsAre("vit", "cnn", "vit", "cnn"));
  EXPECT_THAT(page, AllOf(HasSubstr("No findings"), Not(HasSubstr("parameters"))));
}

TEST(HtmlTest, DrawsEachSeedOfTheBestRateInItsPlace) {
  MadeUpSweep made({{"architecture", {"a", "b"}}, {"lr", {"0.1", "1"}}});
  made.SetSeeds(0, {5, 6});
  made.SetSeeds(1, {3, 4});
  made.SetSeeds(2, {2, 3});
  made.SetSeeds(3, {4, 5});
  const std::string seeds = SectionOf(made.Page(), "seeds");
  EXPECT_THAT(Labels(seeds), ElementsAre("b lr=0.1", "a lr=1"));
  EXPECT_THAT(Figures(seeds), ElementsAre("2.5000", "3.5000"));
  EXPECT_THAT(Between(seeds, " cx=\"", "%"), ElementsAre("5.36", "50", "50", "94.64"));
}

TEST(HtmlTest, ShowsACellThatAVerdictNamesThoughItsRateIsNotTheBest) {
  MadeUpSweep made({{"architecture", {"a"}}, {"lr", {"0.01", "0.1", "1"}}});
  *made.report.add_verdicts() = FromText<v1::Verdict>("delta: 0.02 candidate_cell: 2");
  EXPECT_THAT(Labels(SectionOf(made.Page(), "seeds")), ElementsAre("lr=0.01", "lr=1"));
}

TEST(HtmlTest, TellsOfCellsThatDivergedOrBlewUp) {
  MadeUpSweep made({{"architecture", {"a", "b", "c", "d"}}, {"lr", {"0.1", "1"}}});
  for (const int index : {0, 1, 3}) made.Diverge(index);
  made.SetSeeds(2, {1e30, 2e30});
  const std::string page = made.Page();
  EXPECT_THAT(SectionOf(page, "seeds"), AllOf(HasSubstr("<small>3 diverged</small>"),
                                              HasSubstr("off the scale →"), HasSubstr(">2.040<")));
  EXPECT_THAT(Between(SectionOf(page, "lr"), "class=\"cross ", ">"), SizeIs(3));
  EXPECT_THAT(SectionOf(page, "lr"), HasSubstr("marker hollow"));
}

TEST(HtmlTest, DrawsNothingBeforeThereIsAResult) {
  MadeUpSweep made({{"architecture", {"a", "b"}}, {"lr", {"0.1", "1"}}}, /*seeds=*/0);
  made.report.mutable_sweep()->set_state(v1::SWEEP_STATE_ACTIVE);
  EXPECT_THAT(SectionIds(made.Page()), ElementsAre("verdicts", "findings", "cells", "methods"));
  EXPECT_THAT(made.Page(), HasSubstr("was still active"));
}

TEST(HtmlTest, SetsThePenaltyOfEachScheduleBesideItsCoverage) {
  MadeUpSweep made({{"architecture", {"a"}},
                    {"precision", {"fp32", "ternary"}},
                    {"schedule", {"scratch", "90/10"}}});
  made.report.mutable_cells()->DeleteSubrange(0, 1);
  made.cell(0).mutable_axes()->erase("schedule");
  for (int index = 0; const double mean : {2.0, 2.5, 2.1}) {
    made.cell(index).set_index(index);
    made.SetSeeds(index++, {mean});
  }
  const std::string section = SectionOf(made.Page(), "quantization");
  EXPECT_THAT(Labels(section), ElementsAre("scratch", "90/10", "scratch", "90/10"));
  EXPECT_THAT(Figures(section), ElementsAre("+25.0%", "+5.0%", "75.0%", "75.0%"));

  made.report.mutable_judging()->set_goal(v1::GOAL_MAXIMIZE);
  for (v1::CellSummary& cell : *made.report.mutable_cells()) cell.clear_parameters();
  EXPECT_THAT(Figures(SectionOf(made.Page(), "quantization")), ElementsAre("-25.0%", "-5.0%"));
}

TEST(HtmlTest, LeavesAPenaltyThatBlewUpOffTheScale) {
  MadeUpSweep made({{"architecture", {"a", "b"}}, {"precision", {"fp32", "ternary"}}});
  for (int index = 0; const double mean : {2.0, 2.5, 2.0, 1e30}) made.SetSeeds(index++, {mean});
  const std::string section = SectionOf(made.Page(), "quantization");
  EXPECT_THAT(Figures(section), ElementsAre("+25.0%", "+5.00e+31%", "75.0%", "75.0%"));
  EXPECT_THAT(section, AllOf(HasSubstr("off the scale →"), HasSubstr(">10%<")));
}

TEST(HtmlTest, GivesTimesAgainstTheFastestAndWeightsByLayer) {
  MadeUpSweep made({{"architecture", {"a", "b"}}});
  made.SetMetric("train_seconds", 600);
  auto& metrics = *made.cell(0).mutable_metrics();
  metrics["train_seconds"].set_mean(1500);
  for (const char* layer : {"10", "2"}) {
    metrics[absl::StrCat("pathway/", layer, "/conv")].set_mean(0.25);
    metrics[absl::StrCat("pathway/", layer, "/sparse")].set_mean(0.75);
  }
  const std::string page = made.Page();
  EXPECT_THAT(Figures(SectionOf(page, "time")), ElementsAre("25 min · 2.5×", "10 min · 1.0×"));
  EXPECT_THAT(Labels(SectionOf(page, "pathways")), ElementsAre("layer 2", "layer 10"));
  EXPECT_THAT(SectionOf(page, "pathways"), HasSubstr(R"(x="25%" width="75%")"));
}

TEST(HtmlTest, JoinsAnArchitecturesTiersAtTheirTrueSizes) {
  MadeUpSweep made({{"architecture", {"a", "b"}}, {"parameters", {"60K", "1M"}}});
  for (int index = 0; index < 4; ++index) {
    made.cell(index).set_parameters(index % 2 == 0 ? 61880 : 1'010'000);
  }
  const std::string size = SectionOf(made.Page(), "size");
  EXPECT_THAT(size, AllOf(HasSubstr(">61.9K<"), HasSubstr(">1.01M<"), HasSubstr("log scale")));
  EXPECT_THAT(Between(size, "<polyline", ">"), SizeIs(2));
}

TEST(HtmlTest, KeepsUsersTextAsText) {
  const std::string hostile = "<x>\"'&{sections}{}\x1b";
  MadeUpSweep made = Study(hostile);
  made.report.mutable_sweep()->set_name(hostile);
  made.report.mutable_judging()->set_metric(hostile);
  made.report.mutable_verdicts(0)->set_summary(hostile);
  v1::Finding& finding = *made.report.mutable_findings(0);
  finding.set_code(hostile);
  finding.set_message(hostile);
  finding.set_remedy(hostile);
  made.SetMetric(hostile, 1);
  made.SetMetric("pathway/0/" + hostile, 0.1);
  for (v1::CellSummary& cell : *made.report.mutable_cells()) {
    cell.set_family(hostile);
    (*cell.mutable_axes())[hostile] = cell.axes().at("budget");
    cell.mutable_axes()->erase("budget");
  }
  const std::string page = made.Page();
  const std::vector<std::string> mentions = Between(page, "&lt;x", "1b");
  EXPECT_THAT(mentions, SizeIs(testing::Gt(50)));
  EXPECT_THAT(mentions, testing::Each("&gt;&quot;&#39;&amp;{sections}{}\\x"));
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<x")), Not(HasSubstr("\x1b"))));
}

TEST(HtmlTest, CutsTheMiddleOfALongName) {
  std::string name;
  for (int i = 0; i < 50; ++i) name += "学";
  const std::string page = MadeUpSweep({{"architecture", {name + "-v1", name + "-v2"}}}).Page();
  EXPECT_THAT(SectionOf(page, "seeds"), AllOf(HasSubstr("学...学"), HasSubstr("学-v1</span>"),
                                              HasSubstr("title=\"" + name + "-v1\"")));
}

TEST(HtmlTest, CapsWhatALargeSweepDrawsAndSaysSo) {
  MadeUpSweep made({{"architecture", Numbered("a", 300)}, {"budget", Numbered("", 20)}});
  made.SetMetric("train_loss", 1);
  for (int i = 0; i < 600; ++i) *made.report.add_verdicts() = SampleReport().verdicts(0);
  made.report.mutable_verdicts(599)->set_outcome(v1::OUTCOME_BETTER);
  const std::string page = made.Page();
  EXPECT_THAT(SectionOf(page, "verdicts"), HasSubstr("the first 500 of 600 verdicts"));
  EXPECT_EQ(Between(page, "<span class=\"outcome ", "<").at(0), "provisional better\">better ");
  EXPECT_THAT(SectionOf(page, "seeds"), AllOf(HasSubstr("the first 12 of 20 settings"),
                                              HasSubstr("the best 20 of 300 cells")));
  EXPECT_THAT(Labels(SectionOf(page, "seeds")), SizeIs(12 * 20));
  EXPECT_THAT(SectionOf(page, "budget"), HasSubstr("the best 8 of 300 series"));
  EXPECT_THAT(SectionOf(page, "cells"), HasSubstr("the first 5,000 of 6,000 rows"));
  EXPECT_EQ(CurvesToFetch(made.report).at(0).cells_size(), 12 * 8);
  EXPECT_LT(page.size(), 2'000'000);
}

TEST(HtmlTest, ThinsManySeedsAndManyRatesButKeepsTheExtremes) {
  const std::string seeds = SectionOf(MadeUpSweep({{"architecture", {"a"}}}, 1000).Page(), "seeds");
  EXPECT_THAT(Between(seeds, "<circle", ">"), SizeIs(100));
  EXPECT_THAT(seeds,
              AllOf(HasSubstr("seed 0:"), HasSubstr("seed 999:"), HasSubstr("spaced ranks")));

  MadeUpSweep made({{"architecture", {"a"}}, {"lr", Numbered("", 1000)}});
  made.SetSeeds(555, {1.5});
  const std::string rates = SectionOf(made.Page(), "lr");
  EXPECT_THAT(Between(rates, "class=\"whisker\"", ">"), SizeIs(100));
  EXPECT_THAT(rates, AllOf(HasSubstr("a: 1.5000"), HasSubstr("Thinned")));
}

}  // namespace
}  // namespace fairsweep
