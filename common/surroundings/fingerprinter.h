#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/surroundings/invocation.h"
#include "common/surroundings/python.h"
#include "fairsweep/v1/provenance.pb.h"

namespace fairsweep {

// The machine that commands run on.
struct Site {
  // Those that they inherit.
  Variables variables;
  // Holds their shipped files.
  std::filesystem::path shipped;
  // For FileHashes.
  std::filesystem::path memos;
  // fairsweep's own folders, which a named one may hold.
  std::vector<std::filesystem::path> own_folders;
  // As in v1::SweepSpec.
  std::vector<std::string> ignore;
  std::vector<std::string> mentioned_paths;
  // For OpenedFiles: its record, empty where none is kept, and the sweep's list.
  std::filesystem::path opened;
  std::filesystem::path rewritten;
  // Whether every run is trained here. If not, a path that runs write cannot be watched at all,
  // since nothing tells the files that other machines' runs have written from edits.
  bool has_all_runs = false;
  // Parts that a sweep has a copy of: its variables, the snapshot of its modules, and what had
  // become of opened files when it was submitted.
  v1::Surroundings kept;
  std::shared_ptr<Pythons> pythons = std::make_shared<Pythons>();
};

// Finds what decides commands' results beside their configuration, as docs/reference/reuse.md lists
// it. The client and the worker both use it, and must agree. Each part is looked at once, however
// many runs have it. Not thread-safe.
class Fingerprinter {
 public:
  explicit Fingerprinter(Site site);

  // Adds one run's parts.
  absl::Status Add(const Invocation& invocation);
  // Learns of the files that the run which was added last has opened, beyond those that it names.
  absl::Status NoteOpened(const std::filesystem::path& notes) const;
  // Forgets the parts, so that Add looks at the files again.
  void Reset();

  const v1::Surroundings& found() const { return found_; }
  struct Sources {
    std::vector<std::filesystem::path> roots;
    std::vector<std::filesystem::path> files;
  };
  // Adds to `kept` that a snapshot has the sources of this part. It stands in for the part only
  // while Python looks for them in the same folders.
  void NoteSnapshot(const std::string& name, v1::Surroundings& kept) const;
  // By part, the Python source files in it that a snapshot can stand in for.
  const std::map<std::string, Sources>& sources() const { return sources_; }
  // Whether the run that was added last was given modules from `Site::kept`.
  bool uses_snapshot() const { return uses_snapshot_; }
  // The named paths that a run might write, each with its FileHashes::written_list. None if the
  // command gains privileges, which it could not do while it is watched.
  const std::multimap<std::string, std::string>& writable() const { return writable_; }

 private:
  struct Launch;
  struct Files;

  void Put(const std::string& name, absl::FunctionRef<PartItems()> look);
  std::filesystem::path AddProgram(const std::string& word, const Launch& launch);
  absl::Status AddPython(const std::string& word, const Launch& launch);
  void AddModules(const std::string& name, const std::vector<std::filesystem::path>& roots,
                  const Launch& launch);
  void AddPath(const NamedPath& named, const Launch& launch);
  void AddNeighbours(const std::string& shown, const std::filesystem::path& script,
                     const Launch& launch);
  void AddFiles(const Files& files, const Launch& launch);

  Site site_;
  std::vector<std::filesystem::path> ignored_;
  std::vector<std::filesystem::path> skipped_;  // Those, and fairsweep's own.
  std::map<std::string, PythonPaths> pythons_;
  std::map<std::string, std::vector<std::filesystem::path>> module_roots_;  // Of those.
  v1::Surroundings found_;
  // The named files and folders that `found_` covers, canonical.
  std::vector<std::filesystem::path> compared_;
  std::map<std::string, Sources> sources_;
  bool uses_snapshot_ = false;
  std::multimap<std::string, std::string> writable_;
};

}  // namespace fairsweep
