#pragma once

#include <c10/core/Device.h>

#include "common/architectures/manifest.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// Throws std::runtime_error, with the figures, if the run cannot fit in the host's memory. Linux
// would grant the memory and later kill the process, leaving no cause. Activations are not
// counted, so a run that passes may still not fit.
void CheckMemory(const Run& run, const Manifest& manifest, c10::Device device);

}  // namespace fairsweep::trainer
