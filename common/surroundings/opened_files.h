#pragma once

#include <filesystem>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "common/surroundings/parts.h"

namespace fairsweep {

// Data that nothing names, because a program puts its path together. kOpeningHook tells of it only
// once a run has begun, too late for that run's surroundings. So a record keeps what each file held
// when it was first opened, and only those that now differ from that count.
//
// This is a handle on the record of all sweeps of one name. Any number of processes may share it.
class OpenedFiles {
 public:
  using Filter = absl::FunctionRef<bool(const std::filesystem::path&)>;

  // `memos` is for FileHashes.
  OpenedFiles(std::filesystem::path record, std::filesystem::path memos)
      : record_(std::move(record)), memos_(std::move(memos)) {}

  // Takes in the hook's notes of an attempt that has ended. A file that a run writes is an output
  // for good, and keeps the item that it has in `submitted`, the part of that attempt's sweep.
  absl::Status Add(const std::filesystem::path& notes, const v1::SurroundingsPart& submitted,
                   Filter is_wanted) const;

  // By path, the present hash of each input that has changed.
  PartItems Changed(Filter is_wanted) const;
  // Puts back in `changed` what `submitted` has for the files that a sweep's runs may be writing:
  // those in the hook's list `rewritten`, and those that were missing.
  static void OverlookWrites(const std::filesystem::path& rewritten,
                             const v1::SurroundingsPart& submitted, PartItems& changed);

 private:
  std::filesystem::path record_;
  std::filesystem::path memos_;
};

}  // namespace fairsweep
