#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "client/input/encoding.h"
#include "common/process/descriptor.h"
#include "common/rpc/connection.h"
#include "common/rpc/shared_folder.h"
#include "fairsweep/v1/blob.pb.h"

namespace fairsweep::data {

// A temporary file with no name, so that nothing stays behind however the process ends.
class Spool {
 public:
  // With an empty `folder`, in the system's temporary one.
  static absl::StatusOr<Spool> Create(std::filesystem::path folder = {});

  int64_t size() const { return size_; }

  // Opens it from this process, for as long as it lives.
  std::filesystem::path path() const;

  absl::Status Append(std::string_view bytes);

  // The bytes from `begin` up to `end`. The source keeps the file alive.
  ByteSource Slice(int64_t begin, int64_t end) const;

 private:
  Spool(std::filesystem::path folder, Descriptor file)
      : folder_(std::move(folder)), file_(std::make_shared<Descriptor>(std::move(file))) {}

  std::filesystem::path folder_;
  std::shared_ptr<const Descriptor> file_;
  int64_t size_ = 0;
};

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
