#include "client/input/listing.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

bool IsClutter(const std::string& name) {
  return name.starts_with('.') || name == "__pycache__" || name == "__MACOSX" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

absl::Status BadPath(const fs::path& path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path.string(), " ", cause));
}

absl::Status CannotRead(const fs::path& path, const std::error_code& error) {
  return absl::InvalidArgumentError(
      absl::StrCat("cannot read ", path.string(), ": ", error.message()));
}

// `above` holds the folders that were entered on the way to `path`.
absl::Status Collect(const fs::path& path, std::vector<fs::path> above,
                     std::vector<fs::path>& files) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return CannotRead(path, error);
  if (is_regular_file(status)) {
    files.push_back(path);
    return absl::OkStatus();
  }
  if (!is_directory(status)) return BadPath(path, "is not a regular file");
  if (std::ranges::any_of(above, [&](const auto& f) { return fs::equivalent(f, path, error); })) {
    return BadPath(path, "is a link to a folder that holds it");
  }
  above.push_back(path);
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!IsClutter(entry->path().filename())) RETURN_IF_ERROR(Collect(entry->path(), above, files));
  }
  return error ? CannotRead(path, error) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> ListFiles(const fs::path& path,
                                                const std::vector<fs::path>& skipped) {
  std::vector<fs::path> files;
  RETURN_IF_ERROR(Collect(path, {}, files));
  std::error_code ignored;  // A skipped file need not exist.
  std::set<fs::path> unwanted;
  for (const fs::path& file : skipped) unwanted.insert(canonical(file, ignored));
  std::erase_if(files, [&](const fs::path& file) {
    return file != path && unwanted.contains(canonical(file, ignored));
  });
  if (files.empty()) return BadPath(path, "is a folder with no files");
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

}  // namespace fairsweep
