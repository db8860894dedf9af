#pragma once

#include <unistd.h>

#include <utility>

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

}  // namespace fairsweep
