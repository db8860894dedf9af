#include "common/surroundings/private_copy.h"

#include <iterator>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/process/descriptor.h"
#include "common/process/environment.h"
#include "common/surroundings/python_hooks.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerOnly = S_IRUSR | S_IWUSR;
constexpr size_t kMostSnapshotFiles = 5000;

// A command runs in another folder, so a relative entry also gets its absolute form. An empty one
// is the trace of `PYTHONPATH=x:$PYTHONPATH`, and not meant.
std::string WithAbsoluteEntries(const std::string& python_path) {
  std::string result = python_path;
  for (const std::string_view entry : absl::StrSplit(python_path, ':', absl::SkipEmpty())) {
    std::error_code error;
    if (entry.starts_with('/')) continue;
    const fs::path whole = fs::canonical(entry, error);
    if (!error) absl::StrAppend(&result, ":", whole.native());
  }
  return result;
}

// Less what editors and shells add to each new terminal.
std::string LastingEntries(const std::string& path) {
  std::vector<std::string_view> entries;
  for (const std::string_view entry : absl::StrSplit(path, ':')) {
    const auto has = [&](std::string_view mark) { return absl::StrContains(entry, mark); };
    std::error_code error;
    if (has("vscode") || has("/Code/") || has(".cursor") || has("_multishells") ||
        !fs::exists(entry, error) || std::ranges::count(entries, entry) > 0) {
      continue;
    }
    entries.push_back(entry);
  }
  return absl::StrJoin(entries, ":");
}

absl::Status CopyInto(const fs::path& folder, const fs::path& file) {
  std::error_code error;
  const fs::path target = folder / canonical(file, error).relative_path();
  if (!error) RETURN_IF_ERROR(CreateFolders(target.parent_path()));
  if (!error) copy_file(file, target, fs::copy_options::skip_existing, error);
  return error ? absl::ErrnoToStatus(error.value(), "cannot copy " + file.string())
               : absl::OkStatus();
}

}  // namespace

bool PrivateCopy::IsKey(std::string_view text) {
  constexpr size_t kDigits = 32;
  return text.size() == kDigits && IsHex(text);
}

// It keys the hashes, so that the database does not let anyone test a guess at a value.
absl::StatusOr<std::string> PrivateCopy::Secret() const {
  ASSIGN_OR_RETURN(const FileLock lock, FileLock::Acquire(folder_ / "lock"));
  if (std::error_code error; !exists(folder_ / "secret", error)) {
    RETURN_IF_ERROR(WriteFileAtomically(folder_ / "secret", RandomId(), kOwnerOnly));
  }
  return ReadFile(folder_ / "secret");
}

absl::Status PrivateCopy::Begin(Site& site, std::string_view sweep_name) const {
  ASSIGN_OR_RETURN(const std::string secret, Secret());
  site.opened = folder_ / "opened" / Sha256Hex(sweep_name);
  site.variables = Environment();
  for (const char* own : {"FAIRSWEEP_TOKEN", "FAIRSWEEP_DATABASE"}) site.variables.erase(own);
  PartItems hashes;
  for (auto& [name, value] : site.variables) {
    if (name == "PYTHONPATH") value = WithAbsoluteEntries(value);
    if (MatchesAny(name, site.ignore) || IsIncidental(site.variables, name)) continue;
    hashes[Printable(name)] =
        HmacSha256Hex(secret, name + "=" + (name == "PATH" ? LastingEntries(value) : value));
  }
  (*site.kept.mutable_parts())[kVariablesPart] = MakePart(hashes);
  return absl::OkStatus();
}

absl::Status PrivateCopy::Save(const Site& site, const Fingerprinter& fingerprinter) const {
  for (const auto& [folder, hook] :
       {std::pair(hook_folder(), kSnapshotHook), std::pair(opening_hook_folder(), kOpeningHook)}) {
    RETURN_IF_ERROR(CreateFolders(folder));
    RETURN_IF_ERROR(
        WriteFileAtomically(folder / "sitecustomize.py", absl::StrCat(hook, kEndOfHook)));
  }
  RETURN_IF_ERROR(WriteFileAtomically(path_ / "opened", site.opened.filename().native()));
  v1::Surroundings kept = site.kept;
  // There is none if `exclude` leaves no command.
  if (const auto& parts = fingerprinter.found().parts(); parts.contains(kOpenedPart)) {
    (*kept.mutable_parts())[kOpenedPart] = parts.at(kOpenedPart);
  }
  std::set<std::string> roots;
  for (const auto& [name, sources] : fingerprinter.sources()) {
    if (sources.files.size() > kMostSnapshotFiles) continue;
    for (const fs::path& file : sources.files) RETURN_IF_ERROR(CopyInto(path_ / "modules", file));
    for (const fs::path& root : sources.roots) {
      std::error_code error;
      roots.insert({root.lexically_normal() / "", weakly_canonical(root, error) / ""});
    }
    fingerprinter.NoteSnapshot(name, kept);
  }
  RETURN_IF_ERROR(
      WriteFileAtomically(hook_folder() / "roots", absl::StrJoin(roots, std::string(1, '\0'))));
  RETURN_IF_ERROR(WriteFileAtomically(path_ / "parts", kept.SerializeAsString(), kOwnerOnly));
  // As in /proc/PID/environ.
  const std::string entries =
      absl::StrJoin(site.variables, std::string_view("\0", 1), absl::PairFormatter("="));
  return WriteFileAtomically(path_ / "variables", entries, kOwnerOnly);
}

absl::Status PrivateCopy::Load(Site& site, bool only_variables) const {
  const absl::StatusOr<std::string> entries = ReadFile(path_ / "variables");
  const absl::StatusOr<std::string> parts = ReadFile(path_ / "parts");
  if (folder_.empty() || !entries.ok() || !parts.ok() || !site.kept.ParseFromString(*parts)) {
    return absl::FailedPreconditionError(
        "the variables that it was submitted with are kept only in the home of the local stack "
        "that took it, and are not here");
  }
  if (const auto record = ReadFile(path_ / "opened"); record.ok()) {
    site.opened = folder_ / "opened" / *record;
    site.rewritten = opening_hook_folder() / "rewritten";
  }
  site.variables.clear();
  for (const std::string_view entry : absl::StrSplit(*entries, '\0', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> variable =
        absl::StrSplit(entry, absl::MaxSplits('=', 1));
    site.variables.insert(variable);
  }
  if (only_variables || !SnapshotHolds()) DoWithoutSnapshot(site);
  if (only_variables) site.kept.mutable_parts()->erase(kOpenedPart);
  return absl::OkStatus();
}

bool PrivateCopy::SnapshotHolds() const {
  std::error_code error;
  return exists(hook_folder() / "roots", error);
}

void PrivateCopy::DoWithoutSnapshot(Site& site) {
  auto& parts = *site.kept.mutable_parts();
  for (auto part = parts.begin(); part != parts.end();) {
    const bool stays = part->first == kVariablesPart || part->first == kOpenedPart;
    part = stays ? std::next(part) : parts.erase(part);
  }
}

void PrivateCopy::Remove() const {
  std::error_code ignored;
  if (!folder_.empty() && IsKey(path_.filename().native())) remove_all(path_, ignored);
}

}  // namespace fairsweep
