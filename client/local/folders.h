#pragma once

#include <filesystem>

#include "absl/status/status.h"

namespace fairsweep {

// One absolute spelling of a path, which need not exist yet.
std::filesystem::path CanonicalPath(const std::filesystem::path& path);

// Creates `folder` and its parents if need be, and closes it to other users. Refuses one that is a
// link or belongs to someone else, so it is safe under /tmp.
absl::Status MakePrivateFolder(const std::filesystem::path& folder);

// The folder for the Unix socket of the program whose files are in `folder`. A socket's path is
// short, and neither libpq nor gRPC takes every character in it. Where `folder` will not do, the
// socket goes to a place that depends on no variable, so that every command finds it.
std::filesystem::path SocketFolder(const std::filesystem::path& folder);

}  // namespace fairsweep
