#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"

namespace fairsweep {

// Blobs on the local disk, each in a file named by its hash. Thread-safe, and any number of workers
// may share the folder.
class DataCache {
 public:
  // `folder` is absolute.
  DataCache(std::filesystem::path folder, Connection connection)
      : folder_(std::move(folder)), connection_(std::move(connection)) {}

  // The path of a file that has just been seen to match `sha256`. One that is missing or damaged is
  // downloaded, by one caller while the others wait. Waits out an outage, unless stopped.
  absl::StatusOr<std::filesystem::path> Fetch(std::string_view sha256,
                                              const std::stop_token& stop) const;

 private:
  std::filesystem::path folder_;
  Connection connection_;
};

}  // namespace fairsweep
