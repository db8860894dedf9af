#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/input/document.h"

namespace fairsweep {

// `path` if it is a file, or the files at any depth of that folder, in the order of their paths'
// bytes. Links are followed. A folder does not give the `skipped` files, hidden ones, or what
// Python, macOS and Windows leave there.
// InvalidArgument names what is missing, unreadable, no regular file, or a folder with no files.
absl::StatusOr<std::vector<std::filesystem::path>> ListFiles(
    const std::filesystem::path& path, const std::vector<std::filesystem::path>& skipped = {});

// Finds the files that a sweep file names. `what` names the node in errors, which come from
// ErrorAt.
class Places {
 public:
  Places(std::filesystem::path sweep_file, data::Notify notify);

  // The sweep file's.
  std::filesystem::path folder() const { return sweep_file_.parent_path(); }

  // A path from the sweep file's folder, from "~/" or from the root. It need not exist.
  absl::StatusOr<std::filesystem::path> ReadPath(const Node& node, std::string_view what) const;

  // The files of a path, of a {url, sha256}, which is downloaded, or of a list of those. A folder
  // gives neither the sweep file nor any of `taken`.
  absl::StatusOr<data::Files> ReadFiles(const Node& node, std::string_view what,
                                        const data::Files& taken = {}) const;

 private:
  absl::StatusOr<data::Files> ReadLocal(const Node& node, std::string_view what,
                                        const data::Files& taken) const;
  absl::StatusOr<data::Files> ReadRemote(const Node& node, std::string_view what) const;

  std::filesystem::path sweep_file_;
  data::Notify notify_;
};

}  // namespace fairsweep
