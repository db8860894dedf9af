#include "client/local/folders.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace fairsweep {

std::filesystem::path CanonicalPath(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  std::filesystem::path canonical = std::filesystem::weakly_canonical(absolute, error);
  // Whatever is wrong with the path is reported by its first use.
  if (error) canonical = absolute;
  return canonical.has_filename() ? canonical : canonical.parent_path();
}

absl::Status MakePrivateFolder(const std::filesystem::path& folder) {
  const std::string failure = "cannot make the private folder " + folder.string();
  std::error_code error;
  std::filesystem::create_directories(folder.parent_path(), error);
  if (error) return absl::ErrnoToStatus(error.value(), failure);
  struct stat status{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      lstat(folder.c_str(), &status) != 0) {
    return absl::ErrnoToStatus(errno, failure);
  }
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    return absl::FailedPreconditionError(failure + ": it exists, and is not a folder of yours");
  }
  if (chmod(folder.c_str(), S_IRWXU) != 0) return absl::ErrnoToStatus(errno, failure);
  return absl::OkStatus();
}

}  // namespace fairsweep
