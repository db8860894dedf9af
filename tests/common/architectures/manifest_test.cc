#include "common/architectures/manifest.h"

#include <gtest/gtest.h>

#include <set>

#include "common/architectures/registry.h"

namespace fairsweep {
namespace {

Manifest ManifestOf(std::string_view name, const Options& given, int64_t vocabulary = 256,
                    int64_t context = 256) {
  const Family& family = *FindFamily(name);
  return family.manifest(std::get<Options>(ResolveOptions(family, given)), vocabulary, context);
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
