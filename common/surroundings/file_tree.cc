#include "common/surroundings/file_tree.h"

#include <glob.h>
#include <sys/xattr.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/base/files.h"
#include "common/base/text.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputMark = "user.fairsweep.output";

bool IsModule(std::string_view name) { return name.ends_with(".py") || name.ends_with(".so"); }

bool MayBePackage(const fs::path& folder) {
  const auto is_letter = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
  };
  std::error_code error;
  return std::ranges::all_of(folder.filename().native(), is_letter) &&
         !exists(folder / "pyvenv.cfg", error) && !exists(folder / "conda-meta", error);
}

// What it says of a run is in the run's id, so more seeds or a second sweep change no input.
bool IsSweepFile(const fs::path& path, const std::string& name, const struct stat& about) {
  constexpr off_t kMostBytes = 64 << 10;
  return (name.ends_with(".yaml") || name.ends_with(".yml")) && about.st_size < kMostBytes &&
         std::ranges::count(name, '/') < 2 &&
         absl::StrContains("\n" + ReadFile(path).value_or(""), "\narchitectures:");
}

class TreeWalk {
 public:
  TreeWalk(const std::vector<fs::path>& skipped, bool only_modules) : only_modules_(only_modules) {
    for (const fs::path& path : skipped) {
      if (struct stat about{}; stat(path.c_str(), &about) == 0) closed_.insert(IdOf(about));
    }
  }

  FileTree From(const fs::path& root, const std::vector<std::string>& names = {""}) && {
    for (const std::string& name : names) Visit(name.empty() ? root : root / name, name);
    return std::move(files_);
  }

 private:
  static std::pair<dev_t, ino_t> IdOf(const struct stat& about) {
    return {about.st_dev, about.st_ino};
  }

  void Visit(const fs::path& path, const std::string& name) {
    struct stat about{};
    if (stat(path.c_str(), &about) != 0 || closed_.contains(IdOf(about))) return;
    if (S_ISREG(about.st_mode)) {
      if (name.empty() ||
          (only_modules_ ? IsModule(name)
                         : !IsMarkedAsOutput(path) && !IsSweepFile(path, name, about))) {
        files_[name] = about;
      }
    } else if (S_ISDIR(about.st_mode) && (name.empty() || !only_modules_ || MayBePackage(path))) {
      closed_.insert(IdOf(about));  // A link may lead back here.
      Enter(path, name.empty() ? "" : name + "/");
      closed_.erase(IdOf(about));
    }
  }

  void Enter(const fs::path& folder, const std::string& prefix) {
    // A data set that lies among the code is not listed to its end.
    constexpr int kMostStrangers = 500;
    std::error_code error;
    bool has_code = prefix.empty() || exists(folder / "__init__.py", error);
    int strangers = 0;
    for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
      const std::string name = entry->path().filename();
      if (name.starts_with('.') || name == "__pycache__" || name == "nohup.out") continue;
      if (!only_modules_ || IsModule(name) || entry->is_directory(error)) {
        has_code |= IsModule(name);
        Visit(entry->path(), prefix + name);
      } else if (!has_code && ++strangers > kMostStrangers) {
        return;
      }
    }
  }

  bool only_modules_;
  std::set<std::pair<dev_t, ino_t>> closed_;
  FileTree files_;
};

}  // namespace

FileTree ListData(const fs::path& root, const std::vector<fs::path>& skipped) {
  return TreeWalk(skipped, /*only_modules=*/false).From(root);
}

FileTree ListMatches(const fs::path& root, const std::string& pattern,
                     const std::vector<fs::path>& skipped) {
  const std::string folder = root / "";
  std::string escaped;
  for (const char letter : folder) escaped += letter == '/' ? "/" : std::string{'\\', letter};
  glob_t matches{};
  glob((escaped + pattern).c_str(), GLOB_BRACE, nullptr, &matches);
  std::vector<std::string> names(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  globfree(&matches);
  for (std::string& name : names) name.erase(0, folder.size());
  return TreeWalk(skipped, /*only_modules=*/false).From(root, names);
}

FileTree ListModules(const fs::path& root, const std::vector<fs::path>& skipped) {
  return TreeWalk(skipped, /*only_modules=*/true).From(root);
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return (path / "").native().starts_with((folder / "").native());
}

bool IsHiddenOrSystem(const fs::path& path) {
  std::error_code error;
  const fs::path real = weakly_canonical(path, error).relative_path();
  return real.empty() || absl::StrContains(path.native(), "/.") ||
         IsAmong(real.begin()->native(), "bin dev etc lib lib64 opt proc run sbin sys usr var");
}

void MarkAsOutput(const fs::path& file) { setxattr(file.c_str(), kOutputMark, "1", 1, 0); }

bool IsMarkedAsOutput(const fs::path& file) {
  return getxattr(file.c_str(), kOutputMark, nullptr, 0) >= 0;
}

}  // namespace fairsweep
