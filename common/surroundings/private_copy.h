#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/surroundings/fingerprinter.h"

namespace fairsweep {

// The places in a local stack's home that its client, server and worker must agree on.
struct LocalHome {
  // Of PrivateCopy. Empty with no home.
  std::filesystem::path copies() const { return path.empty() ? path : path / "sweeps"; }
  std::filesystem::path cache() const { return path / "worker" / "cache"; }

  std::vector<std::filesystem::path> logs() const {
    return {path / "postgres/postgres.log", path / "server/server.log", path / "worker/worker.log"};
  }
  // The home itself may hold users' files too.
  std::vector<std::filesystem::path> folders() const {
    return {path / "postgres", path / "server", path / "worker", path / "shared", copies()};
  }

  // Empty for a server or worker that is not the local stack's.
  std::filesystem::path path;
};

// Where a worker with this cache keeps FileHashes.
inline std::filesystem::path MemosIn(const std::filesystem::path& cache) {
  return cache / "hashes";
}

// What a sweep on the local stack keeps of its submitter's surroundings: the variables, whose
// values may be secrets and so are nowhere else, and a snapshot of Python modules. It is a folder
// that only its user can read, which a client writes once, the worker reads, and the server removes
// with the sweep. This is only a handle.
class PrivateCopy {
 public:
  static bool IsKey(std::string_view text);

  // `folder` holds the copies of all sweeps, and is private.
  PrivateCopy(const std::filesystem::path& folder, std::string_view key)
      : folder_(folder), path_(folder / key) {}

  // Gives `site` this process's variables, their part, and the record of OpenedFiles for sweeps of
  // this name. It writes no copy.
  absl::Status Begin(Site& site, std::string_view sweep_name) const;
  // Writes the copy, once `fingerprinter` has had every run on that site.
  absl::Status Save(const Site& site, const Fingerprinter& fingerprinter) const;
  // Gives `site` what was saved. With `only_variables`, modules and opened files are to be taken as
  // they are now. FailedPrecondition: there is no such copy.
  absl::Status Load(Site& site, bool only_variables = false) const;
  void Remove() const;

  // False once a run may have got code from elsewhere. Load then leaves the snapshot out.
  bool SnapshotHolds() const;
  static void DoWithoutSnapshot(Site& site);

  // First on a Python's PYTHONPATH, this makes it import from the snapshot.
  std::filesystem::path hook_folder() const { return path_ / "hook"; }
  // And this makes it note the files that it opens.
  std::filesystem::path opening_hook_folder() const { return path_ / "opening"; }

 private:
  absl::StatusOr<std::string> Secret() const;

  std::filesystem::path folder_;
  std::filesystem::path path_;
};

}  // namespace fairsweep
