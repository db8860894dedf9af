#include "common/surroundings/file_hashes.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/process/descriptor.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMostBytesRead = int64_t{16} << 30;
constexpr size_t kMostFilesRead = 100'000;
constexpr const char* kUnreadable = "unreadable";

std::string HashOfContent(const fs::path& path, const struct stat& file) {
  // File systems round their times. After this wait, any change gives the file a new stamp.
  const absl::Duration tick = file.st_ctim.tv_nsec == 0 ? absl::Seconds(2) : absl::Milliseconds(20);
  absl::SleepFor(std::min(tick, absl::TimeFromTimespec(file.st_ctim) + tick - absl::Now()));
  return Sha256OfFile(path).value_or(kUnreadable);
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

// Keeps in `record` the stamp of each file in `read_back`, and for good a mark of each edit of one.
// Its key "/" has the size that `list` had then: if that has grown, runs made the changes.
PartItems FindEditsOfOutputs(const fs::path& record, const fs::path& list, const fs::path& root,
                             const std::vector<std::string>& read_back) {
  if (std::error_code error; !exists(list, error)) return {};
  const Memo old = LoadMemo(record);
  Memo memo = old;
  if (const absl::StatusOr<FileLock> no_writer = FileLock::TryAcquire(list); no_writer.ok()) {
    std::error_code error;
    const std::string size = absl::StrCat(file_size(list, error));
    const bool runs_wrote = memo["/"].first != size;
    for (const std::string& name : read_back) memo.try_emplace(name);
    for (auto& [name, known] : memo) {
      auto& [stamp, edit] = known;
      const std::string now = name == "/" ? size : StampAt(name.empty() ? root : root / name);
      if (!runs_wrote && !stamp.empty() && stamp != now) edit = Sha256Hex(stamp);
      stamp = now;
    }
    if (memo != old) SaveMemo(record, memo);
  }
  PartItems edits;
  for (const auto& [name, known] : memo) {
    if (!known.second.empty()) {
      edits[name.empty() ? "an edit" : "an edit of " + name] = known.second;
    }
  }
  return edits;
}

// By default Linux notes the first reading after a change.
bool WasRead(const struct stat& file) {
  return absl::TimeFromTimespec(file.st_atim) > absl::TimeFromTimespec(file.st_ctim);
}

}  // namespace

// The time of the last change is one that no program can set back.
std::string StampOf(const struct stat& file) {
  return absl::StrCat(file.st_ino, ":", file.st_size, ":", file.st_ctim.tv_sec, ":",
                      file.st_ctim.tv_nsec);
}

std::string StampAt(const fs::path& path) {
  struct stat file{};
  return stat(path.c_str(), &file) == 0 ? StampOf(file) : "";
}

FileHashes::FileHashes(const fs::path& memos, std::string_view key, const fs::path& root,
                       std::string_view pattern)
    : root_(Resolved(root)),
      memo_(memos / Sha256Hex(absl::StrCat(key, "\n", root_.native(), "\n", pattern))),
      written_list_(memos / (Sha256Hex(absl::StrCat(key, "\n", root_.native())) + ".written")) {
  CreateFolders(memos).IgnoreError();
}

PartItems FileHashes::Of(const FileTree& files) const {
  if (std::error_code error;
      files.empty() && !exists(memo_, error) && !exists(written_list_, error)) {
    return {};
  }
  // So that of many slots, one reads a large file.
  const absl::StatusOr<FileLock> lock = FileLock::Acquire(memo_.string() + ".lock");
  const Memo old = LoadMemo(memo_);
  WrittenFiles written(written_list(), root_);
  const bool is_too_large = IsTooLargeToRead(files, written);

  Memo memo;
  std::vector<std::string> read_back;
  for (const auto& [path, file] : files) {
    const std::string name = Printable(path);
    const std::string stamp = StampOf(file);
    const auto known = old.find(name);
    const bool is_unchanged = known != old.end() && known->second.first == stamp;
    if (written.Has(name)) {
      // SQLite opens a database for writing even to read it.
      if (is_unchanged || WasRead(file)) read_back.push_back(name);
    } else if (is_unchanged && known->second.second != kUnreadable) {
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

  PartItems items =
      FindEditsOfOutputs(memo_.string() + ".outputs", written_list_, root_, read_back);
  for (const auto& [name, known] : memo) items[name] = known.second;
  return items;
}

}  // namespace fairsweep
