#include "worker/daemon/storage/session_folder.h"

#include <sys/stat.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLockFile = "lock";

// Without links, as AttemptFolder needs it.
fs::path SessionsIn(const fs::path& cache) {
  std::error_code error;
  const fs::path resolved = weakly_canonical(cache / "sessions", error);
  return error ? cache / "sessions" : resolved;
}

std::vector<fs::path> Subfolders(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    if (is_directory(entry->symlink_status(error))) paths.push_back(entry->path());
  }
  return paths;
}

}  // namespace

std::vector<std::unique_ptr<SessionFolder>> SessionFolder::AdoptAbandoned(const fs::path& cache) {
  std::vector<std::unique_ptr<SessionFolder>> adopted;
  for (const fs::path& path : Subfolders(SessionsIn(cache))) {
    if (!IsHex(path.filename().string())) continue;
    absl::StatusOr<FileLock> lock = FileLock::TryAcquire(path / kLockFile);
    if (!lock.ok()) continue;
    auto folder = std::make_unique<SessionFolder>(cache, path.filename());
    folder->lock_ = *std::move(lock);
    for (const AttemptFolder& attempt : folder->Attempts()) {
      if (!attempt.ResultAge()) attempt.Remove();
    }
    if (!folder->Results().empty()) adopted.push_back(std::move(folder));
  }
  return adopted;
}

SessionFolder::SessionFolder(const fs::path& cache, const std::string& worker_id)
    : path_(SessionsIn(cache) / worker_id) {}

SessionFolder::~SessionFolder() {
  std::error_code ignored;
  if (lock_ && Results().empty()) remove_all(path_, ignored);
}

absl::StatusOr<AttemptFolder> SessionFolder::CreateAttempt(int64_t attempt_id) {
  RETURN_IF_ERROR(Establish());
  AttemptFolder attempt(path_ / absl::StrCat("attempt-", attempt_id));
  RETURN_IF_ERROR(attempt.Create());
  return attempt;
}

std::vector<AttemptFolder> SessionFolder::Results() const {
  std::vector<AttemptFolder> attempts = Attempts();
  std::erase_if(attempts, [](const AttemptFolder& attempt) { return !attempt.ResultAge(); });
  return attempts;
}

std::vector<AttemptFolder> SessionFolder::Attempts() const {
  std::vector<AttemptFolder> attempts;
  for (fs::path& path : Subfolders(path_)) attempts.emplace_back(std::move(path));
  return attempts;
}

// Checks every time, since people clear their caches under running workers.
absl::Status SessionFolder::Establish() {
  const std::scoped_lock guard(mutex_);
  std::error_code error;
  if (exists(path_ / kLockFile, error)) return absl::OkStatus();
  remove_all(path_, error);
  create_directories(path_.parent_path(), error);
  // It gets its name once it is locked, or another worker might find it and think it abandoned.
  const fs::path unnamed = path_.parent_path() / (".new-" + worker_id());
  const std::string failure = "cannot create " + path_.string();
  if (mkdir(unnamed.c_str(), 0700) != 0 && errno != EEXIST) {
    return absl::ErrnoToStatus(errno, failure);
  }
  lock_.reset();
  ASSIGN_OR_RETURN(lock_, FileLock::TryAcquire(unnamed / kLockFile));
  rename(unnamed, path_, error);
  return error ? absl::ErrnoToStatus(error.value(), failure) : absl::OkStatus();
}

}  // namespace fairsweep
