#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/parts.h"

namespace fairsweep {

// Whether a program's name is that of a Python, such as "python3.12".
bool IsPython(const std::filesystem::path& program);

// Where one Python imports from.
struct PythonPaths {
  // False if the program, one of its folders or a .pth file may have changed since it was asked.
  bool IsCurrent() const;

  std::filesystem::path program;
  std::string stamp;
  std::string version;
  std::filesystem::path prefix;
  // Its sys.path, less the standard library.
  std::vector<std::filesystem::path> folders;
};

// Looks into Pythons. A first look takes longer than a short run does, so it remembers what it can
// tell to be unchanged. Not thread-safe.
class Pythons {
 public:
  // Starts it, unless it gave an answer within the last second that is still current. A wrapper is
  // always started. One that does not answer has no paths. Aborted: a signal ended it.
  absl::StatusOr<PythonPaths> Ask(const std::filesystem::path& program, const Variables& variables);

  // Its own version, and that of each package that is installed now, by pip or conda.
  PartItems Packages(const PythonPaths& python);
  // Where users' own modules lie: PYTHONPATH, and editable installs.
  std::vector<std::filesystem::path> ModuleRoots(const PythonPaths& python);

 private:
  struct Answer {
    PythonPaths paths;
    std::chrono::steady_clock::time_point expiry;
  };
  struct Package {
    std::string stamp;
    std::string name;
    std::string version;
    // Empty unless it is installed as editable.
    std::filesystem::path project;
  };

  std::vector<Package> PackagesIn(const std::filesystem::path& folder);

  std::map<std::pair<std::filesystem::path, Variables>, Answer> answers_;
  std::map<std::string, Package> packages_;  // By their folders of metadata.
};

}  // namespace fairsweep
