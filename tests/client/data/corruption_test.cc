#include "client/data/corruption.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace fairsweep::data {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

// A change here changes the hash of every run that is scored on corrupted copies.
TEST(CorruptionTest, IsGolden) {
  constexpr std::string_view kText = "A CHARMING, ÉMOUVANT\u00A0FILM 😀!";
  EXPECT_EQ((Noise{0, 0.2}.Corrupt(kText, kLetters)), "A CHARuING, ÉgOUVANk\u00A0FILM 😀!");
  EXPECT_EQ((Noise{0, 0.5}.Corrupt(kText, kLetters)), "A CHbfuING, ÉgvaqANk\u00A0FInu 😀!");
  EXPECT_EQ((Noise{7, 0.5}.Corrupt(kText, kLetters)), "A uHARMaxG, ÉrOuVANi\u00A0FILM 😀!");
  tokenizers::Tokens tokens{0, 1, 2, 3, 4, 5, 6, 7};
  Noise{3, 0.5}.Corrupt(tokens, tokenizers::Tokens{100, 101, 102});
  EXPECT_THAT(tokens, testing::ElementsAre(100, 1, 100, 3, 101, 5, 6, 100));
}

TEST(CorruptionTest, HitsItsRateWithEveryLetterAndAHigherRateOnlyAdds) {
  const std::string text(100, '#');
  std::string low;
  std::string high;
  for (uint64_t example = 0; example < 2600; ++example) {
    low += Noise{example, 0.1}.Corrupt(text, kLetters);
    high += Noise{example, 0.2}.Corrupt(text, kLetters);
  }
  // Each bound is about four standard deviations.
  EXPECT_NEAR(static_cast<double>(std::ranges::count(low, '#')), 234'000, 600);
  for (const char letter : kLetters) {
    EXPECT_NEAR(static_cast<double>(std::ranges::count(high, letter)), 2000, 180) << letter;
  }
  EXPECT_TRUE(std::ranges::equal(low, high, [](char a, char b) { return a == '#' || a == b; }));
  EXPECT_EQ((Noise{0, 1}.Corrupt("é \t学\n", "x")), "x \tx\n");
}

}  // namespace
}  // namespace fairsweep::data
