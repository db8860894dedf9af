#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "tests/worker/trainer/fixtures.h"
#include "worker/trainer/data/corpus.h"
#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {
namespace {

using ::testing::ElementsAre;

TEST(RandomStreamTest, IsSplitMix64) {
  const RandomStream stream(1234567);
  EXPECT_EQ(stream.Bits(0), 6457827717110365317U);
  EXPECT_EQ(stream.Bits(1), 3203168211198807973U);
  EXPECT_EQ(stream.Bits(2), 9817491932198370423U);
}

TEST(CorpusTest, TilesMakeEachTokenATargetOnce) {
  const CountingFile file(12);
  const Corpus corpus(file.path(), 3);
  ASSERT_EQ(corpus.TileCount(), 3);
  EXPECT_THAT(corpus.Tiles(0, 3, 1), ElementsAre(0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9));
  EXPECT_THAT(corpus.Tiles(0, 2, 2), ElementsAre(0, 1, 2, 3, 6, 7, 8, 9));
}

TEST(CorpusTest, NeedsOneWholeWindow) {
  const CountingFile file(4);
  EXPECT_EQ(Corpus(file.path(), 3).TileCount(), 1);
  EXPECT_THAT(Corpus(file.path(), 3).Sample(0, 1, 1), ElementsAre(0, 1, 2, 3));
  EXPECT_THROW(Corpus(file.path(), 4), BadInput);
}

TEST(CorpusTest, SamplesEveryWindowEquallyOften) {
  const CountingFile file(10);
  const Windows windows = Corpus(file.path(), 2).Sample(0, 1, 8000);
  std::array<int, 8> counts{};
  for (size_t i = 0; i < windows.size(); i += 3) {
    ASSERT_EQ(windows[i + 2], windows[i] + 2);
    ++counts.at(windows[i]);
  }
  for (const int count : counts) EXPECT_NEAR(count, 1000, 120);  // Four deviations.
}

TEST(CorpusTest, BatchesDependOnSeedAndStepAlone) {
  const CountingFile file(256);
  const Corpus corpus(file.path(), 4);
  const Windows batch = corpus.Sample(1, 2, 8);
  EXPECT_NE(corpus.Sample(1, 3, 8), batch);
  EXPECT_NE(corpus.Sample(2, 2, 8), batch);
  EXPECT_NE(corpus.Sample(2, 1, 8), batch);
  EXPECT_EQ(corpus.Sample(1, 2, 8), batch);
}

}  // namespace
}  // namespace fairsweep::trainer
