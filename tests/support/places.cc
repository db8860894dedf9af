#include "tests/support/places.h"

namespace fairsweep {

std::filesystem::path SourcePath(std::string_view relative) {
  return std::filesystem::path(SOURCE_DIR) / relative;
}

std::filesystem::path PublicDataPath(std::string_view relative) {
  return SourcePath("../shared/data") / relative;
}

std::string ProgramPath(std::string_view name) { return std::filesystem::path(BIN_DIR) / name; }

std::string ToolPath(std::string_view name) { return std::filesystem::path(TOOLS_DIR) / name; }

}  // namespace fairsweep
