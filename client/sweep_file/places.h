#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/input/node.h"

namespace fairsweep {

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
