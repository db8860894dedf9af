#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"

namespace fairsweep {

// Blobs on the local disk, each in a file named by its hash. Thread-safe, and any number of workers
// may share the folder.
class DataCache {
 public:
  // `folder` is absolute.
  DataCache(std::filesystem::path folder, Connection connection,
            std::optional<SharedFolder> shared = std::nullopt)
      : folder_(std::move(folder)),
        connection_(std::move(connection)),
        shared_(std::move(shared)) {}

  // The path of a file with this hash. One in the shared folder is used where it lies, and unread,
  // since it may be far larger than what a run reads of it. Any other has been seen to match since
  // it was last written: one that is missing or damaged is downloaded, by one caller while the
  // others wait. Waits out an outage, unless stopped.
  absl::StatusOr<std::filesystem::path> Fetch(std::string_view sha256,
                                              const std::stop_token& stop) const;

 private:
  bool IsIntact(const std::filesystem::path& file, std::string_view sha256) const;

  std::filesystem::path folder_;
  Connection connection_;
  std::optional<SharedFolder> shared_;

  mutable std::mutex mutex_;
  // Guarded by mutex_. When each file that matched had been written.
  mutable std::map<std::filesystem::path, std::filesystem::file_time_type> matched_;
};

// Removes the files of a DataCache that were fetched longest ago, until those that no attempt has a
// link to come to `limit` bytes. One that was fetched in the last `spared` stays.
void TrimCache(const std::filesystem::path& folder, int64_t limit,
               absl::Duration spared = absl::Seconds(30));

}  // namespace fairsweep
