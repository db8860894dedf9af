#include "client/data/staging.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/rpc/blobs.h"

namespace fairsweep::data {

absl::Status Staging::CheckRoom(int64_t bytes) const {
  if (shared_ || FitsBlob(bytes)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("it takes more than the ", kMaxBlobBytes >> 30,
                   " GiB that the server stores; name a folder that the workers also see, ",
                   "with --shared or FAIRSWEEP_SHARED"));
}

absl::StatusOr<Spool> Staging::NewSpool(int64_t most_bytes) const {
  return shared_ && !FitsBlob(most_bytes) ? Spool::Create(shared_->path()) : Spool::Create();
}

absl::StatusOr<v1::Blob> Staging::Add(ByteSource content, bool share) {
  v1::Blob blob;
  Sha256 hash;
  RETURN_IF_ERROR(content([&](std::string_view piece) {
    hash.Update(piece);
    blob.set_size_bytes(blob.size_bytes() + std::ssize(piece));
    return CheckRoom(blob.size_bytes());
  }));
  blob.set_sha256(hash.Finish());
  blob.set_shared(shared_ && (share || !FitsBlob(blob.size_bytes())));
  if (!blob.shared()) {
    waiting_.emplace(blob.sha256(), std::move(content));
  } else if (shared_->SizeOf(blob.sha256()) != blob.size_bytes()) {
    return shared_->Add(content);
  }
  return blob;
}

absl::Status Staging::Upload(const Connection& connection) const {
  for (const auto& [sha256, content] : waiting_) {
    ASSIGN_OR_RETURN(Spool file, Spool::Create());
    RETURN_IF_ERROR(content([&](std::string_view piece) { return file.Append(piece); }));
    v1::Blob blob;
    blob.set_sha256(sha256);
    blob.set_size_bytes(file.size());
    RETURN_IF_ERROR(UploadFile(connection, blob, file.path()));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep::data
