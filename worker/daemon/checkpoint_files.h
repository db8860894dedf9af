#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Between a checkpoint's folder and its blobs. Transfers wait out an outage, unless stopped.

// An error unless `file` is a regular file, not a link to one, and fits a blob.
absl::Status CheckFitsBlob(const std::filesystem::path& file);

// The relative paths of its files. An error if the protocol cannot carry the folder.
absl::StatusOr<std::vector<std::string>> ListCheckpoint(const std::filesystem::path& folder);

// Aborted if a try has failed and `is_superseded` then says that another is not worth making.
absl::StatusOr<v1::Checkpoint> UploadCheckpoint(const Connection& connection, int64_t step,
                                                const std::filesystem::path& folder,
                                                absl::FunctionRef<bool()> is_superseded,
                                                const std::stop_token& stop);

absl::Status DownloadCheckpoint(const Connection& connection, const v1::Checkpoint& checkpoint,
                                const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace fairsweep
