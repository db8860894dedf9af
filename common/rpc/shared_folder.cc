#include "common/rpc/shared_folder.h"

#include <sys/stat.h>

#include <chrono>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/numbers.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Files that are still being written lie in this subfolder.
constexpr const char* kIncoming = ".incoming";

// What writers that were killed have left.
void RemoveLeftovers(const fs::path& incoming) {
  const fs::file_time_type yesterday = fs::file_time_type::clock::now() - std::chrono::days(1);
  std::error_code error;
  for (fs::directory_iterator entry(incoming, error); entry != end(entry); entry.increment(error)) {
    const fs::file_time_type written = entry->last_write_time(error);
    if (!error && written < yesterday) fs::remove(entry->path(), error);
  }
}

absl::StatusOr<int64_t> ShareAbove() {
  const std::optional<std::string> text = GetVariable("FAIRSWEEP_SHARE_ABOVE");
  if (!text) return kMaxBlobBytes;
  const int64_t bytes = ParseInteger(*text).value_or(-1);
  if (bytes >= 0 && bytes <= kMaxBlobBytes) return bytes;
  return absl::InvalidArgumentError(absl::StrCat("FAIRSWEEP_SHARE_ABOVE must be from 0 to ",
                                                 kMaxBlobBytes, " bytes, not ", Quote(*text)));
}

}  // namespace

absl::StatusOr<std::optional<SharedFolder>> SharedFolder::Named(const fs::path& flag) {
  const fs::path path =
      flag.empty() ? fs::path(GetVariable("FAIRSWEEP_SHARED").value_or("")) : flag;
  if (path.empty()) return std::nullopt;
  return Open(path);
}

absl::StatusOr<SharedFolder> SharedFolder::Open(const fs::path& path) {
  ASSIGN_OR_RETURN(const int64_t share_above, ShareAbove());
  std::error_code error;
  fs::path resolved;
  create_directory(path, error);
  if (!error) resolved = canonical(path, error);
  if (error) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot use ", path.string(), " as the shared folder: ", error.message()));
  }
  return SharedFolder(std::move(resolved), share_above);
}

std::optional<int64_t> SharedFolder::SizeOf(std::string_view sha256) const {
  if (!IsSha256Hex(sha256)) return std::nullopt;
  std::error_code error;
  const auto size = static_cast<int64_t>(file_size(PathOf(sha256), error));
  return error ? std::nullopt : std::optional(size);
}

absl::StatusOr<v1::Blob> SharedFolder::Add(
    const std::function<absl::Status(const ByteSink&)>& produce) const {
  std::error_code error;
  const auto failure = [&] {
    return absl::ErrnoToStatus(error.value(), "cannot write to " + path_.string());
  };
  create_directories(path_ / kIncoming, error);
  if (error) return failure();
  RemoveLeftovers(path_ / kIncoming);

  v1::Blob blob;
  Sha256 hash;
  const auto produce_and_hash = [&](const ByteSink& sink) {
    return produce([&](std::string_view piece) {
      hash.Update(piece);
      blob.set_size_bytes(blob.size_bytes() + std::ssize(piece));
      return sink(piece);
    });
  };
  const fs::path unnamed = path_ / kIncoming / RandomId();
  RETURN_IF_ERROR(WriteFileAtomically(unnamed, produce_and_hash, S_IRUSR | S_IRGRP | S_IROTH));
  blob.set_sha256(hash.Finish());
  blob.set_shared(true);
  rename(unnamed, PathOf(blob.sha256()), error);
  if (!error) return blob;
  std::error_code ignored;
  fs::remove(unnamed, ignored);
  return failure();
}

absl::StatusOr<v1::Blob> SharedFolder::AddFile(const fs::path& file,
                                               const std::stop_token& stop) const {
  return Add([&](const ByteSink& sink) {
    return ReadFileInPieces(file, [&](std::string_view piece) {
      return stop.stop_requested() ? absl::CancelledError() : sink(piece);
    });
  });
}

absl::StatusOr<fs::path> SharedFolder::Find(const v1::Blob& blob) const {
  if (SizeOf(blob.sha256()) == blob.size_bytes()) return PathOf(blob.sha256());
  return absl::NotFoundError(
      absl::StrCat(PathOf(blob.sha256()).string(),
                   " is missing or cut short; is that the right shared folder?"));
}

absl::Status SharedFolder::CopyOut(const v1::Blob& blob, const fs::path& target) const {
  ASSIGN_OR_RETURN(const fs::path source, Find(blob));
  return WriteFileAtomically(target, [&](const ByteSink& sink) -> absl::Status {
    Sha256 hash;
    RETURN_IF_ERROR(ReadFileInPieces(source, [&](std::string_view piece) {
      hash.Update(piece);
      return sink(piece);
    }));
    if (hash.Finish() == blob.sha256()) return absl::OkStatus();
    return absl::DataLossError(source.string() + " does not match its hash");
  });
}

absl::Status SharedFolder::Remove(std::string_view sha256) const {
  std::error_code error;
  if (IsSha256Hex(sha256)) fs::remove(PathOf(sha256), error);
  if (!error) return absl::OkStatus();
  return absl::ErrnoToStatus(error.value(), "cannot remove " + PathOf(sha256).string());
}

}  // namespace fairsweep
