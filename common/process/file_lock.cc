#include "common/process/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <string>

#include "common/process/wait.h"

namespace fairsweep {

absl::StatusOr<FileLock> FileLock::Acquire(const std::filesystem::path& path,
                                           const std::stop_token& stop) {
  const std::string failure = "cannot lock " + path.string();
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file.is_open()) return absl::ErrnoToStatus(errno, failure);
  int error = 0;
  const auto decided = [&] {
    error = flock(file.get(), LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    return error != EWOULDBLOCK;
  };
  if (!PollUntil(decided, absl::InfiniteDuration(), stop)) return absl::CancelledError(failure);
  if (error != 0) return absl::ErrnoToStatus(error, failure);
  return FileLock(std::move(file));
}

absl::StatusOr<FileLock> FileLock::TryAcquire(const std::filesystem::path& path) {
  std::stop_source no_waiting;
  no_waiting.request_stop();
  return Acquire(path, no_waiting.get_token());
}

}  // namespace fairsweep
