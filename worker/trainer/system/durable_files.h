// Writing that survives a crash or a power cut. Failures throw std::system_error, whose message
// names the path and the cause.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace fairsweep::trainer {

// Writes `pieces` one after another, and returns once they are on the disk.
void WriteFile(const std::filesystem::path& path, std::span<const std::string_view> pieces);

// Has `write` make a file or a folder under a hidden name beside `path`, then puts that in the
// place of whatever `path` was. So `path` is never seen in part, and a failure leaves nothing.
void WriteWhole(const std::filesystem::path& path,
                const std::function<void(const std::filesystem::path& draft)>& write);

// Removes a folder, if it exists, so that it is never seen in part.
void RemoveWhole(const std::filesystem::path& folder);

}  // namespace fairsweep::trainer
