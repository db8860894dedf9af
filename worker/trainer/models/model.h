#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <memory>
#include <string>

#include "common/architectures/families.h"

namespace fairsweep::trainer {

// The tensors that a forward pass reads, by their names in the manifest.
using Weights = std::map<std::string, at::Tensor>;

// Whatever a model reports about itself: by metric name, a value for each position.
using Observations = std::map<std::string, at::Tensor>;

// A forward pass, and no more. It shares its weights with their owner, who updates them in place,
// and knows nothing of precision or device.
class Model {
 public:
  virtual ~Model() = default;

  // From tokens [batch, time] to [batch, time, vocabulary]. `observations` may be null.
  virtual at::Tensor Logits(const at::Tensor& tokens, Observations* observations) const = 0;
};

// `options` are resolved, and `weights` follow the family's manifest for them.
std::unique_ptr<Model> MakeModel(const Family& family, const Options& options,
                                 const Weights& weights);

#define FAIRSWEEP_DECLARE_MODEL(Name) \
  std::unique_ptr<Model> Make##Name(const Options& options, const Weights& weights);
FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_DECLARE_MODEL)
#undef FAIRSWEEP_DECLARE_MODEL

}  // namespace fairsweep::trainer
