#pragma once

#include "worker/trainer/protocol/reporter.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// Trains `run` on the calling thread, and reports its metrics and logs but not its end. Returns
// after the validation loss, or straight after a loss that is not finite. Throws BadInput for files
// or a device that will not do, and whatever LibTorch throws. Nothing carries over to the next run.
void Train(const Run& run, Reporter& reporter);

}  // namespace fairsweep::trainer
