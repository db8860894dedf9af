#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/rpc/protocol.h"
#include "fairsweep/v1/worker_service.pb.h"

namespace fairsweep {

// Names one attempt's files. What the trainer announces is moved out of its output, so the files
// alone say what is still to be sent, and a later worker can send it. Removals are best efforts.
class AttemptFolder {
 public:
  // `path` is absolute, with no symbolic link in it.
  explicit AttemptFolder(std::filesystem::path path) : path_(std::move(path)) {}

  // Where the trainer writes.
  std::filesystem::path output() const { return path_ / "output"; }
  // The checkpoint that the attempt starts from.
  std::filesystem::path resume_from() const { return path_ / "resume"; }
  std::filesystem::path checkpoint(int64_t step) const;
  std::filesystem::path weights() const { return path_ / "weights"; }
  std::filesystem::path outputs() const { return path_ / "outputs"; }
  // Its data: links that keep the files in the cache, or a command's own copies.
  std::filesystem::path inputs() const { return path_ / "inputs"; }
  // For a command: the folder that it runs in, and its run as JSON.
  std::filesystem::path work() const { return path_ / "work"; }
  std::filesystem::path run_file() const { return path_ / "run.json"; }
  // Where its Pythons note the files that they open.
  std::filesystem::path opened() const { return path_ / "opened"; }

  // One beside this, for a function's host that this attempt starts.
  AttemptFolder ForHost() const { return AttemptFolder(path_.native() + "-host"); }

  absl::Status Create() const;
  void Remove() const;

  // `name` is the program's for something in output(), relative to that or in full. What cannot be
  // sent is removed.
  absl::Status TakeCheckpoint(int64_t step, std::string_view name,
                              int64_t max_file_bytes = kMaxBlobBytes) const;
  absl::Status TakeWeights(std::string_view name, int64_t max_bytes = kMaxBlobBytes) const;

  // Moves what `patterns` match under `from`, which is in work(). Returns a note on each pattern
  // that matches nothing, and on files that cannot be kept.
  std::vector<std::string> TakeOutputs(const std::filesystem::path& from,
                                       const std::vector<std::string>& patterns,
                                       int64_t max_file_bytes) const;

  // The step of the newest one that has been taken and not removed.
  std::optional<int64_t> NewestCheckpoint() const;
  void RemoveCheckpoint(int64_t step) const;

  // A result is all that the server has yet to acknowledge of an ended attempt, but for its files.
  absl::Status SaveResult(const v1::AttemptReport& result) const;
  absl::StatusOr<v1::AttemptReport> LoadResult() const;
  // Nothing if there is no result.
  std::optional<std::filesystem::file_time_type::duration> ResultAge() const;

 private:
  std::filesystem::path result() const { return path_ / "result"; }

  std::filesystem::path path_;
};

}  // namespace fairsweep
