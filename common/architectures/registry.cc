#include "common/architectures/registry.h"

#include <algorithm>
#include <vector>

#include "common/architectures/families.h"

namespace fairsweep {

std::span<const Family> AllFamilies() {
#define FAIRSWEEP_ENTRY(Name) Name##Family(),
  static const auto* const kFamilies =
      new std::vector<Family>{FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_ENTRY)};
#undef FAIRSWEEP_ENTRY
  return *kFamilies;
}

const Family* FindFamily(std::string_view name) {
  const std::span<const Family> families = AllFamilies();
  const auto found = std::ranges::find(families, name, &Family::name);
  return found == families.end() ? nullptr : &*found;
}

}  // namespace fairsweep
