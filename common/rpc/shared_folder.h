#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "common/base/files.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/blob.pb.h"

namespace fairsweep {

// A folder that several machines see, for files too large for a blob. Each is named by its hash, is
// read-only, and appears whole or not at all, so readers trust the name. Only a handle: any number
// of threads and processes may use one folder at once.
class SharedFolder {
 public:
  // The folder of a --shared flag, or with an empty one of FAIRSWEEP_SHARED, or else nothing.
  static absl::StatusOr<std::optional<SharedFolder>> Named(const std::filesystem::path& flag);

  // Creates `path` but not its parents, which may be a mount that is missing. FAIRSWEEP_SHARE_ABOVE
  // lowers the size above which it takes files. Errors are InvalidArgument.
  static absl::StatusOr<SharedFolder> Open(const std::filesystem::path& path);

  // `path` is absolute.
  explicit SharedFolder(std::filesystem::path path, int64_t share_above = kMaxBlobBytes)
      : path_(std::move(path)), share_above_(share_above) {}

  const std::filesystem::path& path() const { return path_; }

  // A file of more bytes than this goes here, and not into a blob.
  int64_t share_above() const { return share_above_; }

  // The part for checkpoints and weights, which a server removes once nothing refers to them.
  // Sweeps' inputs are dear to make again and may serve several servers, so they stay.
  SharedFolder Outputs() const { return SharedFolder(path_ / "outputs", share_above_); }

  // Where the file with this hash lies, if it is here.
  std::filesystem::path PathOf(std::string_view sha256) const { return path_ / sha256; }

  // Nothing if the file is not here.
  std::optional<int64_t> SizeOf(std::string_view sha256) const;

  // Stores what `produce` writes to its sink, in bounded memory. The blob has `shared` set.
  absl::StatusOr<v1::Blob> Add(const std::function<absl::Status(const ByteSink&)>& produce) const;
  absl::StatusOr<v1::Blob> AddFile(const std::filesystem::path& file,
                                   const std::stop_token& stop = {}) const;

  // The path of a file. NotFound unless it is here with the blob's size.
  absl::StatusOr<std::filesystem::path> Find(const v1::Blob& blob) const;

  // Writes a file to `target`, and only if it matches its hash.
  absl::Status CopyOut(const v1::Blob& blob, const std::filesystem::path& target) const;

  // OK if the file is not here.
  absl::Status Remove(std::string_view sha256) const;

 private:
  std::filesystem::path path_;
  int64_t share_above_;
};

}  // namespace fairsweep
