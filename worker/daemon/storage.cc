#include "worker/daemon/storage.h"

#include <limits>
#include <system_error>

#include "common/base/status_macros.h"
#include "common/rpc/blobs.h"
#include "common/rpc/protocol.h"

namespace fairsweep {

namespace fs = std::filesystem;

int64_t Storage::max_file_bytes() const {
  return shared_ ? std::numeric_limits<int64_t>::max() : kMaxBlobBytes;
}

absl::StatusOr<v1::Blob> Storage::Describe(const fs::path& file) const {
  ASSIGN_OR_RETURN(v1::Blob blob, DescribeFile(file, max_file_bytes()));
  blob.set_shared(shared_ && blob.size_bytes() > shared_->share_above());
  return blob;
}

absl::Status Storage::Put(const v1::Blob& blob, const fs::path& file,
                          const std::stop_token& stop) const {
  if (!blob.shared() || !shared_) return UploadFile(connection_, blob, file, stop);
  // The server hears of the file before it exists, so no crash leaves one that is never removed.
  RETURN_IF_ERROR(AnnounceSharedFile(connection_, blob, stop));
  const SharedFolder outputs = shared_->Outputs();
  if (outputs.Find(blob).ok()) return absl::OkStatus();
  if (const absl::Status added = outputs.AddFile(file, stop).status(); !added.ok()) {
    // Its own code might pass for an outage of the server, and be tried again for ever.
    return absl::FailedPreconditionError(added.message());
  }
  // And again, since a slow copy may have outlasted the server's patience.
  return AnnounceSharedFile(connection_, blob, stop);
}

absl::Status Storage::Get(const v1::Blob& blob, const fs::path& target,
                          const std::stop_token& stop) const {
  if (!blob.shared()) return DownloadBlob(connection_, blob.sha256(), target, stop);
  if (!shared_) {
    return absl::FailedPreconditionError("it needs the shared folder, which this worker lacks");
  }
  ASSIGN_OR_RETURN(const fs::path source, shared_->Outputs().Find(blob));
  std::error_code error;
  create_symlink(source, target, error);
  return error ? absl::ErrnoToStatus(error.value(), "cannot write " + target.string())
               : absl::OkStatus();
}

}  // namespace fairsweep
