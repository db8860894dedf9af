#include "client/import/limited_file.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/base/files.h"

namespace fairsweep::importer {

absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes) {
  const size_t limit = static_cast<size_t>(max_mebibytes) << 20U;
  const absl::Status too_large = absl::InvalidArgumentError(
      absl::StrCat(path.string(), " is over the limit of ", max_mebibytes, " MiB"));
  if (std::error_code is_pipe; file_size(path, is_pipe) > limit && !is_pipe) return too_large;
  std::string bytes;
  const absl::Status read = ReadFileInPieces(path, [&](std::string_view piece) {
    bytes.append(piece);
    return bytes.size() <= limit ? absl::OkStatus() : too_large;
  });
  if (!read.ok()) return absl::InvalidArgumentError(read.message());
  return bytes;
}

}  // namespace fairsweep::importer
