#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/blob.pb.h"

namespace fairsweep {

// Where attempts' checkpoints and weights are kept: in the server's blobs, and the large ones in
// the shared folder if there is one. Thread-safe.
class Storage {
 public:
  explicit Storage(Connection connection, std::optional<SharedFolder> shared = std::nullopt)
      : connection_(std::move(connection)), shared_(std::move(shared)) {}

  const Connection& connection() const { return connection_; }

  // The size of the largest file that it can keep.
  int64_t max_file_bytes() const;

  // A file's hash and size, and where it belongs.
  absl::StatusOr<v1::Blob> Describe(const std::filesystem::path& file) const;

  // These two are one try each, and are safe to repeat.

  // Keeps a file that Describe gave `blob` for.
  absl::Status Put(const v1::Blob& blob, const std::filesystem::path& file,
                   const std::stop_token& stop) const;

  // Makes `target` a copy of a blob, or a link to a shared file.
  absl::Status Get(const v1::Blob& blob, const std::filesystem::path& target,
                   const std::stop_token& stop) const;

 private:
  Connection connection_;
  std::optional<SharedFolder> shared_;
};

}  // namespace fairsweep
