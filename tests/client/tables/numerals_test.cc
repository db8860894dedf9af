#include "client/tables/numerals.h"

#include "client/tables/read_table.h"
#include "tests/support/must.h"

namespace fairsweep::tables {
namespace {

using enum DecimalMark;

// The first field of a table, whose header names its columns "a" and "b".
absl::StatusOr<std::optional<double>> First(const std::string& text,
                                            std::optional<DecimalMark> given = {}) {
  const Table table = Must(ReadTable(text, std::vector<std::string>{"a", "b"}));
  return NumeralReader(table, 0, given).Read(table.rows.At(0, 0));
}

TEST(Numerals, ReadsWhatSpreadsheetsWrite) {
  EXPECT_EQ(ParseNumeral("1,234,567.5", kPoint), 1234567.5);
  EXPECT_EQ(ParseNumeral("1.234.567,5", kComma), 1234567.5);
  EXPECT_EQ(ParseNumeral("1\u202F234,5", kComma), 1234.5);
  EXPECT_EQ(ParseNumeral("1'234.5", kPoint), 1234.5);
  EXPECT_EQ(ParseNumeral("\u22123,00E-04", kComma), -3e-4);
  EXPECT_EQ(ParseNumeral("3,33\u00A0%", kComma), 0.0333);
  EXPECT_EQ(ParseNumeral("０．２５", kPoint), 0.25);
  EXPECT_EQ(ParseNumeral("+.5", kPoint), 0.5);
}

TEST(Numerals, RefusesLookalikes) {
  for (const char* text :
       {"", ".", "-", "e5", "1e", "1e999", "1,23", "0,123", "1234,567", "1,234 567", "1.2.3",
        "0x10", "1_0", "3k", "nan", "about 3", "0.9,0.95"}) {
    EXPECT_EQ(ParseNumeral(text, kPoint), std::nullopt) << text;
  }
}

TEST(Numerals, TheColumnSettlesAnAmbiguousNumber) {
  EXPECT_EQ(Must(First("a;b\n1,234;0.5\n0,5;0.5")), 1.234);
  EXPECT_EQ(Must(First("a;b\n1,234;0,5\n0.5;0,5")), 1234);
  EXPECT_EQ(Must(First("a,b\n16.000,0.5\n1.300.000,0.5")), 16000);
}

TEST(Numerals, OtherwiseTheTableDoes) {
  EXPECT_EQ(Must(First("a,b\n1.234,x")), 1.234);
  EXPECT_EQ(Must(First("a,b\n\"1,234\",0.5")), 1234);
  EXPECT_EQ(Must(First("a;b\n1,234;0,5")), 1.234);
  EXPECT_EQ(Must(First("a;b\n1.234;0,5")), 1234);
  EXPECT_EQ(Must(First("a;b\n1.234;0.5")), 1.234);
  EXPECT_EQ(Must(First("a\tb\n1,234\t0,5")), 1.234);
}

TEST(Numerals, WhatStaysAmbiguousNeedsTheMarkGiven) {
  for (const char* text : {"a;b\n1,234;x", "a;b\n1.234;x", "a,b\n\"1,234\",x", "a;b\n1,234;0.5",
                           "a,b\n1.234,\"0,1\"", "a;b\n1,234;x\n0,5;x\n0.5;x"}) {
    EXPECT_THAT(First(text).status(), IsError(absl::StatusCode::kInvalidArgument, "could be"))
        << text;
    EXPECT_EQ(*Must(First(text, kPoint)) + *Must(First(text, kComma)), 1234 + 1.234) << text;
  }
}

}  // namespace
}  // namespace fairsweep::tables
