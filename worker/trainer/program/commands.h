// The ways to run the trainer. Each returns the program's exit status, unless a signal ends the
// process first.
#pragma once

#include <istream>
#include <string>

#include "worker/trainer/protocol/reporter.h"

namespace fairsweep::trainer {

inline constexpr int kExitDone = 0;  // A run that diverges is done too.
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;

int Describe(Reporter& reporter);

// FAIRSWEEP_CHECKPOINT_DIR and FAIRSWEEP_RESUME_FROM stand in for keys that the run leaves out.
int TrainFromFile(const std::string& path, Reporter& reporter);

// Trains one run for each line, to the end of `input`. A run that fails is reported, and neither
// stops the rest nor changes the status.
int Serve(std::istream& input, Reporter& reporter);

}  // namespace fairsweep::trainer
