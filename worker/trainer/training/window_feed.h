#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>

#include "worker/trainer/data/corpus.h"
#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

// Brings the batches of Corpus::Sample() to a device, through one buffer that never moves. If the
// corpus is resident there, a step sends only where its windows start; otherwise, the windows.
class WindowFeed {
 public:
  // Takes at most `room` bytes of the device for the corpus, which must outlive it.
  WindowFeed(const Run& run, const Corpus& corpus, at::Device device, int64_t room);

  // Never waits for the device. Throws BadInput for an id past the vocabulary.
  void Load(int64_t step);
  // [batch, context + 1], of the step that was loaded last. It can be captured.
  at::Tensor Windows() const;

  bool resident() const { return tokens_.defined(); }

 private:
  const Corpus* corpus_;
  uint64_t seed_;
  int64_t batch_;
  int64_t length_;
  at::Tensor tokens_;  // [tokens, bytes of one], as in the file.
  at::Tensor loaded_;
};

}  // namespace fairsweep::trainer
