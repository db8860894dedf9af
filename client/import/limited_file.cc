#include "client/import/limited_file.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "common/base/files.h"

namespace fairsweep::importer {

absl::StatusOr<std::string> ReadLimitedFile(const std::filesystem::path& path, int max_mebibytes) {
  std::string bytes;
  const absl::Status read = ReadFileInPieces(path, [&](std::string_view piece) {
    bytes.append(piece);
    if (bytes.size() <= static_cast<size_t>(max_mebibytes) << 20U) return absl::OkStatus();
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), " is over the limit of ", max_mebibytes, " MiB"));
  });
  if (!read.ok()) return absl::InvalidArgumentError(read.message());
  return bytes;
}

}  // namespace fairsweep::importer
