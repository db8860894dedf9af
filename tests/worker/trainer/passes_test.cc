#include "worker/trainer/training/passes.h"

#include <gtest/gtest.h>

#include "common/architectures/family.h"

namespace fairsweep::trainer {
namespace {

PassSizer SizerOf(std::string_view family, int64_t width, int64_t vocabulary, int64_t context,
                  Options options = {}, int64_t gpu_bytes = 0) {
  options.insert({{"layers", 1}, {"width", width}});
  Run run{.family = FindFamily(family)};
  run.options = std::get<Options>(ResolveOptions(*run.family, options));
  run.data.vocabulary = vocabulary;
  run.recipe.context = context;
  return {run, run.BuildManifest(), /*on_cpu=*/gpu_bytes == 0, gpu_bytes};
}

Batch OfLength(size_t length, size_t count) {
  return Batch(count, {.tokens = std::vector<int64_t>(length)});
}

// Another size would round the stored results of a run differently.
TEST(PassSizerTest, ByteLevelPassesOnACpuHave1024Tokens) {
  const PassSizer sizer = SizerOf("transformer", 52, 256, 256);
  EXPECT_EQ(sizer.SafeSize(), 4);
  EXPECT_EQ(sizer.NextSize(OfLength(256, 40)), 4);
  EXPECT_EQ(sizer.NextSize(OfLength(256, 3)), 3);
  EXPECT_EQ(SizerOf("transformer", 2048, 256, 256).NextSize(OfLength(256, 3)), 1);
}

TEST(PassSizerTest, ALargeHeadIsSharedByManyTokens) {
  EXPECT_EQ(SizerOf("decoder", 768, 50'257, 64).SafeSize(), 12);
}

TEST(PassSizerTest, AGpusPassesFollowItsMemory) {
  const auto sequences = [](int64_t gibibytes) {
    return SizerOf("decoder", 768, 50'257, 1024, {{"layers", 12}}, gibibytes << 30).SafeSize();
  };
  EXPECT_EQ(sequences(8), 1);
  EXPECT_EQ(sequences(80), 7);
  EXPECT_EQ(sequences(140), 13);
}

TEST(PassSizerTest, AWideInternalPoolMakesPassesSmaller) {
  EXPECT_EQ(SizerOf("cw_node", 16, 113, 64, {{"internal_width", 128}}).SafeSize(), 8);
}

TEST(PassSizerTest, ShortExamplesGetAPassOfTheirOwnIfThereAreEnough) {
  Batch batch = OfLength(3, 32);
  batch[0].tokens.resize(20);
  batch[1].tokens.resize(19);
  const PassSizer sizer = SizerOf("bert", 4, 30'522, 128);
  EXPECT_EQ(sizer.NextSize(batch), 2);
  batch.resize(10);
  EXPECT_EQ(sizer.NextSize(batch), 10);
}

}  // namespace
}  // namespace fairsweep::trainer
