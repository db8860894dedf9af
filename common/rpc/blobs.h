#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/status.h"
#include "common/rpc/connection.h"

namespace fairsweep {

// Stores `content` under its SHA-256, unless the server has it already.
absl::Status UploadBlob(const Connection& connection, std::string_view content);

// Writes a blob to `target`, and only if all of it arrives and matches its hash. Another thread may
// stop the download by cancelling `context`, which comes from Connection::NewContext.
absl::Status DownloadBlob(const Connection& connection, grpc::ClientContext& context,
                          std::string_view sha256, const std::filesystem::path& target);

}  // namespace fairsweep
