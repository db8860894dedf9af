#include "client/data/staging.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"
#include "common/rpc/blobs.h"
#include "common/rpc/protocol.h"

namespace fairsweep::data {
namespace {

absl::Status Failure(const std::filesystem::path& folder) {
  const int error = errno;
  return absl::ErrnoToStatus(error, "cannot keep a temporary file in " + folder.string());
}

}  // namespace

absl::StatusOr<Spool> Spool::Create(std::filesystem::path folder) {
  if (folder.empty()) folder = GetVariable("TMPDIR").value_or("/tmp");
  // Network file systems lack O_TMPFILE.
  std::string name = folder / ".fairsweep-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open() || unlink(name.c_str()) != 0) return Failure(folder);
  return Spool(std::move(folder), std::move(file));
}

std::filesystem::path Spool::path() const { return absl::StrCat("/proc/self/fd/", file_->get()); }

absl::Status Spool::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(file_->get(), bytes.data(), bytes.size()));
    if (count < 0) return Failure(folder_);
    bytes.remove_prefix(count);
    size_ += count;
  }
  return absl::OkStatus();
}

ByteSource Spool::Slice(int64_t begin, int64_t end) const {
  return [folder = folder_, file = file_, begin, end](const ByteSink& sink) {
    std::string buffer(kBlobPieceBytes, '\0');
    for (int64_t at = begin; at < end;) {
      const int64_t wanted = std::min<int64_t>(std::ssize(buffer), end - at);
      const ssize_t count = TEMP_FAILURE_RETRY(pread(file->get(), buffer.data(), wanted, at));
      if (count <= 0) return Failure(folder);
      RETURN_IF_ERROR(sink(std::string_view(buffer.data(), count)));
      at += count;
    }
    return absl::OkStatus();
  };
}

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
