#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

namespace fairsweep {

// Whether a path has `*`, `?` or `[` in it.
bool IsPathPattern(std::string_view path);

// What `pattern` matches from `folder`, as in a shell where `**` is any depth of folders. The paths
// start with `folder`, and are sorted.
std::vector<std::filesystem::path> Glob(const std::filesystem::path& folder,
                                        const std::filesystem::path& pattern);

// A shipped file's path without its leading "../"s.
std::string_view BelowParents(std::string_view path);

// The folder for a command to run in, so that all the `files` of its `run` lie under `root`.
std::filesystem::path FolderWithin(std::filesystem::path root, const nlohmann::json& run);

}  // namespace fairsweep
