#include "common/base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

absl::Status FileError(std::string_view verb, const std::filesystem::path& path) {
  const int error = errno;
  return absl::ErrnoToStatus(error, absl::StrCat("cannot ", verb, " ", path.string()));
}

}  // namespace

absl::Status ReadFileInPieces(const std::filesystem::path& path, const ByteSink& sink) {
  const int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return FileError("read", path);
  const absl::Cleanup closer = [fd] { close(fd); };
  std::string buffer(size_t{1} << 16, '\0');
  while (true) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd, buffer.data(), buffer.size()));
    if (count < 0) return FileError("read", path);
    if (count == 0) return absl::OkStatus();
    RETURN_IF_ERROR(sink(std::string_view(buffer.data(), count)));
  }
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path) {
  std::string content;
  RETURN_IF_ERROR(ReadFileInPieces(path, [&](std::string_view piece) {
    content.append(piece);
    return absl::OkStatus();
  }));
  return content;
}

absl::StatusOr<std::string> Sha256OfFile(const std::filesystem::path& path) {
  Sha256 hash;
  RETURN_IF_ERROR(ReadFileInPieces(path, [&](std::string_view piece) {
    hash.Update(piece);
    return absl::OkStatus();
  }));
  return hash.Finish();
}

absl::Status WriteFileAtomically(const std::filesystem::path& path,
                                 const std::function<absl::Status(const ByteSink&)>& produce,
                                 mode_t mode) {
  const std::filesystem::path partial = path.parent_path() / absl::StrCat(".partial-", RandomId());
  const int fd = open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (fd < 0) return FileError("write", path);
  const absl::Cleanup cleaner = [&] {
    close(fd);
    unlink(partial.c_str());
  };
  RETURN_IF_ERROR(produce([&](std::string_view piece) {
    while (!piece.empty()) {
      const ssize_t count = TEMP_FAILURE_RETRY(write(fd, piece.data(), piece.size()));
      if (count < 0) return FileError("write", path);
      piece.remove_prefix(count);
    }
    return absl::OkStatus();
  }));
  if (fsync(fd) != 0 || rename(partial.c_str(), path.c_str()) != 0) return FileError("write", path);
  return absl::OkStatus();
}

absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view content,
                                 mode_t mode) {
  return WriteFileAtomically(path, [&](const ByteSink& sink) { return sink(content); }, mode);
}

std::filesystem::path ProgramFolder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

absl::Status CreateFolders(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (!error) return absl::OkStatus();
  return absl::ErrnoToStatus(error.value(), "cannot create " + folder.string());
}

std::string DiskTrouble(const std::filesystem::path& folder) {
  constexpr uintmax_t kLeastRoom = 32 << 20;  // Two of PostgreSQL's log segments.
  std::error_code error;
  const std::filesystem::space_info disk = space(folder, error);
  if (error || disk.available >= std::min(kLeastRoom, disk.capacity / 10)) return "";
  return "the disk of " + folder.string() + " is full: no space is left";
}

}  // namespace fairsweep
