#include "client/sweep_file/function_reader.h"

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/sweep_file/places.h"
#include "client/sweep_file/runner.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/process/environment.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// Python runs a folder by its __main__.py.
constexpr std::string_view kRunnerFolder = ".fairsweep";

absl::Status ShipRunner(data::Staging& staging, v1::Architecture& architecture) {
  const auto add = [&](const fs::path& name, std::string_view text) -> absl::Status {
    v1::ShippedFile& file = (*architecture.mutable_files())[(kRunnerFolder / name).native()];
    ASSIGN_OR_RETURN(*file.mutable_blob(),
                     staging.Add([text](const ByteSink& sink) { return sink(text); }));
    return absl::OkStatus();
  };
  for (const auto& [name, text] : RunnerFiles()) {
    RETURN_IF_ERROR(add(fs::path("_runner") / name, text));
  }
  return add("__main__.py", "from _runner.main import main\n\nmain()\n");
}

// As the Python package writes it: {pickled: FOLDER, path: [FOLDER, ...]}.
absl::StatusOr<FilesToShip> FilesOfPickled(const Node& pickled, const Node& path) {
  std::vector<ImportRoot> roots;
  roots.reserve(path.children.size());
  for (const Node& entry : path.children) roots.push_back({entry.text, ""});
  ASSIGN_OR_RETURN(const std::vector<fs::path> written, ListFiles(pickled.text));
  FilesToShip files;
  for (const fs::path& file : written) {
    files.emplace(kRunnerFolder / file.lexically_relative(pickled.text), file);
    if (file.parent_path().filename() == "source") AddImportsOf(file, roots, files);
  }
  return files;
}

// Rewrites `module` as the runner will find it.
absl::StatusOr<FilesToShip> FilesOfNamed(std::string& module, const fs::path& folder) {
  FilesToShip files;
  if (!module.ends_with(".py")) {
    AddModule(module.substr(0, module.find('.')), {{folder, ""}}, files);
    return files;
  }
  const fs::path script = (folder / module).lexically_normal();
  if (std::error_code error; !is_regular_file(script, error)) {
    return absl::InvalidArgumentError("there is no file " + Quote(script.native()));
  }
  const fs::path name = script.lexically_relative(folder);
  module = name;
  files.emplace(name, script);
  AddImportsOf(script, {{script.parent_path(), name.parent_path()}, {folder, ""}}, files);
  return files;
}

}  // namespace

absl::StatusOr<FilesToShip> ReadFunction(const Node& function, const fs::path& folder,
                                         data::Staging& staging, v1::Architecture& architecture) {
  RETURN_IF_ERROR(ShipRunner(staging, architecture));
  architecture.set_is_function(true);
  architecture.add_command(GetVariable("FAIRSWEEP_PYTHON").value_or("python3"));
  architecture.add_command(kRunnerFolder);
  if (const Node* pickled = function.Find("pickled");
      pickled != nullptr && function.Find("path") != nullptr) {
    // --reuse takes the results of a command that differs only in its files, so it needs a name.
    architecture.add_command("--pickled");
    architecture.add_command(architecture.name());
    return FilesOfPickled(*pickled, *function.Find("path"));
  }
  const size_t colon = function.text.rfind(':');
  if (colon == std::string::npos || colon == 0 || colon + 1 == function.text.size()) {
    return absl::InvalidArgumentError("write it as train.py:main or package.module:main");
  }
  std::string module = function.text.substr(0, colon);
  ASSIGN_OR_RETURN(FilesToShip files, FilesOfNamed(module, folder));
  architecture.add_command(absl::StrCat(module, function.text.substr(colon)));
  return files;
}

}  // namespace fairsweep
