#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/process/descriptor.h"
#include "worker/daemon/storage/attempt_folder.h"

namespace fairsweep {

// A session's private folder in the cache, which holds a folder for each of its attempts. It is
// locked for as long as its owner lives, which is how workers that share a cache tell the dead from
// the living. Thread-safe.
class SessionFolder {
 public:
  // Takes over the folders that no living worker has, and removes all from them but results.
  static std::vector<std::unique_ptr<SessionFolder>> AdoptAbandoned(
      const std::filesystem::path& cache);

  // `cache` exists. Nothing is written before the first attempt.
  SessionFolder(const std::filesystem::path& cache, const std::string& worker_id);
  // Removes the folder, unless there are results in it.
  ~SessionFolder();

  std::string worker_id() const { return path_.filename(); }

  absl::StatusOr<AttemptFolder> CreateAttempt(int64_t attempt_id);

  // The attempts that have a saved result.
  std::vector<AttemptFolder> Results() const;

 private:
  std::vector<AttemptFolder> Attempts() const;
  absl::Status Establish();

  const std::filesystem::path path_;
  std::mutex mutex_;
  std::optional<FileLock> lock_;  // Guarded by mutex_.
};

}  // namespace fairsweep
