#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/sweep_file/function_reader.h"
#include "client/sweep_file/places.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/spec_reader.h"
#include "client/sweep_file/sweep_file.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "common/scripts/paths.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// A link may not lead out of the highest folder that the path itself names.
bool LeadsOut(const fs::path& file, const std::string& path, const fs::path& folder) {
  std::error_code ignored;  // It gives an empty path, which is refused.
  const fs::path within =
      fs::relative(file, folder / path.substr(0, path.size() - BelowParents(path).size()), ignored);
  return within.empty() || *within.begin() == "..";
}

absl::Status CheckShippable(const FilesToShip& files, std::string_view name) {
  for (const auto& [path, file] : files) {
    if (!IsShippedPath(path)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the path ", Quote(path), " is too long or not plain text; rename it"));
    }
  }
  if (std::ssize(files) <= kMaxShippedFiles) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("with ", Quote(name), " there are more than the ",
                                                 kMaxShippedFiles,
                                                 " files that a command may take along"));
}

absl::Status Add(const fs::path& name, const fs::path& folder, FilesToShip& files) {
  if (name.empty() || name.is_absolute() || *name.begin() == "~") {
    return absl::InvalidArgumentError(absl::StrCat(
        Quote(name.string()), " is not a path from the sweep file's folder, such as ../lib"));
  }
  std::vector<fs::path> matches = {folder / name};
  if (IsPathPattern(name.native())) matches = Glob(folder, name);
  if (matches.empty()) return absl::InvalidArgumentError("no file matches " + Quote(name.string()));
  // Reports and exports land beside the sweep file.
  const bool is_broad = name.lexically_normal() == "." || IsPathPattern(name.native());
  for (const fs::path& match : matches) {
    const absl::StatusOr<std::vector<fs::path>> found = ListFiles(match.lexically_normal());
    if (std::error_code error; matches.size() > 1 && !found.ok() && is_directory(match, error) &&
                               Glob(match, "*").empty()) {
      continue;
    }
    RETURN_IF_ERROR(found.status());
    for (const fs::path& file : *found) {
      if (is_broad && IsMarkedAsOutput(file)) continue;
      const std::string path = file.lexically_relative(folder);
      if (LeadsOut(file, path, folder)) {
        return absl::InvalidArgumentError(absl::StrCat(
            Quote(path), " leads out of the sweep file's folder through a link; copy the file ",
            "there, or give the command an absolute path that the workers have"));
      }
      files.emplace(path, file);
    }
  }
  return CheckShippable(files, name.native());
}

// Both "train.py" and "--config=small.yaml" name a file.
absl::Status AddIfFile(std::string_view argument, const fs::path& folder, FilesToShip& files) {
  for (const fs::path name : {argument, argument.substr(argument.find('=') + 1)}) {
    std::error_code ignored;
    if (name.is_relative() && is_regular_file(folder / name, ignored)) {
      return Add(name, folder, files);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<FilesToShip> FindShippedFiles(const Node& node, const fs::path& folder,
                                             data::Staging& staging,
                                             v1::Architecture& architecture) {
  const auto at = [&](const Node& place, std::string_view key, const absl::Status& status) {
    if (status.ok()) return status;
    return ErrorAt(place.line,
                   absl::StrCat("architectures.", node.key, ".", key, ": ", status.message()));
  };
  std::error_code ignored;  // The sweep file has been read there.
  const fs::path base = canonical(folder.empty() ? "." : folder, ignored);
  FilesToShip files;
  if (const Node* function = FindFunction(node)) {
    absl::StatusOr<FilesToShip> needed = ReadFunction(*function, base, staging, architecture);
    RETURN_IF_ERROR(at(*function, "function",
                       needed.ok() ? CheckShippable(*needed, "its imports") : needed.status()));
    files = *std::move(needed);
  }
  if (const Node* listed = FindGiven(node, "files")) {
    if (architecture.command().empty()) {
      return at(*listed, "files", absl::InvalidArgumentError("only a 'command' takes files"));
    }
    for (const Node& item : ItemsOf(*listed)) {
      ASSIGN_OR_RETURN(const std::string name,
                       ReadScalar(item, absl::StrCat("architectures.", node.key, ".files")));
      RETURN_IF_ERROR(at(item, "files", Add(name, base, files)));
    }
  }
  if (const Node* command = node.Find("command")) {
    for (const std::string& argument : architecture.command()) {
      RETURN_IF_ERROR(at(*command, "command", AddIfFile(argument, base, files)));
    }
  }
  return files;
}

}  // namespace

absl::Status ShipFiles(const Node& node, const fs::path& folder, data::Staging& staging,
                       v1::Architecture& architecture) {
  ASSIGN_OR_RETURN(const FilesToShip files, FindShippedFiles(node, folder, staging, architecture));
  for (const auto& [name, file] : files) {
    v1::ShippedFile& shipped = (*architecture.mutable_files())[name];
    const auto content = [file](const ByteSink& sink) { return ReadFileInPieces(file, sink); };
    ASSIGN_OR_RETURN(*shipped.mutable_blob(),
                     At(node, absl::StrCat("architectures.", node.key, ": ", Quote(name)),
                        staging.Add(content)));
    std::error_code ignored;  // It has just been read.
    shipped.set_executable((status(file, ignored).permissions() & fs::perms::owner_exec) !=
                           fs::perms::none);
  }
  return absl::OkStatus();
}

}  // namespace fairsweep
