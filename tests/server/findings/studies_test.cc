// Whole sweeps: the published studies, and sound ones.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/server/findings/study.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

Values Draw(double mean, double deviation, int seeds, std::mt19937_64& random) {
  std::normal_distribution<double> noise(mean, mean * deviation);
  Values values(seeds);
  for (double& value : values) value = noise(random);
  return values;
}

// Veldanda, "Baseline Shape Decides the Verdict".
Study TernaryStudy() {
  return Study(Spec(R"({
    "architectures": [
      {"name": "gated", "family": "gated_ssm", "options": {"layers": 3, "width": 44}},
      {"name": "routed", "family": "routed", "options": {"layers": 4, "width": 64}},
      {"name": "1x52", "family": "transformer", "options": {"layers": 1, "width": 52, "ffn": 104}},
      {"name": "2x36", "family": "transformer", "options": {"layers": 2, "width": 36}},
      {"name": "3x32", "family": "transformer", "options": {"layers": 3, "width": 32}},
      {"name": "4x28", "family": "transformer", "options": {"layers": 4, "width": 28}},
      {"name": "6x24", "family": "transformer", "options": {"layers": 6, "width": 24}}],
    "grid": [
      {"name": "budget", "values": ["16M", "130M"]},
      {"name": "precision", "values": ["fp32", "ternary"]},
      {"name": "schedule", "values": ["scratch", "90/10"]},
      {"name": "stage2_lr", "values": [1e-4, 3e-3]}],
    "exclude": [
      {"architecture": ["4x28", "6x24"], "budget": "130M"},
      {"schedule": "90/10", "budget": "16M"},
      {"schedule": "90/10", "architecture": ["gated", "2x36", "3x32"]}],
    "judging": {"compare": [
      {"candidate": {"architecture": "routed"}, "against": {"family": "transformer"}},
      {"candidate": {"architecture": "gated"}, "against": {"architecture": "routed"}},
      {"candidate": {"schedule": "90/10"}, "against": {"schedule": "scratch"}}]}})"));
}

struct Published {
  double mean;
  double deviation;  // As a share of the mean.
};

Published TernaryResult(const v1::Cell& cell) {
  // At 16M in fp32 and ternary, then at 130M.
  static const std::map<std::string, std::vector<double>> means{
      {"gated", {2.704, 3.376, 1.516, 1.942}},
      {"routed", {2.808, 3.290, 1.668, 1.993}},
      {"1x52", {2.835, 3.426, 2.195, 2.311}},
      {"2x36", {3.080, 3.752, 2.169, 2.320}},
      {"3x32", {3.239, 3.870, 2.143, 2.328}},
      {"4x28", {3.411, 4.103}},
      {"6x24", {3.477, 4.162}}};
  static const std::vector<double> gated_deviations{0.041, 0.093, 0.012, 0.018};
  // 90/10 against training from scratch.
  static const std::map<std::string, double> changes{
      {"routed 1e-4", 0.153}, {"routed 3e-3", -0.047}, {"1x52 1e-4", 0.071}, {"1x52 3e-3", -0.021}};

  const auto& axes = cell.axes();
  const std::string& name = axes.at("architecture");
  const int column =
      (axes.at("budget") == "130M" ? 2 : 0) + (axes.at("precision") == "fp32" ? 0 : 1);
  double mean = means.at(name).at(column);
  if (axes.contains("stage2_lr")) mean *= 1 + changes.at(name + " " + axes.at("stage2_lr"));
  return {mean, name == "gated" ? gated_deviations[column] / mean : 0.01};
}

const std::vector<std::string> kTernaryTraps{"baseline-shape", "lr-reversal", "rank-reversal",
                                             "lr-unbracketed"};

TEST(TernaryStudy, RaisesWhatItsAuthorFound) {
  const Findings findings = TernaryStudy().Diagnose([](const v1::Cell& cell) {
    const Published result = TernaryResult(cell);
    return Around(result.mean, 3, result.deviation);
  });
  EXPECT_THAT(Codes(findings), IsSupersetOf(kTernaryTraps));
  EXPECT_EQ(findings.front().code(), "baseline-shape");
  EXPECT_THAT(findings.front().message(),
              HasSubstr("routed at 16M fp32 is 19.2% better than 6x24 and 1.0% better than 1x52 "
                        "(within seed noise), as the 5 baselines span 22.6%"));
  EXPECT_THAT(Only(findings, "lr-reversal").message(),
              HasSubstr("15.3% worse at stage2_lr 1e-4 but 4.7% better at 3e-3"));
  EXPECT_THAT(findings,
              Contains(testing::Property(&v1::Finding::message, HasSubstr("1x52 leads 3x32"))));
  EXPECT_THAT(Only(findings, "lr-unbracketed").message(), HasSubstr("stage2_lr is the highest"));
}

TEST(TernaryStudy, RaisesThemUnderSeedNoiseToo) {
  Study study = TernaryStudy();
  std::mt19937_64 random(1);
  std::map<std::string, int> raised;
  constexpr int kDraws = 200;
  for (int draw = 0; draw < kDraws; ++draw) {
    const std::vector<std::string> codes = Codes(study.Diagnose([&](const v1::Cell& cell) {
      const Published result = TernaryResult(cell);
      return Draw(result.mean, result.deviation, 3, random);
    }));
    for (const std::string& code : kTernaryTraps) {
      raised[code] += std::ranges::count(codes, code) > 0 ? 1 : 0;
    }
  }
  for (const auto& [code, count] : raised) {
    std::cout << code << " is raised in " << count << " of " << kDraws << " draws\n";
    EXPECT_GE(count, 0.95 * kDraws) << code;
  }
}

