#include "worker/daemon/storage/storage.h"

#include <limits>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/blobs.h"
#include "common/rpc/protocol.h"
#include "worker/daemon/link/retry.h"

namespace fairsweep {
namespace {

absl::Status CheckPath(std::string_view path) {
  if (IsCheckpointPath(path)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("a checkpoint cannot hold a file ", Quote(path)));
}

}  // namespace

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

absl::Status CheckStorable(const fs::path& file, int64_t max_bytes) {
  const std::string name = Quote(file.filename().string());
  std::error_code error;
  if (!is_regular_file(symlink_status(file, error))) {
    return absl::InvalidArgumentError(name + " is not a regular file");
  }
  if (std::cmp_greater(file_size(file, error), max_bytes)) {
    return absl::OutOfRangeError(
        absl::StrCat(name, " is over the limit of ", max_bytes,
                     " bytes in a blob, and this worker has no --shared folder"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ListCheckpoint(const fs::path& folder,
                                                        int64_t max_file_bytes) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (is_directory(entry->symlink_status(error))) continue;
    RETURN_IF_ERROR(CheckPath(paths.emplace_back(entry->path().lexically_relative(folder))));
    RETURN_IF_ERROR(CheckStorable(entry->path(), max_file_bytes));
    if (std::ssize(paths) > kMaxCheckpointFiles) {
      return absl::OutOfRangeError(
          absl::StrCat("it is over the limit of ", kMaxCheckpointFiles, " files in a checkpoint"));
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), "cannot list " + folder.string());
  if (paths.empty()) return absl::InvalidArgumentError("it holds no file");
  return paths;
}

absl::StatusOr<v1::Checkpoint> UploadCheckpoint(const Storage& storage, int64_t step,
                                                const fs::path& folder,
                                                absl::FunctionRef<bool()> is_superseded,
                                                const std::stop_token& stop) {
  v1::Checkpoint checkpoint;
  checkpoint.set_step(step);
  ASSIGN_OR_RETURN(const std::vector<std::string> paths,
                   ListCheckpoint(folder, storage.max_file_bytes()));
  for (const std::string& path : paths) {
    if (stop.stop_requested()) return absl::CancelledError();
    ASSIGN_OR_RETURN((*checkpoint.mutable_files())[path], storage.Describe(folder / path));
  }
  bool has_tried = false;
  RETURN_IF_ERROR(Retry(storage.connection(), stop, [&]() -> absl::Status {
    if (std::exchange(has_tried, true) && is_superseded()) return absl::AbortedError("superseded");
    for (const auto& [path, blob] : checkpoint.files()) {
      RETURN_IF_ERROR(storage.Put(blob, folder / path, stop));
    }
    return absl::OkStatus();
  }));
  return checkpoint;
}

absl::Status DownloadCheckpoint(const Storage& storage, const v1::Checkpoint& checkpoint,
                                const fs::path& folder, const std::stop_token& stop) {
  for (const auto& [path, blob] : checkpoint.files()) {
    RETURN_IF_ERROR(CheckPath(path));
    const fs::path file = folder / path;
    RETURN_IF_ERROR(CreateFolders(file.parent_path()));
    RETURN_IF_ERROR(
        Retry(storage.connection(), stop, [&] { return storage.Get(blob, file, stop); }));
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
