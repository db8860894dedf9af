#include "common/surroundings/file_tree.h"

#include <sys/xattr.h>

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/folders.h"
#include "common/process/file_lock.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputMark = "user.fairsweep.output";
constexpr int64_t kMostBytesRead = int64_t{16} << 30;
constexpr size_t kMostFilesRead = 100'000;

bool IsModule(std::string_view name) { return name.ends_with(".py") || name.ends_with(".so"); }

bool MayBePackage(const fs::path& folder) {
  const auto is_letter = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || (c & 0x80) != 0;
  };
  std::error_code error;
  return std::ranges::all_of(folder.filename().native(), is_letter) &&
         !exists(folder / "pyvenv.cfg", error) && !exists(folder / "conda-meta", error);
}

class TreeWalk {
 public:
  TreeWalk(const std::vector<fs::path>& skipped, bool only_modules) : only_modules_(only_modules) {
    for (const fs::path& path : skipped) {
      if (struct stat about{}; stat(path.c_str(), &about) == 0) closed_.insert(IdOf(about));
    }
  }

  FileTree From(const fs::path& root) && {
    Visit(root, "");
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
      if (name.empty() || (only_modules_ ? IsModule(name) : !IsMarkedAsOutput(path))) {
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

// The time of the last change is one that no program can set back.
std::string StampOf(const struct stat& file) {
  return absl::StrCat(file.st_ino, ":", file.st_size, ":", file.st_ctim.tv_sec, ":",
                      file.st_ctim.tv_nsec);
}

std::string HashOfContent(const fs::path& path, const struct stat& file) {
  // File systems round their times. After this wait, any change gives the file a new stamp.
  const absl::Duration tick = file.st_ctim.tv_nsec == 0 ? absl::Seconds(2) : absl::Milliseconds(20);
  absl::SleepFor(std::min(tick, absl::TimeFromTimespec(file.st_ctim) + tick - absl::Now()));
  Sha256 hash;
  const absl::Status read = ReadFileInPieces(path, [&](std::string_view piece) {
    hash.Update(piece);
    return absl::OkStatus();
  });
  return read.ok() ? hash.Finish() : "unreadable";
}

// The paths from `root` that its list has.
class WrittenFiles {
 public:
  WrittenFiles(const fs::path& list, const fs::path& root) {
    const std::string text = ReadFile(list).value_or("");
    for (std::string_view path : absl::StrSplit(text, '\0', absl::SkipEmpty())) {
      absl::ConsumePrefix(&path, root.native());
      paths_.insert(Printable(absl::StripPrefix(path, "/")));
    }
  }

  // A folder that was moved into place brings its files.
  bool Has(std::string name) const {
    while (!paths_.contains(name)) {
      if (name.empty()) return false;
      const size_t slash = name.rfind('/');
      name.resize(slash == std::string::npos ? 0 : slash);
    }
    return true;
  }

 private:
  std::set<std::string> paths_;
};

// By path, a file's stamp and its hash.
using Memo = std::map<std::string, std::pair<std::string, std::string>>;

Memo LoadMemo(const fs::path& file) {
  Memo memo;
  const std::string text = ReadFile(file).value_or("");
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (fields.size() == 3) memo[fields[0]] = {fields[1], fields[2]};
  }
  return memo;
}

void SaveMemo(const fs::path& file, const Memo& memo) {
  std::string text;
  for (const auto& [name, known] : memo) {
    absl::StrAppend(&text, name, "\t", known.first, "\t", known.second, "\n");
  }
  WriteFileAtomically(file, text, S_IRUSR | S_IWUSR).IgnoreError();  // They are then read again.
}

bool IsTooLargeToRead(const FileTree& files, const WrittenFiles& written) {
  int64_t bytes = 0;
  size_t count = 0;
  for (const auto& [name, file] : files) {
    if (written.Has(Printable(name))) continue;
    bytes += file.st_size;
    ++count;
  }
  return bytes > kMostBytesRead || count > kMostFilesRead;
}

fs::path Resolved(const fs::path& path) {
  std::error_code error;
  fs::path resolved = weakly_canonical(path, error);
  if (error) resolved = path.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

}  // namespace

FileTree ListData(const fs::path& root, const std::vector<fs::path>& skipped) {
  return TreeWalk(skipped, /*only_modules=*/false).From(root);
}

FileTree ListModules(const fs::path& root, const std::vector<fs::path>& skipped) {
  return TreeWalk(skipped, /*only_modules=*/true).From(root);
}

void MarkAsOutput(const fs::path& file) { setxattr(file.c_str(), kOutputMark, "1", 1, 0); }

bool IsMarkedAsOutput(const fs::path& file) {
  return getxattr(file.c_str(), kOutputMark, nullptr, 0) >= 0;
}

FileHashes::FileHashes(const fs::path& memos, std::string_view key, const fs::path& root)
    : root_(Resolved(root)), memo_(memos / Sha256Hex(absl::StrCat(key, "\n", root_.native()))) {
  CreateFolders(memos).IgnoreError();
}

Items FileHashes::Of(const FileTree& files) const {
  if (std::error_code error; files.empty() && !exists(memo_, error)) return {};
  // So that of many slots, one reads a large file.
  const absl::StatusOr<FileLock> lock = FileLock::Acquire(memo_.string() + ".lock");
  const Memo old = LoadMemo(memo_);
  WrittenFiles written(written_list(), root_);
  const bool is_too_large = IsTooLargeToRead(files, written);

  Memo memo;
  for (const auto& [path, file] : files) {
    const std::string name = Printable(path);
    if (written.Has(name)) continue;
    const std::string stamp = StampOf(file);
    if (const auto known = old.find(name); known != old.end() && known->second.first == stamp) {
      memo.insert(*known);
    } else if (is_too_large) {
      memo[name] = {stamp, Sha256Hex(absl::StrCat(file.st_size, " ", file.st_mtim.tv_sec, " ",
                                                  file.st_mtim.tv_nsec))};
    } else {
      memo[name] = {stamp, HashOfContent(path.empty() ? root_ : root_ / path, file)};
    }
  }
  // Again, since a run may have begun to write meanwhile.
  written = WrittenFiles(written_list(), root_);
  std::erase_if(memo, [&](const auto& entry) { return written.Has(entry.first); });
  for (const auto& entry : old) {
    if (written.Has(entry.first)) memo.insert(entry);
  }
  if (memo != old) SaveMemo(memo_, memo);

  Items items;
  for (const auto& [name, known] : memo) items[name] = known.second;
  return items;
}

}  // namespace fairsweep
