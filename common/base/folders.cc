#include "common/base/folders.h"

#include <system_error>

namespace fairsweep {

absl::Status CreateFolders(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (!error) return absl::OkStatus();
  return absl::ErrnoToStatus(error.value(), "cannot create " + folder.string());
}

}  // namespace fairsweep
