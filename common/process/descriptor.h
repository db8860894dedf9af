#pragma once

#include <unistd.h>

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace fairsweep {

// Owns a file descriptor, or none.
class Descriptor {
 public:
  Descriptor() = default;
  // A negative `fd`, as a failed call returns, makes an empty one.
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() { Close(); }

  bool is_open() const { return fd_ >= 0; }
  // Negative if there is none, which poll() skips.
  int get() const { return fd_; }

  void Close() {
    if (is_open()) close(std::exchange(fd_, -1));
  }

 private:
  int fd_ = -1;
};

// Pipes are served without blocking, so that a child stuck on one cannot stall us on another.
// Closed descriptors are skipped.

// All that is in the pipe now. Closes `pipe` once it is empty and has no writer left.
std::string ReadAvailable(Descriptor& pipe);

// Writes what fits and drops that from `data`. Closes `pipe` if it has no reader left, for which
// SIGPIPE must be ignored.
void WriteAvailable(Descriptor& pipe, std::string_view& data);

// Waits until ReadAvailable has something to do on one of them, or for the finite `timeout`.
void AwaitReadable(const Descriptor& first, const Descriptor& second, absl::Duration timeout,
                   const Descriptor& third = {});

// Excludes other threads and processes for as long as it lives. It ends with its process, however
// that dies, and children do not inherit it.
class FileLock {
 public:
  // Creates the file if need be, and waits for its turn. Cancelled if a stop comes first.
  static absl::StatusOr<FileLock> Acquire(const std::filesystem::path& path,
                                          const std::stop_token& stop = {});

  // As Acquire, but Cancelled at once if another has the lock.
  static absl::StatusOr<FileLock> TryAcquire(const std::filesystem::path& path);

 private:
  explicit FileLock(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

}  // namespace fairsweep
