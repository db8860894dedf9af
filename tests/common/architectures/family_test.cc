#include "common/architectures/family.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fairsweep {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Names = std::vector<std::string>;

std::variant<Options, OptionError> Resolve(std::string_view family, Options given) {
  given.insert({{"layers", 2}, {"width", 24}});
  return ResolveOptions(*FindFamily(family), given);
}

Options Resolved(std::string_view family, const Options& given = {}) {
  const auto result = Resolve(family, given);
  return std::get<Options>(result);
}

TEST(RegistryTest, FindsFamiliesByName) {
  for (const Family& family : AllFamilies()) EXPECT_EQ(FindFamily(family.name), &family);
  EXPECT_EQ(FindFamily("transfomer"), nullptr);
}

TEST(ResolveOptionsTest, FillsDefaults) {
  EXPECT_EQ(Resolved("transformer"), (Options{{"layers", 2},
                                              {"width", 24},
                                              {"heads", 4},
                                              {"ffn", 96},
                                              {"positions", "learned"},
                                              {"quantize_positions", false},
                                              {"init", "fan_in"}}));
  EXPECT_EQ(IntegerOption(Resolved("gated_ssm"), "ffn"), 48);
}

TEST(ResolveOptionsTest, IsCompleteAndIdempotent) {
  for (const Family& family : AllFamilies()) {
    const Options resolved = Resolved(family.name, {{"init", "gpt2"}});
    EXPECT_EQ(resolved.size(), family.options.size());
    EXPECT_EQ(Resolved(family.name, resolved), resolved);
  }
}

TEST(ResolveOptionsTest, OrdersPathwaysAndDropsRepeats) {
  const Options options = Resolved("routed", {{"pathways", Names{"sparse", "conv", "sparse"}}});
  EXPECT_THAT(ChoiceListOption(options, "pathways"), ElementsAre("conv", "sparse"));
}

TEST(ResolveOptionsTest, OptionsWithoutEffectDoNotVary) {
  const Names only = {"recurrence"};
  EXPECT_EQ(
      Resolved("routed", {{"pathways", only}, {"kernel", 9}, {"top_k", 2}, {"head_width", 8}}),
      Resolved("routed", {{"pathways", only}}));
  EXPECT_EQ(Resolved("transformer", {{"positions", "rope"}, {"quantize_positions", true}}),
            Resolved("transformer", {{"positions", "rope"}}));
  EXPECT_EQ(Resolved("cw_node", {{"internal_depth", 5}}), Resolved("cw_node"));
  EXPECT_NE(Resolved("routed", {{"kernel", 9}}), Resolved("routed"));
}

TEST(ResolveOptionsTest, NamesTheOptionAndTheCause) {
  struct Case {
    std::string family;
    Options given;
    OptionError expected;
  };
  const std::vector<Case> cases = {
      {"routed", {{"heads", 4}}, {"heads", "routed has no option 'heads'; it has layers, width"}},
      {"routed", {{"layers", 0}}, {"layers", "a whole number from 1 to 1024, not 0"}},
      {"routed", {{"width", "wide"}}, {"width", "not 'wide'"}},
      {"routed", {{"pathways", Names{}}}, {"pathways", "one or more of conv, recurrence, sparse"}},
      {"routed", {{"pathways", Names{"conv", "mlp"}}}, {"pathways", "not [conv, mlp]"}},
      {"gated_ssm", {{"init", "xavier"}}, {"init", "one of fan_in, gpt2, torch"}},
      {"transformer", {{"quantize_positions", 1}}, {"quantize_positions", "true or false"}},
      {"transformer", {{"heads", 5}}, {"heads", "heads (5) must divide width (24)"}},
      {"bert", {{"heads", 5}}, {"heads", "heads (5) must divide width (24)"}},
      {"decoder", {{"heads", 5}}, {"heads", "heads (5) must divide width (24)"}},
      {"hypersurface", {{"heads", 5}}, {"heads", "heads (5) must divide width (24)"}},
      {"hypersurface", {{"loops", 1}}, {"loops", "a whole number from 2"}},
      {"transformer", {{"heads", 8}, {"positions", "rope"}}, {"positions", "must be even, not 3"}},
  };
  for (const auto& [family, given, expected] : cases) {
    const auto error = std::get<OptionError>(Resolve(family, given));
    EXPECT_EQ(error.option, expected.option);
    EXPECT_THAT(error.cause, HasSubstr(expected.cause));
  }
}

TEST(ResolveOptionsTest, RefusesAMissingOption) {
  const auto error = std::get<OptionError>(ResolveOptions(*FindFamily("routed"), {{"layers", 1}}));
  EXPECT_EQ(error.option, "width");
  EXPECT_EQ(error.cause, "routed needs the option width");
}

}  // namespace
}  // namespace fairsweep
