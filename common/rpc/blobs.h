#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/rpc/connection.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob.pb.h"

namespace fairsweep {

// Each of these is one try, and is safe to repeat. A stop cancels it.

// Stores `content` under its SHA-256, unless the server has it already.
absl::Status UploadBlob(const Connection& connection, std::string_view content);

// A file's hash and size. OutOfRange: it has more than `max_bytes`.
absl::StatusOr<v1::Blob> DescribeFile(const std::filesystem::path& file,
                                      int64_t max_bytes = kMaxBlobBytes);

// As UploadBlob, for a file that DescribeFile gave `blob` for.
absl::Status UploadFile(const Connection& connection, const v1::Blob& blob,
                        const std::filesystem::path& file, const std::stop_token& stop = {});

// Tells the server of a file in the shared folder's outputs, in place of uploading it. The server
// then keeps account of it as of a blob, and has it removed once nothing refers to it.
absl::Status AnnounceSharedFile(const Connection& connection, const v1::Blob& blob,
                                const std::stop_token& stop = {});

// Writes a blob to `target`, and only if all of it arrives and matches its hash.
absl::Status DownloadBlob(const Connection& connection, std::string_view sha256,
                          const std::filesystem::path& target, const std::stop_token& stop = {});

}  // namespace fairsweep
