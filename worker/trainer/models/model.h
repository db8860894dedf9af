#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/architectures/families.h"
#include "worker/trainer/data/random_stream.h"

namespace fairsweep::trainer {

// The tensors that a forward pass reads, by their names in the manifest.
using Weights = std::map<std::string, at::Tensor>;

// Whatever a model reports about itself: by metric name, a value for each position.
using Observations = std::map<std::string, at::Tensor>;

// The sequences of one forward pass.
struct Input {
  at::Tensor tokens;  // [batch, time]
  // Each row's tokens before its padding. A language model's rows have none.
  std::vector<int64_t> lengths;
  // A stream for each row, to draw dropout from. Empty outside training.
  std::vector<RandomStream> noise;
};

// A forward pass, and no more. It shares its weights with their owner, who updates them in place,
// and knows nothing of precision or device.
class Model {
 public:
  virtual ~Model() = default;

  // A language model's are [batch, time, vocabulary], and a classifier's [batch, classes].
  // `observations` may be null.
  virtual at::Tensor Logits(const Input& input, Observations* observations) const = 0;
};

// `options` are resolved, and `weights` follow the family's manifest for them.
std::unique_ptr<Model> MakeModel(const Family& family, const Options& options,
                                 const Weights& weights);

#define FAIRSWEEP_DECLARE_MODEL(Name) \
  std::unique_ptr<Model> Make##Name(const Options& options, const Weights& weights);
FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_DECLARE_MODEL)
#undef FAIRSWEEP_DECLARE_MODEL

}  // namespace fairsweep::trainer
