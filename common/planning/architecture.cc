#include "common/planning/architecture.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/planning/built_in.h"
#include "common/planning/command.h"
#include "common/planning/spec_error.h"
#include "common/planning/values.h"

namespace fairsweep {

absl::StatusOr<std::vector<ResolvedArchitecture>> ResolveArchitectures(
    const v1::SweepSpec& spec, std::vector<std::string>& notes) {
  constexpr size_t kMaxArchitectures = 10'000;
  if (spec.architectures().empty()) {
    return SpecError({"architectures"}, "a sweep needs at least one architecture");
  }
  std::vector<ResolvedArchitecture> all;
  std::set<std::string> taken;
  for (const v1::Architecture& entry : spec.architectures()) {
    const SpecPath path{"architectures", entry.name()};
    RETURN_IF_ERROR(Located(path, ReadLabel(entry.name())).status());
    ASSIGN_OR_RETURN(std::vector<ResolvedArchitecture> variants,
                     entry.command().empty() ? ResolveBuiltIn(entry, spec.data(), notes)
                                             : ResolveCommand(entry, spec, notes));
    std::set<std::string> names{entry.name()};  // A variant's tiers share its name.
    for (const ResolvedArchitecture& variant : variants) names.insert(variant.name);
    taken.merge(names);
    if (!names.empty()) {
      return SpecError(path, absl::StrCat("the name ", Quote(*names.begin()), " is used twice"));
    }
    std::ranges::move(variants, std::back_inserter(all));
    if (all.size() > kMaxArchitectures) {
      return SpecError(path, absl::StrCat("the sweep is over the limit of ", kMaxArchitectures,
                                          " architectures"));
    }
  }
  return all;
}

}  // namespace fairsweep
