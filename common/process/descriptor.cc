#include "common/process/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "common/process/wait.h"

namespace fairsweep {

std::string ReadAvailable(Descriptor& pipe) {
  pollfd readable = {.fd = pipe.get(), .events = POLLIN};
  if (TEMP_FAILURE_RETRY(poll(&readable, 1, 0)) <= 0) return "";
  int size = 0;
  ioctl(pipe.get(), FIONREAD, &size);
  std::string data(size, '\0');
  const ssize_t count = TEMP_FAILURE_RETRY(read(pipe.get(), data.data(), data.size()));
  data.resize(std::max<ssize_t>(count, 0));
  if (data.empty()) pipe.Close();
  return data;
}

void WriteAvailable(Descriptor& pipe, std::string_view& data) {
  if (!pipe.is_open() || data.empty()) return;
  fcntl(pipe.get(), F_SETFL, O_NONBLOCK);
  const ssize_t count = TEMP_FAILURE_RETRY(write(pipe.get(), data.data(), data.size()));
  if (count >= 0) {
    data.remove_prefix(count);
  } else if (errno != EAGAIN) {
    pipe.Close();
  }
}

void AwaitReadable(const Descriptor& first, const Descriptor& second, absl::Duration timeout,
                   const Descriptor& third) {
  std::array pipes = {pollfd{.fd = first.get(), .events = POLLIN},
                      pollfd{.fd = second.get(), .events = POLLIN},
                      pollfd{.fd = third.get(), .events = POLLIN}};
  poll(pipes.data(), pipes.size(), static_cast<int>(absl::ToInt64Milliseconds(timeout)));
}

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
