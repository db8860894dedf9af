#include "worker/daemon/data_cache.h"

#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/file_lock.h"
#include "common/rpc/blobs.h"
#include "worker/daemon/retry.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Hashing takes about a second for each GiB, which is little beside training on it.
bool IsIntact(const fs::path& file, std::string_view sha256) {
  Sha256 hash;
  const absl::Status read = ReadFileInPieces(file, [&](std::string_view piece) {
    hash.Update(piece);
    return absl::OkStatus();
  });
  return read.ok() && hash.Finish() == sha256;
}

}  // namespace

absl::StatusOr<fs::path> DataCache::Fetch(std::string_view sha256,
                                          const std::stop_token& stop) const {
  if (!IsSha256Hex(sha256)) {
    return absl::InvalidArgumentError(absl::StrCat(Quote(sha256), " is not a SHA-256 hash"));
  }
  fs::path file = folder_ / sha256;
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
  RETURN_IF_ERROR(Retry(connection_, stop,
                        [&] { return DownloadBlob(connection_, sha256, scratch / sha256, stop); }));
  fs::rename(scratch / sha256, file, error);
  if (error) return failure();
  return file;
}

}  // namespace fairsweep
