#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "client/data/spool.h"
#include "client/input/encoding.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/blob.pb.h"

namespace fairsweep::data {

// Names a sweep's inputs by their hashes, and gets them to where workers will look. One that is too
// large for a blob goes to the shared folder at once, and the others wait for Upload.
class Staging {
 public:
  // A shared folder has its own limit, in place of `max_blob_bytes`.
  explicit Staging(std::optional<SharedFolder> shared, int64_t max_blob_bytes = kMaxBlobBytes)
      : shared_(std::move(shared)),
        max_blob_bytes_(shared_ ? shared_->share_above() : max_blob_bytes) {}

  const std::optional<SharedFolder>& shared() const { return shared_; }

  bool FitsBlob(int64_t bytes) const { return bytes <= max_blob_bytes_; }

  // InvalidArgument if an input of this size has nowhere to go.
  absl::Status CheckRoom(int64_t bytes) const;

  // On a disk that should have room for `most_bytes`.
  absl::StatusOr<Spool> NewSpool(int64_t most_bytes) const;

  // `content` is kept, and read again by Upload. With `share`, it goes to the shared folder
  // whatever its size.
  absl::StatusOr<v1::Blob> Add(ByteSource content, bool share = false);

  // The inputs that wait, by hash.
  const std::map<std::string, ByteSource>& waiting() const { return waiting_; }

  // One try, which is safe to repeat. What the server has is not sent.
  absl::Status Upload(const Connection& connection) const;

 private:
  std::optional<SharedFolder> shared_;
  int64_t max_blob_bytes_;
  std::map<std::string, ByteSource> waiting_;
};

}  // namespace fairsweep::data
