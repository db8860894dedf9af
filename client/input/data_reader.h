#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "client/input/node.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// The tokens of a sweep.
struct Corpora {
  std::string train;
  std::string valid;
  // Whether `valid` was cut from the end of the training text.
  bool held_out = false;
};

// Reads the files that a sweep file's `data` names, relative to `folder`. Errors come from ErrorAt.
absl::StatusOr<Corpora> ReadCorpora(const Node& root, const std::filesystem::path& folder);

// Names the tokens by their hashes.
v1::Data DescribeCorpora(const Corpora& corpora);

}  // namespace fairsweep
