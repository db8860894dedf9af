#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/blob.pb.h"
#include "fairsweep/v1/worker_service.pb.h"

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

// Between a checkpoint's folder and its storage. Transfers wait out an outage, unless stopped.

// An error unless `file` is a regular file, not a link to one, of at most `max_bytes`.
absl::Status CheckStorable(const std::filesystem::path& file, int64_t max_bytes);

// The relative paths of its files. An error if the protocol cannot carry the folder.
absl::StatusOr<std::vector<std::string>> ListCheckpoint(const std::filesystem::path& folder,
                                                        int64_t max_file_bytes);

// Aborted if a try has failed and `is_superseded` then says that another is not worth making.
absl::StatusOr<v1::Checkpoint> UploadCheckpoint(const Storage& storage, int64_t step,
                                                const std::filesystem::path& folder,
                                                absl::FunctionRef<bool()> is_superseded,
                                                const std::stop_token& stop);

absl::Status DownloadCheckpoint(const Storage& storage, const v1::Checkpoint& checkpoint,
                                const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace fairsweep
