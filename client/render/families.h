#pragma once

#include <string>

#include "common/architectures/family.h"
#include "fairsweep/v1/cli.pb.h"

namespace fairsweep {

v1::FamilyDescription DescribeFamily(const Family& family);

// A heading and a table of keys for each family.
std::string RenderFamilies(const v1::FamilyList& list);

}  // namespace fairsweep
