#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"

namespace fairsweep {

// Whether a program's name is that of a Python, such as "python3.12".
bool IsPython(const std::filesystem::path& program);

// Where one Python imports from.
struct PythonPaths {
  // Starts it once. One that does not answer has no paths. Aborted: a signal ended it.
  static absl::StatusOr<PythonPaths> Ask(const std::filesystem::path& program,
                                         const Variables& variables);

  // Python's own version, and that of each package that is installed now, by pip or conda.
  PartItems Packages() const;
  // Where users' own modules lie: PYTHONPATH, and editable installs.
  std::vector<std::filesystem::path> ModuleRoots() const;

  std::string version;
  std::filesystem::path prefix;
  // Its sys.path, less the standard library.
  std::vector<std::filesystem::path> folders;
};

}  // namespace fairsweep
