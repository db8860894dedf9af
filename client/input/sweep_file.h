#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "client/input/data_reader.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// All that submitting a sweep takes.
struct SweepFile {
  v1::SweepSpec spec;
  Corpora corpora;
};

// Reads a sweep file and its corpora, and checks them as the server will. It needs no server.
// Every error is InvalidArgument, and reads "FILE:LINE: cause" if the file could be read.
absl::StatusOr<SweepFile> LoadSweepFile(const std::filesystem::path& path);

// The name of a sweep that is called after `file`: its stem, made acceptable if it is not.
std::string SweepNameFor(const std::filesystem::path& file);

}  // namespace fairsweep
