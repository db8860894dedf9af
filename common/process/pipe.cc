#include "common/process/pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <cerrno>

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

void AwaitReadable(const Descriptor& first, const Descriptor& second, absl::Duration timeout) {
  std::array pipes = {pollfd{.fd = first.get(), .events = POLLIN},
                      pollfd{.fd = second.get(), .events = POLLIN}};
  poll(pipes.data(), pipes.size(), static_cast<int>(absl::ToInt64Milliseconds(timeout)));
}

}  // namespace fairsweep
