#include "common/scripts/paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/strip.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kParent = "../";

void AddMatches(const fs::path& folder, const fs::path& part, std::set<fs::path>& matches) {
  std::error_code error;
  if (exists(folder / part, error)) {
    matches.insert(folder / part);
    return;
  }
  if (!IsPathPattern(part.native())) return;
  const bool is_deep = part == "**";
  if (is_deep && is_directory(folder, error)) matches.insert(folder);
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD) != 0 || name == "__pycache__") continue;
    if (!is_deep) {
      matches.insert(entry->path());
    } else if (is_directory(entry->symlink_status(error))) {
      AddMatches(entry->path(), part, matches);
    }
  }
}

}  // namespace

bool IsPathPattern(std::string_view path) {
  return path.find_first_of("*?[") != std::string_view::npos;
}

std::vector<fs::path> Glob(const fs::path& folder, const fs::path& pattern) {
  std::set<fs::path> matches = {folder};
  for (const fs::path& part : pattern) {
    if (part.empty() || part == ".") continue;
    for (const fs::path& parent : std::exchange(matches, {})) AddMatches(parent, part, matches);
  }
  return {matches.begin(), matches.end()};
}

std::string_view BelowParents(std::string_view path) {
  while (absl::ConsumePrefix(&path, kParent)) {
  }
  return path;
}

fs::path FolderWithin(fs::path root, const nlohmann::json& run) {
  size_t depth = 0;
  if (const auto files = run.find("files"); files != run.end()) {
    for (const auto& [path, file] : files->items()) {
      depth = std::max(depth, (path.size() - BelowParents(path).size()) / kParent.size());
    }
  }
  for (; depth > 0; --depth) root /= "_run";
  return root;
}

}  // namespace fairsweep
