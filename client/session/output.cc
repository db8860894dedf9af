#include "client/session/output.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/input/document.h"
#include "client/render/words.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

constexpr std::string_view kExists = "it exists; pass --force to replace it, or --output FILE";

absl::Status Refuse(const std::filesystem::path& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("cannot write ", path.string(), ": ", cause));
}

}  // namespace

absl::Status WriteTo(int fd, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(fd, text.data(), text.size()));
    if (count < 0) return absl::ErrnoToStatus(errno, "cannot write the output");
    text.remove_prefix(count);
  }
  return absl::OkStatus();
}

absl::Status WriteOutputFile(const std::filesystem::path& path, std::string_view content) {
  std::error_code ignored;  // The write reports it.
  const std::filesystem::file_status status = symlink_status(path, ignored);
  if (!exists(status) || is_regular_file(status)) return WriteFileAtomically(path, content);

  const std::string failure = absl::StrCat("cannot write ", path.string());
  const int fd = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (fd < 0) return absl::ErrnoToStatus(errno, failure);
  absl::Status written = WriteTo(fd, content);
  if (close(fd) != 0) written.Update(absl::ErrnoToStatus(errno, failure));
  return written;
}

absl::Status WriteResultFile(const std::filesystem::path& path, std::string_view content) {
  RETURN_IF_ERROR(WriteOutputFile(path, content));
  MarkAsOutput(path);
  return absl::OkStatus();
}

absl::Status CheckNewFile(const std::filesystem::path& path, bool force) {
  std::error_code ignored;  // The next check reports it.
  const std::filesystem::file_status status = symlink_status(path, ignored);
  if (exists(status) && !is_regular_file(status)) return Refuse(path, "it is not a regular file");
  if (exists(status) && !force) return Refuse(path, kExists);
  if (access((path.parent_path() / ".").c_str(), W_OK) != 0) {
    return Refuse(path, std::generic_category().message(errno));
  }
  return absl::OkStatus();
}

absl::Status CheckNothingIsLost(const std::filesystem::path& path) {
  std::error_code no_regular_file;
  const bool is_empty = file_size(path, no_regular_file) == 0;
  return is_empty || no_regular_file ? absl::OkStatus() : Refuse(path, kExists);
}

void Note(std::string_view text) {
  WriteTo(STDERR_FILENO, EscapeControlsInLines(absl::StripSuffix(text, "\n")) + "\n").IgnoreError();
}

int ReportOutcome(const absl::Status& status) {
  if (status.ok()) return 0;
  Note(absl::StrCat(StartsWithLocation(status) ? "" : "fairsweep: ", status.message()));
  return absl::IsInvalidArgument(status) ? 2 : 1;
}

}  // namespace fairsweep
