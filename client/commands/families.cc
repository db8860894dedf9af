// The command that lists the built-in families.

#include <memory>
#include <string>
#include <vector>

#include "client/commands/commands.h"
#include "client/render/listings.h"
#include "common/architectures/family.h"
#include "common/base/text.h"

namespace fairsweep::commands {
namespace {

std::vector<std::string> FamilyNames() {
  std::vector<std::string> names;
  for (const Family& family : AllFamilies()) names.push_back(family.name);
  return names;
}

// An empty `name` is all of them.
absl::Status Families(Session& session, const std::string& name) {
  v1::FamilyList list;
  for (const Family& family : AllFamilies()) {
    if (name.empty() || name == family.name) *list.add_families() = DescribeFamily(family);
  }
  if (list.families().empty()) {
    return absl::InvalidArgumentError(UnknownName("family", name, FamilyNames()));
  }
  return session.Print(list, RenderFamilies(list));
}

}  // namespace

Commands FamilyCommands() {
  const auto name = std::make_shared<std::string>();
  return {{"families",
           "List the built-in families, with their options and defaults",
           "families bert",
           {Optional(Positional("NAME", name.get(), "Only this one", FamilyNames()))},
           [name](Session& s) { return Families(s, *name); }}};
}

}  // namespace fairsweep::commands
