#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace fairsweep {

// Errors here name the path and the system's reason.

// Takes the next piece of some content.
using ByteSink = std::function<absl::Status(std::string_view)>;

// Passes a file's content to `sink` piece by piece, and stops at the sink's first error.
absl::Status ReadFileInPieces(const std::filesystem::path& path, const ByteSink& sink);

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// As Sha256Hex of its content.
absl::StatusOr<std::string> Sha256OfFile(const std::filesystem::path& path);

// Replaces `path` with what `produce` writes to its sink, whole or not at all, even across a
// crash. `mode` is narrowed by the umask.
absl::Status WriteFileAtomically(const std::filesystem::path& path,
                                 const std::function<absl::Status(const ByteSink&)>& produce,
                                 mode_t mode = 0666);
absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view content,
                                 mode_t mode = 0666);

// The folder of the running program, where its sibling programs are.
std::filesystem::path ProgramFolder();

// Creates a folder and its parents, unless they are there.
absl::Status CreateFolders(const std::filesystem::path& folder);

// "the disk of FOLDER is full", or nothing if it has room or does not say.
std::string DiskTrouble(const std::filesystem::path& folder);

}  // namespace fairsweep
