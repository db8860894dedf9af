#include "worker/daemon/storage/data_cache.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <chrono>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/descriptor.h"
#include "common/rpc/blobs.h"
#include "worker/daemon/link/retry.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// File systems round their times, so a file younger than this may change and keep its time.
constexpr std::chrono::seconds kSettlingTime(2);

}  // namespace

// Hashing takes about a second for each GiB, which is too much to spend on every short run.
bool DataCache::IsIntact(const fs::path& file, std::string_view sha256) const {
  std::error_code error;
  const fs::file_time_type written = last_write_time(file, error);
  if (error) return false;
  {
    const std::scoped_lock lock(mutex_);
    const auto known = matched_.find(file);
    if (known != matched_.end() && known->second == written) return true;
  }
  const bool is_settled = fs::file_time_type::clock::now() - written > kSettlingTime;
  if (Sha256OfFile(file).value_or("") != sha256) return false;
  const std::scoped_lock lock(mutex_);
  if (is_settled) matched_[file] = written;
  return true;
}

absl::StatusOr<fs::path> DataCache::Fetch(std::string_view sha256,
                                          const std::stop_token& stop) const {
  if (!IsSha256Hex(sha256)) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(sha256), " is not a SHA-256 hash"));
  }
  if (shared_ && shared_->SizeOf(sha256)) return shared_->PathOf(sha256);
  fs::path file = folder_ / sha256;
  const std::array<timespec, 2> used = {timespec{.tv_nsec = UTIME_NOW},
                                        timespec{.tv_nsec = UTIME_OMIT}};
  utimensat(AT_FDCWD, file.c_str(), used.data(), 0);  // For TrimCache.
  if (IsIntact(file, sha256)) return file;

  std::error_code error;
  const auto failure = [&] {
    return absl::ErrnoToStatus(error.value(), "cannot write to the cache " + folder_.string());
  };
  fs::create_directories(folder_, error);
  if (error) return failure();
  ASSIGN_OR_RETURN(const FileLock lock,
                   FileLock::Acquire(folder_ / absl::StrCat(".lock-", sha256), stop));
  if (IsIntact(file, sha256)) return file;

  // The scratch folder is this blob's own, so what a killed download left there goes with it.
  const fs::path scratch = folder_ / absl::StrCat(".download-", sha256);
  const absl::Cleanup cleaner = [&] { fs::remove_all(scratch, error); };
  fs::create_directory(scratch, error);
  if (error) return failure();
  const absl::Status downloaded = Retry(
      connection_, stop, [&] { return DownloadBlob(connection_, sha256, scratch / sha256, stop); });
  if (absl::IsNotFound(downloaded) && shared_) {
    return absl::NotFoundError(
        absl::StrCat("the file ", sha256, " is neither on the server nor in ",
                     shared_->path().string(), "; is that the folder that the client shares?"));
  }
  RETURN_IF_ERROR(downloaded);
  fs::rename(scratch / sha256, file, error);
  if (error) return failure();
  return file;
}

void TrimCache(const fs::path& folder, int64_t limit, absl::Duration spared) {
  std::multimap<absl::Time, std::pair<fs::path, int64_t>> idle;
  int64_t bytes = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    struct stat file{};
    // A read-only file is the shared folder's, if that is given as the cache too.
    if (!IsSha256Hex(entry->path().filename().native()) ||
        stat(entry->path().c_str(), &file) != 0 || file.st_nlink > 1 ||
        (file.st_mode & S_IWUSR) == 0) {
      continue;
    }
    bytes += file.st_size;
    idle.emplace(absl::TimeFromTimespec(file.st_ctim), std::pair(entry->path(), file.st_size));
  }
  for (const auto& [used, file] : idle) {
    if (bytes <= limit || absl::Now() - used < spared) return;
    fs::remove(file.first, error);
    fs::remove(folder / (".lock-" + file.first.filename().native()), error);
    bytes -= file.second;
  }
}

}  // namespace fairsweep
