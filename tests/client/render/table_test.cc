#include "client/render/table.h"

#include <gtest/gtest.h>

#include <limits>

#include "client/render/words.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/report.pb.h"

namespace fairsweep {
namespace {

TEST(TableTest, AlignsByDisplayWidthAndDropsEmptyColumns) {
  Table table;
  table.AddColumn("name");
  table.AddColumn("unused");
  table.AddColumn("n", Table::Align::kRight);
  table.AddHeading("a heading that is wider than the table");
  table.AddRow({"学習率", "", "1"});
  table.AddRow({"e\u0301\n", "", "100"});
  EXPECT_EQ(table.Render(),
            "name      n\n"
            "a heading that is wider than the table\n"
            "学習率    1\n"
            "e\u0301\\n     100\n");
}

TEST(DisplayTest, SpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(EscapeControls("é\x1b[2J\r\n\u009B\xFF\\"), R"(é\x1b[2J\r\n\xc2\x9b\xff\)");
  EXPECT_EQ(EscapeControlsInLines("a\tb\n\a"), "a\tb\n\\x07");
}

TEST(DisplayTest, TruncatesBetweenCharacters) {
  EXPECT_EQ(Truncate("学習率です", 10), "学習率です");
  EXPECT_EQ(Truncate("学習率です", 8), "学習...");
  EXPECT_EQ(Truncate("long", 2), "..");
  EXPECT_EQ(Truncate("long", 0), "");
}

TEST(DisplayTest, QuotesForAShellOnlyWhereNeeded) {
  EXPECT_EQ(ShellWord("a/b.yaml"), "a/b.yaml");
  EXPECT_EQ(ShellWord("it's $x"), R"('it'\''s $x')");
  EXPECT_EQ(ShellWord(""), "''");
}

TEST(WordsTest, FormatsSingleValues) {
  EXPECT_EQ(EnumWords(v1::OUTCOME_WITHIN_NOISE), "within noise");
  EXPECT_EQ(FormatMetric(2.80814), "2.8081");
  EXPECT_EQ(FormatMetric(3e-4), "3.00e-04");
  EXPECT_EQ(FormatMetric(-std::numeric_limits<double>::quiet_NaN()), "nan");
  EXPECT_EQ(FormatThousands(999), "999");
  EXPECT_EQ(FormatThousands(169'906'944), "169,906,944");
  EXPECT_EQ(FormatSpan(absl::Seconds(-5)), "0s");
  EXPECT_EQ(FormatSpan(absl::Seconds(185)), "3m05s");
  EXPECT_EQ(FormatSpan(absl::Minutes(130)), "2h10m");
  EXPECT_EQ(FormatSpan(absl::Hours(76)), "3d04h");
}

}  // namespace
}  // namespace fairsweep
