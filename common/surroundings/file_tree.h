#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/surroundings/parts.h"

namespace fairsweep {

// Regular files by their paths from a root. A root that is itself a file has the path "".
using FileTree = std::map<std::string, struct stat>;

// Both follow links, and leave out hidden files, Python's caches and `skipped`.

// Also leaves out what fairsweep itself wrote, unless that is the root.
FileTree ListData(const std::filesystem::path& root,
                  const std::vector<std::filesystem::path>& skipped);
// The modules that Python could import from `root`, as source or compiled.
FileTree ListModules(const std::filesystem::path& root,
                     const std::vector<std::filesystem::path>& skipped);

// Marks a file as a report, export or the like, which is then no input of any sweep. A file
// system that cannot do so leaves it an ordinary file.
void MarkAsOutput(const std::filesystem::path& file);
bool IsMarkedAsOutput(const std::filesystem::path& file);

// The hashes of the files under one root, kept on disk so that an unchanged file is read once. Any
// number of threads and processes may share them.
//
// Beside them is a list of the paths that runs have written there. Such a file keeps the hash that
// it had before, or stays absent, so writing it changes nothing.
class FileHashes {
 public:
  // Those of one `root` under different `key`s are apart: a folder may be one command's "--out",
  // and another's "--init".
  FileHashes(const std::filesystem::path& memos, std::string_view key,
             const std::filesystem::path& root);

  // Canonical.
  const std::filesystem::path& root() const { return root_; }
  // Each absolute path is appended to this file with a NUL, before it is written.
  std::filesystem::path written_list() const { return memo_.string() + ".written"; }

  // In a tree too large to read, size and time stand in for content.
  Items Of(const FileTree& files) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path memo_;
};

}  // namespace fairsweep
