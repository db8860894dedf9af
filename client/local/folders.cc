#include "client/local/folders.h"

#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/crypto.h"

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

std::filesystem::path SocketFolder(const std::filesystem::path& folder) {
  constexpr std::string_view kLongestName = ".s.PGSQL.5432";
  std::filesystem::path inside = folder / "socket";
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("/._-", c);
  };
  if ((inside / kLongestName).native().size() < sizeof(sockaddr_un::sun_path) &&
      std::ranges::all_of(inside.native(), is_plain)) {
    return inside;
  }
  return absl::StrCat("/tmp/fairsweep-", geteuid(), "-", Sha256Hex(folder.native()).substr(0, 16));
}

}  // namespace fairsweep
