#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/base/files.h"
#include "common/process/environment.h"
#include "tests/support/await.h"
#include "tests/support/temp_folder.h"

namespace fairsweep {

// For tests that run small shell scripts in place of real programs.

class ScriptFolder : public TempFolder {
 public:
  // In `body`, $here is this folder.
  std::filesystem::path WriteScript(std::string_view name, std::string_view body) const {
    Must(WriteFileAtomically(path() / name,
                             absl::StrCat("#!/bin/sh\nhere='", path().string(), "'\n", body, "\n"),
                             0777));
    return path() / name;
  }

  // Empty if the file is missing.
  std::string Read(std::string_view name) const { return ReadFile(path() / name).value_or(""); }
};

// Sets an environment variable for a while.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value)
      : name_(name), old_value_(GetVariable(name)) {
    setenv(name, value.c_str(), /*replace=*/1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() {
    if (old_value_) {
      setenv(name_, old_value_->c_str(), /*replace=*/1);
    } else {
      unsetenv(name_);
    }
  }

 private:
  const char* name_;
  std::optional<std::string> old_value_;
};

// A zombie has ended.
inline bool HasEnded(pid_t pid) {
  const absl::StatusOr<std::string> status = ReadFile(absl::StrCat("/proc/", pid, "/status"));
  // Its first thread may be a zombie while others still hold its files and sockets.
  return !status.ok() ||
         (absl::StrContains(*status, "State:\tZ") && absl::StrContains(*status, "Threads:\t1\n"));
}

inline int64_t BytesReadByThisThread() {
  return std::stoll(Must(ReadFile("/proc/thread-self/io")).substr(sizeof("rchar:")));
}

// The files and folders under `folder` whose names begin with `prefix`.
inline int CountNamed(const std::filesystem::path& folder, std::string_view prefix) {
  // A worker may remove what is being listed, and then the count starts again.
  while (true) {
    int count = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error); entry != end(entry);
         entry.increment(error)) {
      if (entry->path().filename().native().starts_with(prefix)) ++count;
    }
    if (error != std::errc::no_such_file_or_directory || !exists(folder)) return count;
  }
}

}  // namespace fairsweep
