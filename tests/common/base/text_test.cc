#include "common/base/text.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace fairsweep {
namespace {

TEST(Text, AnyBytesBecomeStorable) {
  EXPECT_EQ(ToStorableText(std::string_view("a\0b\xff", 4), 100), "a\uFFFDb\uFFFD");
  EXPECT_EQ(ToStorableText("学習", 5), "学");
}

TEST(Text, QuotingHidesControlCharacters) {
  EXPECT_EQ(Quote("é\x1b[2J\n"), "'é\\x1b[2J\\x0a'");
  EXPECT_TRUE(IsPrintable("学習/é,\"x\""));
  EXPECT_FALSE(IsPrintable("a\tb"));
  EXPECT_FALSE(IsPrintable("\xc3"));
}

TEST(Text, AnUnknownNameGetsTheNearestOrAllOfThem) {
  const std::vector<std::string> names{"width", "batch", "lr"};
  EXPECT_EQ(UnknownName("key", "widht", names), "unknown key 'widht'; did you mean 'width'?");
  EXPECT_EQ(UnknownName("key", "batch_size", names),
            "unknown key 'batch_size'; did you mean 'batch'?");
  EXPECT_EQ(UnknownName("key", "x", names), "unknown key 'x'; expected one of: width, batch, lr");
}

}  // namespace
}  // namespace fairsweep
