// How a batch is cut into forward passes. That decides the order in which gradients are summed, so
// it follows from the run, the batch and a GPU's size alone, never from caches or free memory.
#pragma once

#include <c10/core/Device.h>

#include <cstdint>
#include <span>

#include "worker/trainer/data/dataset.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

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

}  // namespace fairsweep::trainer