TEST(TernaryStudy, ShowsItsCaveatsBeforeTraining) {
  EXPECT_THAT(Codes(TernaryStudy().Plan()),
              ElementsAre("incomplete", "parameter-mismatch", "lr-untuned", "unequal-tuning",
                          "quantization-coverage"));
}

TEST(CwNodeStudy, HasOneSeedAndRanksThatChangeWithSize) {
  // As imported: no families or counts, and an axis that the planner does not know.
  Study study = Study::Of({"dense:transformer", "70/30:transformer", "30/70:transformer"},
                          R"("grid": [{"name": "budget", "values": ["500K", "1M", "3M", "5M"]}])");
  study.report.mutable_sweep()->set_imported(true);
  study.evidence.spec.mutable_grid(0)->set_name("Params");
  for (v1::Cell& cell : study.evidence.cells) {
    const std::string size = cell.axes().at("budget");
    cell.mutable_axes()->erase("budget");
    (*cell.mutable_axes())["Params"] = size;
    cell.clear_family();
    cell.clear_parameters();
  }
  for (Comparison& comparison : study.comparisons) {
    comparison.condition = {{"Params", comparison.condition.at("budget")}};
  }
  const std::vector<double> losses{2.6452, 2.5470, 2.5430, 2.5800, 2.6052, 2.6805,
                                   2.7756, 2.5682, 2.6541, 2.6020, 2.5918, 2.7140};
  const Findings findings =
      study.Diagnose([&](const v1::Cell& cell) { return Values{losses[cell.index()]}; });
  EXPECT_THAT(Codes(findings), ElementsAre("single-seed", "rank-reversal"));
  EXPECT_EQ(Only(findings, "single-seed").cells_size(), 12);
  EXPECT_THAT(Only(findings, "rank-reversal").message(), HasSubstr("too few seeds to test"));
}

// Matched sizes, three baseline shapes that are truly equal, two budgets and precisions, and three
// rates around the best. The candidate is better by `lead`.
Findings DiagnoseSoundSweep(double lead, const std::function<Values(double)>& seeds) {
  static Study study = Study::Of({"new:routed", "a:transformer", "b:transformer", "c:transformer"},
                                 R"("grid": [{"name": "budget", "values": ["16M", "130M"]},
                                    {"name": "precision", "values": ["fp32", "ternary"]},
                                    {"name": "lr", "values": [1e-4, 3e-4, 1e-3]}])");
  EXPECT_THAT(study.Plan(), IsEmpty());
  return study.Diagnose([&](const v1::Cell& cell) {
    double mean = cell.axes().at("budget") == "16M" ? 3 : 2;
    if (cell.axes().at("precision") == "ternary") mean *= 1.2;
    if (cell.axes().at("lr") != "3e-4") mean *= 1.08;
    return seeds(cell.family() == "routed" ? mean * (1 - lead) : mean);
  });
}

TEST(SoundSweep, RaisesNothingUnlessTheSideWithMoreShapesWins) {
  const auto around = [](double mean) { return Around(mean); };
  EXPECT_THAT(DiagnoseSoundSweep(0.1, around), IsEmpty());
  EXPECT_THAT(DiagnoseSoundSweep(0, around), IsEmpty());
  EXPECT_THAT(Codes(DiagnoseSoundSweep(-0.1, around)), ElementsAre("unequal-tuning"));
}

TEST(SoundSweep, SeldomRaisesAnythingByChance) {
  std::mt19937_64 random(2);
  constexpr int kDraws = 1000;
  // A tie is the hard case: every order and every span is then noise.
  for (const auto& [lead, bound] : {std::pair{0.1, 0.05}, std::pair{0.0, 0.10}}) {
    int any = 0;
    std::map<std::string, int> raised;
    for (int draw = 0; draw < kDraws; ++draw) {
      const Findings findings =
          DiagnoseSoundSweep(lead, [&](double mean) { return Draw(mean, 0.01, 3, random); });
      any += findings.empty() ? 0 : 1;
      for (const v1::Finding& finding : findings) ++raised[finding.code()];
    }
    std::cout << "with a lead of " << lead << ", " << any << " of " << kDraws
              << " draws raise something: " << absl::StrJoin(raised, ", ", absl::PairFormatter(" "))
              << "\n";
    EXPECT_LE(any, bound * kDraws);
  }
}

TEST(LargeSweep, GetsOneShortFindingForAllItsSettings) {
  std::vector<int> batches(500);
  std::iota(batches.begin(), batches.end(), 1);
  Study study = Study::Of({"new:routed", "wide:transformer", "deep:transformer"},
                          absl::StrCat(R"("grid": [{"name": "batch", "values": [)",
                                       absl::StrJoin(batches, ","), "]}]"));
  const Findings findings = study.DiagnoseMeans({{"new", 2.8}, {"wide", 2.81}, {"deep", 5}});
  ASSERT_THAT(Codes(findings), ElementsAre("baseline-shape"));
  EXPECT_THAT(findings[0].message(), AllOf(HasSubstr("batch 3 "), HasSubstr("; and 497 more.")));
  EXPECT_EQ(findings[0].verdicts_size(), 500);
  EXPECT_EQ(findings[0].cells_size(), 1500);
}

}  // namespace
}  // namespace fairsweep
