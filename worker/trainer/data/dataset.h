#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "worker/trainer/protocol/run.h"

namespace fairsweep::trainer {

struct Sequence {
  std::vector<int64_t> tokens;   // From 1 to the context.
  std::vector<int64_t> targets;  // The token after each, or one label.

  bool operator==(const Sequence&) const = default;
};
using Batch = std::vector<Sequence>;

// A token file, read as sequences. Reading throws BadInput for an id past the vocabulary.
class Dataset {
 public:
  virtual ~Dataset() = default;

  // The batch of one step, from 1, with its longest sequences first. The model plays no part, so
  // every cell with this seed sees the same data.
  virtual Batch Sample(uint64_t seed, int64_t step, int64_t count) const = 0;

  // The sequences that a full evaluation scores; at least one.
  virtual int64_t size() const = 0;
  // Number `index` of `count` evenly spaced ones among them; so size() gives them all.
  virtual Sequence Pick(int64_t index, int64_t count) const = 0;

  // In tokens, without padding.
  virtual double MeanLength() const = 0;
};

// As running text or as labelled examples, whichever the run's family learns from. Throws BadInput.
std::unique_ptr<Dataset> OpenDataset(const Run& run, const std::string& path);

}  // namespace fairsweep::trainer
