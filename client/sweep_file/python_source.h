#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "client/data/sources.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What can be told from users' Python files without running them.

// Files on this machine, by their paths in a run's folder.
using FilesToShip = std::map<std::string, std::filesystem::path>;

// A folder that Python imports from, and its path in a run's folder.
struct ImportRoot {
  std::filesystem::path folder;
  std::filesystem::path shipped_as;
};

// Adds the module or the whole package `name` from the first of `roots` that has it, with what it
// imports from there in turn.
void AddModule(const std::string& name, const std::vector<ImportRoot>& roots, FilesToShip& files);
// The same for each module that `source` imports.
void AddImportsOf(const std::filesystem::path& source, const std::vector<ImportRoot>& roots,
                  FilesToShip& files);

// Turns `--hidden {hidden}` into `--hidden {*hidden}` where that key has lists, and a shipped
// script declares the option with `nargs`. `folder` is the sweep file's.
void SpreadListsForArgparse(const v1::SweepSpec& spec, const std::filesystem::path& folder,
                            const data::Notify& notify, v1::Architecture& architecture);

}  // namespace fairsweep
