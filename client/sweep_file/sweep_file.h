#pragma once

#include <filesystem>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/data/staging.h"
#include "client/input/document.h"
#include "client/sweep_file/places.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Tokenizes and stages what a sweep file's `data` names, if it has that key, and gives `spec` its
// `data` or `datasets`. Errors come from ErrorAt.
absl::Status ReadData(const Node& root, const Places& places, data::Staging& staging,
                      const data::Notify& notify, v1::SweepSpec& spec);

// Gives `architecture` the files that travel with its command, by their paths from `folder`: those
// that `files` lists in its `node`, and those that its arguments name. One with a `function` gets
// its command too. Errors come from ErrorAt.
absl::Status ShipFiles(const Node& node, const std::filesystem::path& folder,
                       data::Staging& staging, v1::Architecture& architecture);

// Reads a sweep file, stages all that it names, and checks it as the server will. It needs no
// server. Every error is InvalidArgument, and reads "FILE:LINE: cause" if the file could be read.
absl::StatusOr<v1::SweepSpec> LoadSweepFile(const std::filesystem::path& path,
                                            data::Staging& staging, const data::Notify& notify);

// The name of a sweep that is called after `file`: its stem, made acceptable if it is not.
std::string SweepNameFor(const std::filesystem::path& file);

// A commented first sweep for the file or folder `corpus`, written so that it works from
// `sweep_file`. InvalidArgument: the corpus cannot be read, or is too short to train on.
absl::StatusOr<std::string> StarterSweep(const std::filesystem::path& corpus,
                                         const std::filesystem::path& sweep_file);

}  // namespace fairsweep
