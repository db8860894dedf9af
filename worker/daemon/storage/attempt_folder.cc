#include "worker/daemon/storage/attempt_folder.h"

#include <algorithm>
#include <set>
#include <system_error>

#include "absl/functional/function_ref.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/scripts/paths.h"
#include "worker/daemon/storage/storage.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCheckpointPrefix = "checkpoint-";

void Discard(const fs::path& path) {
  std::error_code error;
  remove_all(path, error);
  if (error != std::errc::permission_denied) return;
  // A command may have made folders read-only, as package managers do.
  const auto unlock = [&](const fs::path& folder) {
    if (!is_directory(symlink_status(folder, error))) return;
    permissions(folder, fs::perms::owner_all, fs::perm_options::add, error);
  };
  unlock(path);
  for (fs::recursive_directory_iterator entry(path, error); entry != end(entry);
       entry.increment(error)) {
    unlock(entry->path());
  }
  remove_all(path, error);
}

absl::Status Take(const fs::path& output, std::string_view name, const fs::path& target,
                  absl::FunctionRef<absl::Status(const fs::path&)> check) {
  name = absl::StripSuffix(absl::StripPrefix(name, output.native() + "/"), "/");
  const fs::path source = output / name;
  std::error_code error;
  if (!IsCheckpointPath(name) || canonical(source, error) != source) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quote(name), " names nothing in the attempt's folder, or is a link"));
  }
  absl::Status status = check(source);
  if (status.ok()) {
    rename(source, target, error);
    if (error) status = absl::ErrnoToStatus(error.value(), "cannot move " + source.string());
  }
  if (!status.ok()) Discard(source);
  return status;
}

}  // namespace

fs::path AttemptFolder::checkpoint(int64_t step) const {
  return path_ / absl::StrCat(kCheckpointPrefix, step);
}

absl::Status AttemptFolder::Create() const {
  RETURN_IF_ERROR(CreateFolders(inputs()));
  return CreateFolders(output());
}

void AttemptFolder::Remove() const {
  // The result goes first, so that a kill cannot leave one that lacks some of its files.
  Discard(result());
  Discard(path_);
}

absl::Status AttemptFolder::TakeCheckpoint(int64_t step, std::string_view name,
                                           int64_t max_file_bytes) const {
  // A program that has written a checkpoint is done with the one that it started from.
  Discard(resume_from());
  return Take(output(), name, checkpoint(step), [&](const fs::path& folder) {
    return ListCheckpoint(folder, max_file_bytes).status();
  });
}

absl::Status AttemptFolder::TakeWeights(std::string_view name, int64_t max_bytes) const {
  return Take(output(), name, weights(),
              [&](const fs::path& file) { return CheckStorable(file, max_bytes); });
}

std::vector<std::string> AttemptFolder::TakeOutputs(const fs::path& from,
                                                    const std::vector<std::string>& patterns,
                                                    int64_t max_file_bytes) const {
  std::vector<std::string> notes;
  std::set<fs::path> files;
  std::error_code error;
  for (const std::string& pattern : patterns) {
    const std::vector<fs::path> matches = Glob(from, pattern);
    if (matches.empty()) notes.push_back(absl::StrCat("no output matches ", Quote(pattern)));
    for (const fs::path& match : matches) {
      files.insert(match);
      for (const fs::path& file : Glob(match, "**/*")) files.insert(file);
    }
  }
  std::erase_if(files, [&](const fs::path& file) { return is_directory(file, error); });
  for (int count = 0; const fs::path& file : files) {
    if (count == kMaxCheckpointFiles) {
      notes.push_back(
          absl::StrCat("only the first ", count, " of ", files.size(), " outputs are kept"));
      break;
    }
    const fs::path name = file.lexically_relative(from);
    absl::Status taken = CreateFolders((outputs() / name).parent_path());
    taken.Update(Take(from, name.native(), outputs() / name, [&](const fs::path& source) {
      return CheckStorable(source, max_file_bytes);
    }));
    if (taken.ok()) {
      ++count;
    } else {
      notes.push_back(absl::StrCat("an output is not kept: ", taken.message()));
    }
  }
  return notes;
}

std::optional<int64_t> AttemptFolder::NewestCheckpoint() const {
  std::optional<int64_t> newest;
  std::error_code error;
  for (fs::directory_iterator entry(path_, error); entry != end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (int64_t step = 0; absl::SimpleAtoi(absl::StripPrefix(name, kCheckpointPrefix), &step)) {
      newest = std::max(step, newest.value_or(step));
    }
  }
  return newest;
}

void AttemptFolder::RemoveCheckpoint(int64_t step) const { Discard(checkpoint(step)); }

absl::Status AttemptFolder::SaveResult(const v1::AttemptReport& result) const {
  return WriteFileAtomically(this->result(), result.SerializeAsString());
}

absl::StatusOr<v1::AttemptReport> AttemptFolder::LoadResult() const {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(result()));
  v1::AttemptReport report;
  if (report.ParseFromString(bytes) && report.has_ending()) return report;
  return absl::DataLossError(result().string() + " is damaged");
}

std::optional<fs::file_time_type::duration> AttemptFolder::ResultAge() const {
  std::error_code error;
  const fs::file_time_type saved = last_write_time(result(), error);
  if (error) return std::nullopt;
  return fs::file_time_type::clock::now() - saved;
}

}  // namespace fairsweep
