#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace fairsweep {

// Regular files by their paths from a root. A root that is itself a file has the path "".
using FileTree = std::map<std::string, struct stat>;

// These follow links, and leave out hidden files, Python's caches and `skipped`.

// Also leaves out sweep files and what fairsweep itself wrote, unless that is the root.
FileTree ListData(const std::filesystem::path& root,
                  const std::vector<std::filesystem::path>& skipped);
// The same for what a shell's `pattern` matches in `root`.
FileTree ListMatches(const std::filesystem::path& root, const std::string& pattern,
                     const std::vector<std::filesystem::path>& skipped);
// The modules that Python could import from `root`, as source or compiled.
FileTree ListModules(const std::filesystem::path& root,
                     const std::vector<std::filesystem::path>& skipped);

// Whether `path` is `folder` or lies under it, as both are spelt.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// Whether an absolute path is hidden, or leads to the system's files, and so is unlikely to be
// data.
bool IsHiddenOrSystem(const std::filesystem::path& path);

// Marks a file as a report, export or the like, which is then no input of any sweep. A file
// system that cannot do so leaves it an ordinary file.
void MarkAsOutput(const std::filesystem::path& file);
bool IsMarkedAsOutput(const std::filesystem::path& file);

}  // namespace fairsweep
