#include "common/base/folders.h"

#include <algorithm>
#include <system_error>

namespace fairsweep {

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
