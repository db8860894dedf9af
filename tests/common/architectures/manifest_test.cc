#include "common/architectures/manifest.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/architectures/family.h"

namespace fairsweep {
namespace {

Manifest ManifestOf(std::string_view name, const Options& given, int64_t vocabulary = 256,
                    int64_t context = 256) {
  const Family& family = *FindFamily(name);
  const int64_t classes = family.task == Task::kClassification ? 2 : 0;
  return family.manifest(std::get<Options>(ResolveOptions(family, given)),
                         {vocabulary, context, classes});
}

TEST(ManifestTest, HasThePublishedCounts) {
  struct Case {
    std::string family;
    Options options;
    int64_t parameters;
    int64_t full_precision;
  };
  const std::vector<Case> cases = {
      {"transformer", {{"layers", 1}, {"width", 52}, {"ffn", 104}}, 61'880, 13'624},
      {"transformer", {{"layers", 2}, {"width", 36}}, 59'112, 9'576},
      {"transformer", {{"layers", 3}, {"width", 32}}, 61'888, 8'640},
      {"transformer", {{"layers", 4}, {"width", 28}}, 59'640, 7'672},
      {"transformer", {{"layers", 6}, {"width", 24}}, 60'528, 6'768},
      {"routed", {{"layers", 4}, {"width", 64}}, 60'800, 1'408},
      {"gated_ssm", {{"layers", 3}, {"width", 44}}, 64'196, 1'012},
  };
  for (const Case& c : cases) {
    const Manifest manifest = ManifestOf(c.family, c.options);
    EXPECT_EQ(manifest.ParameterCount(), c.parameters);
    EXPECT_EQ(manifest.FullPrecisionCount(), c.full_precision);
  }
}

TEST(ManifestTest, CwNodeHasThePublishedCounts) {
  struct Case {
    int64_t layers;
    int64_t external;
    int64_t internal;
    int64_t parameters;
  };
  const std::vector<Case> cases = {
      {2, 480, 0, 502'272},    {2, 399, 65, 501'754},     {2, 255, 100, 494'554},
      {2, 688, 0, 1'003'136},  {2, 573, 93, 999'482},     {2, 369, 144, 997'034},
      {3, 982, 0, 3'007'076},  {3, 819, 133, 2'996'207},  {3, 530, 205, 2'984'276},
      {3, 1273, 0, 5'007'119}, {3, 1062, 173, 4'992'740}, {3, 690, 266, 4'983'812},
  };
  for (const auto& [layers, external, internal, parameters] : cases) {
    const Options options = {{"layers", layers},
                             {"width", 16},
                             {"external_width", external},
                             {"internal_width", internal}};
    EXPECT_EQ(ManifestOf("cw_node", options, 113, 64).ParameterCount(), parameters);
  }
}

TEST(ManifestTest, TheTinyBertIsNearlyAllEmbeddings) {
  const Manifest manifest =
      ManifestOf("bert", {{"layers", 4}, {"width", 4}, {"heads", 2}, {"ffn", 8}}, 30'522, 128);
  EXPECT_EQ(manifest.ParameterCount(), 123'334);
  EXPECT_EQ(manifest.EmbeddingCount(), (30'522 + 128 + 2) * 4);
  EXPECT_EQ(100 * manifest.EmbeddingCount() / manifest.ParameterCount(), 99);
}

TEST(ManifestTest, AFrozenEmbeddingIsCountedApart) {
  Options options = {{"layers", 24}, {"width", 768}, {"ffn", 2048}, {"embedding", "frozen"}};
  const Manifest decoder = ManifestOf("decoder", options, 50'257);
  EXPECT_EQ(decoder.ParameterCount(), 169'906'944);
  EXPECT_EQ(decoder.FrozenCount(), 50'257 * 768);
  EXPECT_EQ(decoder.EmbeddingCount(), 0);

  options["layers"] = 3;
  options.insert({{"loops", 8}});
  const int64_t looped = ManifestOf("decoder", options, 50'257).ParameterCount();
  options.insert({{"waves", 256}});
  EXPECT_EQ(ManifestOf("hypersurface", options, 50'257).ParameterCount() - looped, 3 * 23 * 256);
  options.insert({{"modulation", true}});
  EXPECT_EQ(ManifestOf("hypersurface", options, 50'257).ParameterCount(), 27'162'624);
}

TEST(ManifestTest, ParametersStartAsSpecified) {
  const Options small = {{"layers", 1}, {"width", 16}};
  const Manifest cw_node =
      ManifestOf("cw_node", {{"layers", 1}, {"width", 16}, {"internal_width", 25}});
  const Manifest bert = ManifestOf("bert", small);
  const Manifest torch = ManifestOf("bert", {{"layers", 1}, {"width", 16}, {"init", "torch"}});
  const Manifest decoder = ManifestOf("decoder", small);
  const Manifest waves = ManifestOf("hypersurface", small);
  const auto expect = [](const Manifest& manifest, const std::string& name, Distribution expected) {
    SCOPED_TRACE(name);
    const auto found = std::ranges::find(manifest.parameters, name, &ParameterSpec::name);
    ASSERT_NE(found, manifest.parameters.end());
    EXPECT_EQ(found->initial.kind, expected.kind);
    EXPECT_DOUBLE_EQ(found->initial.scale, expected.scale);
  };
  expect(cw_node, "blocks.0.out.weight", Distribution::Constant(0));
  expect(cw_node, "blocks.0.external.hidden.0.weight", Distribution::Normal(0.02));
  expect(cw_node, "blocks.0.internal.input.weight", Distribution::Normal(1));
  expect(cw_node, "blocks.0.internal.hidden.0.weight", Distribution::Normal(0.1));
  expect(cw_node, "blocks.0.internal.output.weight", Distribution::Normal(0.2));
  expect(bert, "types", Distribution::Normal(0.02));
  expect(bert, "pooler.bias", Distribution::Constant(0));
  expect(torch, "pooler.bias", Distribution::Uniform(0.25));
  expect(decoder, "tokens", Distribution::Normal(0.25));
  expect(decoder, "blocks.0.ffn.down", Distribution::Uniform(std::sqrt(6.0 / (16 + 48))));
  expect(waves, "blocks.0.qkv", Distribution::Uniform(std::sqrt(0.9 * 6 / (16 + 16))));
  expect(waves, "blocks.0.surface.up.amplitude",
         Distribution::Normal(std::sqrt(2.7 / (256 * (16 + 96)))));
  expect(waves, "blocks.0.surface.up.column.frequency", Distribution::Uniform(2.5));
  expect(waves, "blocks.0.surface.up.loop.frequency", Distribution::Uniform(0.5));
  expect(waves, "blocks.0.surface.attention.matrix.frequency", Distribution::Uniform(0.5));
}

TEST(ManifestTest, QuantizedPositionsLeaveOnlyNormsInFullPrecision) {
  const Manifest manifest =
      ManifestOf("transformer", {{"layers", 1}, {"width", 52}, {"quantize_positions", true}});
  EXPECT_EQ(manifest.FullPrecisionCount(), 3 * 2 * 52);
}

TEST(ManifestTest, ASinglePathwayHasNoRouter) {
  const Manifest manifest = ManifestOf(
      "routed", {{"layers", 1}, {"width", 8}, {"pathways", std::vector<std::string>{"conv"}}});
  EXPECT_EQ(manifest.ParameterCount(), 2 * 256 * 8 + 2 * 2 * 8 + 5 * 8);
}

TEST(ManifestTest, TheLargestModelsHaveUniqueNamesAndCountsThatFit) {
  for (const Family& family : AllFamilies()) {
    Options largest;
    for (const OptionSpec& spec : family.options) {
      if (spec.type == OptionType::kInteger) largest[spec.name] = spec.max;
    }
    const Manifest manifest = ManifestOf(family.name, largest, kMaxVocabulary, kMaxContext);
    std::set<std::string> names;
    double count = 0;
    for (const ParameterSpec& parameter : manifest.parameters) {
      EXPECT_TRUE(names.insert(parameter.name).second) << parameter.name;
      double elements = 1;
      for (const int64_t size : parameter.shape) elements *= static_cast<double>(size);
      count += elements;
    }
    EXPECT_LT(count, 0x1p53) << "JSON readers must hold it exactly too";
    EXPECT_EQ(static_cast<double>(manifest.ParameterCount()), count);
  }
}

}  // namespace
}  // namespace fairsweep
