#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "client/data/sources.h"
#include "client/data/staging.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// Reads a sweep file, stages all that it names, and checks it as the server will. It needs no
// server. Every error is InvalidArgument, and reads "FILE:LINE: cause" if the file could be read.
absl::StatusOr<v1::SweepSpec> LoadSweepFile(const std::filesystem::path& path,
                                            data::Staging& staging, const data::Notify& notify);

}  // namespace fairsweep
