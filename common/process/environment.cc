#include "common/process/environment.h"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace fairsweep {

std::map<std::string, std::string> Environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::pair<std::string, std::string> variable = absl::StrSplit(*entry, absl::MaxSplits('=', 1));
    variables.insert(std::move(variable));
  }
  return variables;
}

std::optional<std::string> GetVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

absl::StatusOr<std::filesystem::path> XdgFolder(const char* variable, std::string_view in_home) {
  // The XDG specification says to ignore a relative path.
  const std::filesystem::path base = GetVariable(variable).value_or("");
  if (base.is_absolute()) return base / "fairsweep";
  if (const auto home = GetVariable("HOME")) {
    return std::filesystem::path(*home) / in_home / "fairsweep";
  }
  return absl::InvalidArgumentError(absl::StrCat("neither ", variable, " nor HOME is set"));
}

}  // namespace fairsweep
