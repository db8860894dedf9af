#include <algorithm>
#include <numeric>
#include <vector>

#include "tests/worker/trainer/fixtures.h"
#include "worker/trainer/data/dataset.h"

namespace fairsweep::trainer {
namespace {

using ::testing::UnorderedElementsAreArray;

constexpr DataShape kShape = {.vocabulary = 1000, .context = 4, .classes = 500};

std::string Example(int64_t label, int length) {
  return LittleEndian(label, 4) + LittleEndian(length, 4) + Counting(length, 2, 300);
}

// Each has its number as its label.
std::string Numbered(int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) bytes += Example(i, 1 + i % 6);
  return bytes;
}

std::vector<int64_t> Labels(const Examples& examples, uint64_t seed, int64_t first_step,
                            int64_t steps, int64_t batch) {
  std::vector<int64_t> labels;
  for (int64_t step = first_step; step < first_step + steps; ++step) {
    for (const Sequence& row : examples.Sample(seed, step, batch)) labels.push_back(row.targets[0]);
  }
  return labels;
}

TEST(ExamplesTest, TruncatingKeepsTheLastToken) {
  const TemporaryFile file(Example(7, 1) + Example(0, 4) + Example(499, 9));
  const Examples examples(file.path(), kShape);
  ASSERT_EQ(examples.size(), 3);
  EXPECT_EQ(examples.Pick(0, 3), (Sequence{{300}, {7}}));
  EXPECT_EQ(examples.Pick(1, 3), (Sequence{{300, 301, 302, 303}, {0}}));
  EXPECT_EQ(examples.Pick(2, 3), (Sequence{{300, 301, 302, 308}, {499}}));
  EXPECT_EQ(examples.MeanLength(), 3);
}

TEST(ExamplesTest, EachEpochIsANewShuffleOfThemAll) {
  const TemporaryFile file(Numbered(100));
  const Examples examples(file.path(), kShape);
  std::vector<int64_t> all(100);
  std::iota(all.begin(), all.end(), 0);
  const std::vector<int64_t> first = Labels(examples, 1, 1, 100, 1);
  const std::vector<int64_t> second = Labels(examples, 1, 101, 100, 1);
  EXPECT_THAT(first, UnorderedElementsAreArray(all));
  EXPECT_THAT(second, UnorderedElementsAreArray(all));
  EXPECT_NE(first, all);
  EXPECT_NE(first, second);
  EXPECT_NE(first, Labels(examples, 2, 1, 100, 1));

  // The thirteenth batch of eight spans both.
  std::vector<int64_t> across(first.end() - 4, first.end());
  across.insert(across.end(), second.begin(), second.begin() + 4);
  EXPECT_THAT(Labels(examples, 1, 13, 1, 8), UnorderedElementsAreArray(across));
  EXPECT_TRUE(std::ranges::is_sorted(examples.Sample(1, 13, 8), {},
                                     [](const Sequence& row) { return -std::ssize(row.tokens); }));
}

TEST(ExamplesTest, ASmallIndexFindsTheSameExamples) {
  const TemporaryFile file(Numbered(101));
  const Examples whole(file.path(), kShape);
  const Examples thinned(file.path(), kShape, /*max_marks=*/6);
  for (int64_t i = 0; i < 101; ++i) EXPECT_EQ(thinned.Pick(i, 101), whole.Pick(i, 101));
}

TEST(ExamplesTest, AProbeSpansAFileThatIsSortedByLabel) {
  const TemporaryFile file(Numbered(100));
  EXPECT_EQ(Examples(file.path(), kShape).Pick(59, 60).targets[0], 98);
}

TEST(ExamplesTest, NamesWhatIsWrongWithAFile) {
  const std::string good = Example(1, 2);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "has no examples"},
      {good + "abc", "at byte 12, runs past the end"},
      {good.substr(0, 11), "at byte 0, runs past the end"},
      {LittleEndian(0, 4) + LittleEndian(-1, 4), "runs past the end"},
      {good + Example(1, 0), "at byte 12, has no tokens"},
      {Example(500, 1), "has the label 500, and the classes end at 499"},
      {Example(0, 701), "has the token 1000 at byte 1408, and the vocabulary ends at 999"},
  };
  for (const auto& [bytes, cause] : cases) {
    const TemporaryFile file(bytes);
    EXPECT_THAT([&] { Examples(file.path(), kShape).Pick(0, 1); }, IsRefusedWith(cause));
  }
}

}  // namespace
}  // namespace fairsweep::trainer
