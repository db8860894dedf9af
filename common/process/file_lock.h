#pragma once

#include <filesystem>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "common/process/descriptor.h"

namespace fairsweep {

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
