#pragma once

#include <c10/core/Device.h>

#include <cstdint>
#include <span>

#include "common/architectures/manifest.h"
#include "worker/trainer/data/dataset.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// How a batch is cut into forward passes. That decides the order in which gradients are summed, so
// it follows from the run, the batch and a GPU's size alone, never from caches or free memory.

class PassSizer {
 public:
  PassSizer(const Run& run, const Manifest& manifest, c10::Device device);
  // `gpu_bytes` is all of a GPU's memory, or 0 if that is unknown.
  PassSizer(const Run& run, const Manifest& manifest, bool on_cpu, int64_t gpu_bytes);

  // How many sequences of any length a pass can take.
  int64_t SafeSize() const;
  // How many of `rest`, which has its longest first, the next pass takes.
  size_t NextSize(std::span<const Sequence> rest) const;

 private:
  int64_t context_;
  int64_t tokens_;         // In a pass, padding included.
  int64_t cheap_padding_;  // Tokens that cost less than another pass would.
};

// Throws std::runtime_error, with the figures, if the run cannot fit in the host's memory. Linux
// would grant the memory and later kill the process, leaving no cause. Activations are not
// counted, so a run that passes may still not fit.
void CheckMemory(const Run& run, const Manifest& manifest, c10::Device device);

}  // namespace fairsweep::trainer
