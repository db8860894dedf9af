#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "absl/log/check.h"
#include "common/base/crypto.h"
#include "common/base/files.h"

namespace fairsweep {

// A folder that goes away with its test. Its name holds a space, as users' folders do.
class TempFolder {
 public:
  TempFolder() { create_directories(path_); }
  ~TempFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  std::filesystem::path Write(const std::filesystem::path& name, std::string_view content) const {
    std::filesystem::path file = path_ / name;
    create_directories(file.parent_path());
    CHECK_OK(WriteFileAtomically(file, content));
    return file;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("fairsweep " + RandomId());
};

}  // namespace fairsweep
