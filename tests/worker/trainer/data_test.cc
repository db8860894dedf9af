#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "tests/worker/trainer/fixtures.h"
#include "worker/trainer/data/dataset.h"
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

TEST(RandomStreamTest, AShuffleHasEachElementOnce) {
  for (const int64_t size : {1, 2, 63, 64, 65, 1000}) {
    std::set<int64_t> seen;
    for (int64_t i = 0; i < size; ++i) seen.insert(RandomStream(size).Shuffled(i, size));
    EXPECT_EQ(std::ssize(seen), size);
    EXPECT_EQ(*seen.rbegin(), size - 1);
  }
}

TEST(RandomStreamTest, EveryShuffleIsAsLikely) {
  std::map<std::array<int64_t, 3>, int> counts;
  for (uint64_t seed = 0; seed < 24'000; ++seed) {
    const RandomStream stream = RandomStream(0).Fork(seed);
    ++counts[{stream.Shuffled(0, 4), stream.Shuffled(1, 4), stream.Shuffled(2, 4)}];
  }
  EXPECT_EQ(counts.size(), 24);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 124);  // Four deviations.
}

TEST(CorpusTest, AnEvaluationMakesEachTokenATargetOnce) {
  const TemporaryFile file(Counting(15));
  const Corpus corpus(file.path(), {256, 3});
  ASSERT_EQ(corpus.size(), 4);
  EXPECT_EQ(corpus.Pick(0, 4), (Sequence{{0, 1, 2}, {1, 2, 3}}));
  EXPECT_EQ(corpus.Pick(1, 4), (Sequence{{3, 4, 5}, {4, 5, 6}}));
  EXPECT_EQ(corpus.Pick(3, 4), (Sequence{{9, 10, 11}, {10, 11, 12}}));
  EXPECT_EQ(corpus.Pick(1, 2), corpus.Pick(2, 4));
}

TEST(CorpusTest, AProbeSpansAFileOfFewWindows) {
  const TemporaryFile file(Counting(101));
  EXPECT_EQ(Corpus(file.path(), {256, 1}).Pick(59, 60), (Sequence{{98}, {99}}));
}

TEST(CorpusTest, NeedsOneWholeWindow) {
  const TemporaryFile file(Counting(4));
  const Corpus corpus(file.path(), {256, 3});
  EXPECT_EQ(corpus.size(), 1);
  EXPECT_THAT(corpus.Sample(0, 1, 1), ElementsAre(Sequence{{0, 1, 2}, {1, 2, 3}}));
  EXPECT_THROW(Corpus(file.path(), {256, 4}), BadInput);
}

TEST(CorpusTest, ATokenIsAsWideAsItsVocabularyNeeds) {
  for (const auto& [size, width] : {std::pair{256, 1}, {257, 2}, {65'536, 2}, {65'537, 4}}) {
    const TemporaryFile file(Counting(3, width, size - 3));
    EXPECT_EQ(Corpus(file.path(), {size, 1}).Pick(1, 2), (Sequence{{size - 2}, {size - 1}}));
  }
}

TEST(CorpusTest, RefusesWhatIsNotOfItsVocabulary) {
  const TemporaryFile file(Counting(3, 2, 298));
  const Corpus corpus(file.path(), {300, 2});
  EXPECT_THAT([&] { corpus.Sample(0, 1, 1); },
              IsRefusedWith("has the token 300 at byte 4, and the vocabulary ends at 299"));
  const auto open_as_wider = [&] { return Corpus(file.path(), {70'000, 1}).size(); };
  EXPECT_THAT(open_as_wider, IsRefusedWith("6 bytes, and each token of this vocabulary takes 4"));
}

TEST(CorpusTest, SamplesEveryWindowEquallyOften) {
  const TemporaryFile file(Counting(10));
  std::array<int, 8> counts{};
  for (const auto& [tokens, targets] : Corpus(file.path(), {256, 2}).Sample(0, 1, 8000)) {
    ASSERT_EQ(targets[1], tokens[0] + 2);
    ++counts.at(tokens[0]);
  }
  for (const int count : counts) EXPECT_NEAR(count, 1000, 120);  // Four deviations.
}

TEST(CorpusTest, BatchesDependOnSeedAndStepAlone) {
  const TemporaryFile file(Counting(256));
  const Corpus corpus(file.path(), {256, 4});
  const Batch batch = corpus.Sample(1, 2, 8);
  EXPECT_NE(corpus.Sample(1, 3, 8), batch);
  EXPECT_NE(corpus.Sample(2, 2, 8), batch);
  EXPECT_NE(corpus.Sample(2, 1, 8), batch);
  EXPECT_EQ(corpus.Sample(1, 2, 8), batch);
}

}  // namespace
}  // namespace fairsweep::trainer
