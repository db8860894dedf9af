#include "common/surroundings/opened_files.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/process/descriptor.h"
#include "common/surroundings/file_hashes.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr int kMostOfOneExtension = 1000;
// In place of a hash. The first is followed by the file's item, if it had one.
constexpr std::string_view kOutput = "output ";
constexpr std::string_view kUnknownContent = "unknown";
constexpr std::string_view kRemoved = "removed";

// By absolute path.
using FirstHashes = std::map<std::string, std::string>;

// The hook's files and the record are fields that each end with a NUL.
std::vector<std::string> FieldsOf(const fs::path& file) {
  return absl::StrSplit(ReadFile(file).value_or(""), '\0');
}

FirstHashes LoadFirstHashes(const fs::path& record) {
  const std::vector<std::string> fields = FieldsOf(record);
  FirstHashes first;
  for (size_t i = 0; i + 2 < fields.size(); i += 2) first[fields[i]] = fields[i + 1];
  return first;
}

// By printable path. A file that is gone has none.
PartItems HashInputs(const FirstHashes& files, const fs::path& record, const fs::path& memos) {
  FileTree tree;
  for (const auto& [path, hash] : files) {
    struct stat about{};
    if (!hash.starts_with(kOutput) && stat(path.c_str(), &about) == 0 && S_ISREG(about.st_mode)) {
      tree[path] = about;
    }
  }
  return FileHashes(memos, record.filename().native(), "/").Of(tree);
}

}  // namespace

absl::Status OpenedFiles::Add(const fs::path& notes, const v1::SurroundingsPart& submitted,
                              Filter is_wanted) const {
  const std::vector<std::string> fields = FieldsOf(notes);
  if (fields.size() == 1) return absl::OkStatus();
  RETURN_IF_ERROR(CreateFolders(record_.parent_path()));
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(record_.native() + ".lock"));
  const FirstHashes old = LoadFirstHashes(record_);
  FirstHashes first = old;
  std::map<fs::path, int> counts;
  for (const auto& [path, hash] : first) ++counts[fs::path(path).extension()];
  for (size_t i = 0; i + 3 < fields.size(); i += 3) {
    const std::string& use = fields[i];
    const std::string& path = fields[i + 1];
    const bool has_changed = fields[i + 2] != StampAt(path);
    if (!first.contains(path)) {
      if (use == "write" || !is_wanted(path) ||
          ++counts[fs::path(path).extension()] > kMostOfOneExtension) {
        continue;
      }
      first[path] = has_changed ? kUnknownContent : "";
    }
    const bool is_written = use == "write" || (use == "update" && has_changed);
    if (!is_written || first[path].starts_with(kOutput)) continue;
    const auto item = submitted.items().find(Printable(path));
    first[path] = absl::StrCat(kOutput, item == submitted.items().end() ? "" : item->second);
  }
  if (first == old) return absl::OkStatus();

  PartItems now = HashInputs(first, record_, memos_);
  std::string text;
  for (const auto& [path, hash] : first) {
    const std::string_view end("\0", 1);
    absl::StrAppend(&text, path, end, hash.empty() ? now[Printable(path)] : hash, end);
  }
  return WriteFileAtomically(record_, text, S_IRUSR | S_IWUSR);
}

PartItems OpenedFiles::Changed(Filter is_wanted) const {
  FirstHashes first = LoadFirstHashes(record_);
  std::erase_if(first, [&](const auto& file) { return !is_wanted(file.first); });
  const PartItems now = HashInputs(first, record_, memos_);
  PartItems changed;
  for (const auto& [path, hash] : first) {
    const std::string name = Printable(path);
    if (hash.starts_with(kOutput)) {
      if (hash != kOutput) changed[name] = hash.substr(kOutput.size());
    } else if (!now.contains(name)) {
      changed[name] = kRemoved;
    } else if (now.at(name) != hash) {
      changed[name] = now.at(name);
    }
  }
  return changed;
}

void OpenedFiles::OverlookWrites(const fs::path& rewritten, const v1::SurroundingsPart& submitted,
                                 PartItems& changed) {
  std::set<std::string> written;
  for (const std::string& path : FieldsOf(rewritten)) written.insert(Printable(path));
  for (const std::string& name : written) changed.erase(name);
  for (const auto& [name, item] : submitted.items()) {
    if (item == kRemoved || written.contains(name)) changed[name] = item;
  }
}

}  // namespace fairsweep
