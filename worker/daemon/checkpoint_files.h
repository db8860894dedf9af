#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "fairsweep/v1/worker_service.pb.h"
#include "worker/daemon/storage.h"

namespace fairsweep {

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
