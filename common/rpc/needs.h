#pragma once

#include <vector>

#include "fairsweep/v1/blob.pb.h"
#include "fairsweep/v1/sweep_spec.pb.h"

namespace fairsweep {

// What a sweep needs beside its spec, in order to be trained.

// Every file that the spec names, perhaps more than once.
std::vector<v1::Blob> InputsOf(const v1::SweepSpec& spec);

// Whether only workers that have the shared folder can train it.
bool NeedsSharedFolder(const v1::SweepSpec& spec);

// Whether some of its runs are only for workers that allow commands.
bool HasCommands(const v1::SweepSpec& spec);

}  // namespace fairsweep
