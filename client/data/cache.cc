#include "client/data/cache.h"

#include <sys/stat.h>

#include <system_error>

#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/process/environment.h"

namespace fairsweep::data {

absl::StatusOr<std::filesystem::path> CachePath(std::string_view folder, std::string_view name) {
  ASSIGN_OR_RETURN(const std::filesystem::path cache, XdgFolder("XDG_CACHE_HOME", ".cache"));
  return cache / folder / name;
}

absl::Status WriteToCache(const std::filesystem::path& file, const ByteSource& content) {
  std::error_code ignored;  // The write reports it.
  create_directories(file.parent_path(), ignored);
  return WriteFileAtomically(file, content, S_IRUSR);
}

}  // namespace fairsweep::data
