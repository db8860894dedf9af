#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "client/render/listings.h"
#include "common/architectures/family.h"

namespace fairsweep {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string Rendered(const std::string& name) {
  v1::FamilyList list;
  *list.add_families() = DescribeFamily(*FindFamily(name));
  return RenderFamilies(list);
}

TEST(FamiliesTest, EveryStatedRangeIsTheOneThatIsChecked) {
  for (const Family& family : AllFamilies()) {
    const v1::FamilyDescription description = DescribeFamily(family);
    ASSERT_EQ(description.options_size(), std::ssize(family.options)) << family.name;
    for (const v1::FamilyOption& option : description.options()) {
      SCOPED_TRACE(family.name + "." + option.name());
      const OptionSpec& spec = *family.FindOption(option.name());
      EXPECT_NE(option.required(), option.has_default_value() || option.has_default_option());
      if (!option.has_min()) continue;
      EXPECT_FALSE(CheckOption(spec, option.min()) || CheckOption(spec, option.max()));
      EXPECT_TRUE(CheckOption(spec, option.min() - 1) && CheckOption(spec, option.max() + 1));
    }
    const v1::FamilyOption& solve = description.solver_keys(1);
    EXPECT_THAT(solve.choices(), Contains(solve.default_value().string_value())) << family.name;
  }
}

TEST(FamiliesTest, ShowsEachKindOfOptionWithItsDefault) {
  const std::string bert = Rendered("bert");
  EXPECT_THAT(bert, HasSubstr("bert (classification): A classifier"));
  EXPECT_THAT(bert, ContainsRegex("layers +1 to 1,024 +required +Number of blocks"));
  EXPECT_THAT(bert, ContainsRegex("ffn +1 to [0-9,]+ +4 x width "));
  EXPECT_THAT(bert, ContainsRegex("init +fan_in, gpt2, torch +gpt2 "));
  EXPECT_THAT(Rendered("routed"),
              ContainsRegex("pathways +a list of conv, recurrence, sparse +all "));
  EXPECT_THAT(Rendered("hypersurface"), ContainsRegex("modulation +true, false +false "));
}

TEST(FamiliesTest, ShowsTheSolversKeys) {
  EXPECT_THAT(Rendered("transformer"), ContainsRegex("solve +a whole-number option +width .*ffn"));
  EXPECT_THAT(Rendered("transformer"), Not(HasSubstr("share")));
  const std::string cw_node = Rendered("cw_node");
  EXPECT_THAT(cw_node, ContainsRegex("parameters +a count "));
  EXPECT_THAT(cw_node, ContainsRegex("solve +a whole-number option +external_width "));
  EXPECT_THAT(cw_node, ContainsRegex("external_share +above 0, up to 1 "));
}

}  // namespace
}  // namespace fairsweep
