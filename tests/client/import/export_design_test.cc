#include "tests/client/import/import_fixture.h"

namespace fairsweep::importer {
namespace {

class ExportDesignTest : public ImportTest {
 protected:
  ExportDesignTest() { options_ = {}; }

  // Cells "a" and "b" with so many seeds. `first` and `rest` end the first row and the others.
  static std::string Export(int a, int b, std::string_view columns = "",
                            std::string_view first = "", std::string_view rest = "") {
    std::string csv = absl::StrCat(
        "sweep,run,architecture,family,seed,state,attempt_count,metric,value", columns, "\n");
    for (int row = 0; row < a + b; ++row) {
      absl::StrAppend(&csv, "s,r,", row < a ? "a" : "b", ",f,", row < a ? row : row - a,
                      ",succeeded,1,loss,", row, row == 0 ? first : rest, "\n");
    }
    return csv;
  }

  static constexpr std::string_view kColumns = ",sweep_goal,sweep_look_count,sweep_design";
  static constexpr std::string_view kFirst =
      R"(,maximize,6,"{""seeds"":{""range"":{""min"":3,""max"":20}},""judging"":{)"
      R"(""metric"":""loss"",""look_rule"":""LOOK_RULE_LAST_HALF"",""alpha"":0.01,""compare"":[)"
      R"({""candidate"":{""architecture"":""a""},""against"":{""architecture"":""b""}}]}}")";
  static constexpr std::string_view kRest = ",maximize,6,";
};

TEST_F(ExportDesignTest, OfTheFirstReleasePaysForTheLooksThatItsSeedsSuggest) {
  EXPECT_EQ(Read(Export(3, 3)).request.look_count(), 1);
  EXPECT_THAT(Read(Export(3, 3)).notes, IsEmpty());
  EXPECT_EQ(Read(Export(2, 3)).request.look_count(), 2);
  const Draft draft = Read(Export(20, 20));
  EXPECT_EQ(draft.request.look_count(), 5);
  EXPECT_EQ(draft.request.spec().judging().look_rule(), v1::LOOK_RULE_EVEN);
  EXPECT_THAT(draft.notes,
              ElementsAre(HasSubstr("5 looks of a range up to 20 seeds are paid for")));
}

TEST_F(ExportDesignTest, OfTheFirstReleaseTakesItsSeedsFromItsSweepFile) {
  Claim("seeds: 5");
  EXPECT_EQ(Read(Export(5, 5)).request.look_count(), 1);
  EXPECT_EQ(Read(Export(6, 6)).request.look_count(), 2);
  Claim("seeds: {min: 3, max: 20}");
  const Draft draft = Read(Export(3, 5));
  EXPECT_EQ(draft.request.look_count(), 5);
  EXPECT_EQ(draft.request.spec().seeds().range().max(), 20);
  EXPECT_EQ(draft.request.spec().judging().look_rule(), v1::LOOK_RULE_EVEN);
}

TEST_F(ExportDesignTest, KeepsItsLooksUnderOtherClaims) {
  Claim("alpha: 0.1");
  const Draft draft = Read(Export(3, 5, kColumns, kFirst, kRest));
  const v1::SweepSpec& spec = draft.request.spec();
  EXPECT_EQ(draft.request.look_count(), 6);
  EXPECT_EQ(spec.seeds().range().min(), 3);
  EXPECT_EQ(spec.judging().look_rule(), v1::LOOK_RULE_LAST_HALF);
  EXPECT_EQ(spec.judging().goal(), v1::GOAL_MAXIMIZE);
  EXPECT_EQ(spec.judging().alpha(), 0.1);
  EXPECT_THAT(spec.judging().compare(), IsEmpty());
}

TEST_F(ExportDesignTest, KeepsItsLooksAndGoalWhenRowsAreDropped) {
  for (const std::string& table :
       {Export(3, 5, kColumns, kRest, kRest), Export(2, 0, kColumns, kFirst, kRest)}) {
    const Draft draft = Read(table);
    EXPECT_EQ(draft.request.look_count(), 6);
    EXPECT_FALSE(draft.request.spec().seeds().has_range());
    EXPECT_EQ(draft.request.spec().judging().look_rule(), v1::LOOK_RULE_EVEN);
    EXPECT_EQ(draft.request.spec().judging().goal(), v1::GOAL_MAXIMIZE);
    EXPECT_THAT(draft.notes, ElementsAre(HasSubstr("claims")));
  }
}

TEST_F(ExportDesignTest, OfSweepsWithOtherMetricsOrGoalsAreNotMixed) {
  EXPECT_THAT(Refusal(Export(1, 1) + "s,r,c,f,0,succeeded,1,accuracy,1\n"),
              HasSubstr(":4: column 'metric': 'accuracy' here, but 'loss' above"));
  EXPECT_THAT(Refusal(Export(1, 1, kColumns, kRest, ",minimize,1,")), HasSubstr("'sweep_goal'"));
}

}  // namespace
}  // namespace fairsweep::importer
