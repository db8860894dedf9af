#include <map>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/sweep_file/places.h"
#include "client/sweep_file/shapes.h"
#include "client/sweep_file/sweep_file.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/rpc/protocol.h"
#include "common/surroundings/file_tree.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, fs::path>;

bool LeadsOut(const fs::path& relative) {
  const fs::path normal = relative.lexically_normal();
  return normal.empty() || normal.is_absolute() || *normal.begin() == ".." ||
         *normal.begin() == "~";
}

absl::Status Add(const fs::path& name, const fs::path& folder, Files& files) {
  if (LeadsOut(name)) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quote(name.string()), " is not a path within the sweep file's folder; copy it there"));
  }
  ASSIGN_OR_RETURN(const std::vector<fs::path> found, ListFiles(folder / name.lexically_normal()));
  for (const fs::path& file : found) {
    // Reports and exports land beside the sweep file.
    if (name.lexically_normal() == "." && IsMarkedAsOutput(file)) continue;
    const std::string path = file.lexically_relative(folder).lexically_normal();
    std::error_code ignored;  // It gives an empty path, which is refused.
    if (LeadsOut(fs::relative(file, folder, ignored))) {
      return absl::InvalidArgumentError(absl::StrCat(
          Quote(path), " leads out of the sweep file's folder through a link; copy the file ",
          "there, or give the command an absolute path that the workers have"));
    }
    if (!IsCheckpointPath(path)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the path ", Quote(path), " is too long or not plain text; rename it"));
    }
    files.emplace(path, file);
  }
  if (std::ssize(files) <= kMaxShippedFiles) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("with ", Quote(name.string()),
                                                 " there are more than the ", kMaxShippedFiles,
                                                 " files that a command may take along"));
}

// Both "train.py" and "--config=small.yaml" name a file.
absl::Status AddIfFile(std::string_view argument, const fs::path& folder, Files& files) {
  for (const fs::path name : {argument, argument.substr(argument.find('=') + 1)}) {
    std::error_code ignored;
    if (!LeadsOut(name) && is_regular_file(folder / name, ignored)) return Add(name, folder, files);
  }
  return absl::OkStatus();
}

absl::StatusOr<Files> FindShippedFiles(const Node& node, const v1::Architecture& architecture,
                                       const fs::path& folder) {
  const auto at = [&](const Node& place, std::string_view key, const absl::Status& status) {
    if (status.ok()) return status;
    return ErrorAt(place.line,
                   absl::StrCat("architectures.", node.key, ".", key, ": ", status.message()));
  };
  const fs::path base = folder.empty() ? "." : folder;
  Files files;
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
  for (const std::string& argument : architecture.command()) {
    RETURN_IF_ERROR(at(*node.Find("command"), "command", AddIfFile(argument, base, files)));
  }
  return files;
}

}  // namespace

absl::Status ShipFiles(const Node& node, const fs::path& folder, data::Staging& staging,
                       v1::Architecture& architecture) {
  ASSIGN_OR_RETURN(const Files files, FindShippedFiles(node, architecture, folder));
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
