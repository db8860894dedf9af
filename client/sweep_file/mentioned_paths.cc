#include "client/sweep_file/mentioned_paths.h"

#include <iterator>
#include <string_view>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/process/environment.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/file_tree.h"
#include "common/surroundings/python.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Shell scripts are left out: most of their paths are those of tools.
constexpr std::string_view kSearchedEndings = ".py .R .r .jl .yaml .yml .toml .json .gin .ini .cfg";
constexpr uintmax_t kMostBytesSearched = 1 << 20;

void AddPathsOfLine(std::string_view line, std::set<std::string>& paths) {
  for (size_t start = 1; start < line.size(); ++start) {
    const std::string_view rest = line.substr(start);
    if (!rest.starts_with('/') && !rest.starts_with("~/")) continue;
    if (const char before = line[start - 1]; before == '"' || before == '\'') {
      paths.emplace(rest.substr(0, rest.find(before)));
    } else if (absl::StrContains(" =[", before)) {
      paths.emplace(rest.substr(0, rest.find_first_of(" \t\r,]}\"'")));
      paths.emplace(absl::StripAsciiWhitespace(rest.substr(0, rest.find(" #"))));  // With spaces.
    }
  }
}

// A folder that holds much else, such as the project or a disk, changes for other reasons.
bool MayBeData(const fs::path& path, const fs::path& project, const fs::path& home) {
  std::error_code error;
  const fs::path real = canonical(path, error);
  if (error || IsHiddenOrSystem(path)) return false;
  if (!is_directory(real, error)) return is_regular_file(real, error) && !IsPython(path);
  const auto holds = [&](const fs::path& other) {
    return IsWithin(weakly_canonical(other, error), real);
  };
  return real.parent_path() != "/" && !holds(project) && !holds(home);
}

}  // namespace

std::set<std::string> FindMentionedPaths(const v1::SweepSpec& spec, const fs::path& folder) {
  std::set<std::string> names;
  for (const v1::Architecture& architecture : spec.architectures()) {
    for (const auto& [name, shipped] : architecture.files()) names.insert(name);
  }
  std::set<std::string> paths;
  for (const std::string& name : names) {
    const fs::path file = folder / name;
    if (std::error_code error; !IsAmong(file.extension().native(), kSearchedEndings) ||
                               file_size(file, error) > kMostBytesSearched) {
      continue;
    }
    for (const std::string_view line : absl::StrSplit(ReadFile(file).value_or(""), '\n')) {
      if (!absl::StripLeadingAsciiWhitespace(line).starts_with('#')) AddPathsOfLine(line, paths);
    }
  }
  const std::string home = GetVariable("HOME").value_or("/");
  std::erase_if(paths, [&](const std::string& path) {
    return !IsPrintable(path) ||
           !MayBeData(path.starts_with('~') ? home + path.substr(1) : path, folder, home);
  });
  while (std::ssize(paths) > kMaxMentionedPaths) paths.erase(std::prev(paths.end()));
  return paths;
}

}  // namespace fairsweep
