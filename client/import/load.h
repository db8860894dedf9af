#pragma once

#include "absl/status/statusor.h"
#include "client/import/draft.h"
#include "client/import/options.h"

namespace fairsweep::importer {

// Reads the files that `options` names, and checks the outcome as the server will. It needs no
// server. Every error is InvalidArgument, and reads "FILE:LINE: cause" if a line is to blame.
absl::StatusOr<Draft> Load(const Options& options);

}  // namespace fairsweep::importer
