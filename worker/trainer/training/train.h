#pragma once

#include <cstdint>

#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"
#include "worker/trainer/system/process.h"

namespace fairsweep::trainer {

enum class Ending : uint8_t {
  kTrained,   // After the validation loss and the final weights.
  kDiverged,  // Straight after a loss that is not finite.
  kStopped,   // On request, after a checkpoint.
  kHalted,    // At Run::halt_at, after a checkpoint.
};

// Trains `run` on the calling thread, and reports its metrics, checkpoints and logs but not its
// end. If it has a folder for checkpoints, it defers `stop` once it is under way. Throws BadInput
// for files or a device that will not do, and whatever LibTorch or a disk throws. Nothing carries
// over to the next run.
Ending Train(const Run& run, Reporter& reporter, StopRequest& stop);

}  // namespace fairsweep::trainer
