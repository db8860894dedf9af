#include "common/process/search_paths.h"

#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

constexpr std::array kVariables = {"PATH",       "LD_LIBRARY_PATH", "PYTHONPATH",
                                   "PYTHONHOME", "VIRTUAL_ENV",     "CONDA_PREFIX"};

}  // namespace

// The file is laid out as /proc/PID/environ is. An empty value stands for a variable that is unset.
absl::Status SaveSearchPaths(const std::filesystem::path& folder, std::string_view key) {
  std::string entries;
  for (const char* name : kVariables) {
    absl::StrAppend(&entries, name, "=", GetVariable(name).value_or(""));
    entries.push_back('\0');
  }
  return WriteFileAtomically(folder / Sha256Hex(key), entries);
}

std::map<std::string, std::optional<std::string>> LoadSearchPaths(
    const std::filesystem::path& folder, std::string_view key) {
  std::map<std::string, std::optional<std::string>> variables;
  const std::string entries = ReadFile(folder / Sha256Hex(key)).value_or("");
  for (const std::string_view entry : absl::StrSplit(entries, '\0', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(entry, absl::MaxSplits('=', 1));
    variables[parts.first] = parts.second.empty() ? std::nullopt : std::optional(parts.second);
  }
  return variables;
}

}  // namespace fairsweep
