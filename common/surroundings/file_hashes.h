#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "common/surroundings/file_tree.h"
#include "common/surroundings/parts.h"

namespace fairsweep {

// Differs after any change to the file, unless that fell in the same tick of its clock.
std::string StampOf(const struct stat& file);
// Empty if there is no such file.
std::string StampAt(const std::filesystem::path& path);

// The hashes of the files under one root, kept on disk so that an unchanged file is read once. Any
// number of threads and processes may share them.
//
// Beside them is a list of the paths that runs have written there. Such a file keeps the hash that
// it had before, or stays absent, so writing it changes nothing. But one that was also read, such
// as a cache, may decide results: if it changes while no run writes, that is an edit.
class FileHashes {
 public:
  // Those of one `root` under different `key`s are apart: a folder may be one command's "--out",
  // and another's "--init". Those of different `pattern`s in it share their list.
  FileHashes(const std::filesystem::path& memos, std::string_view key,
             const std::filesystem::path& root, std::string_view pattern = "");

  // Canonical.
  const std::filesystem::path& root() const { return root_; }
  // Each absolute path is appended to this file with a NUL, before it is written. The writer holds
  // a shared flock on it until its run ends.
  const std::filesystem::path& written_list() const { return written_list_; }

  // In a tree too large to read, size and time stand in for content.
  PartItems Of(const FileTree& files) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path memo_;
  std::filesystem::path written_list_;
};

}  // namespace fairsweep
