#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "worker/trainer/models/parts.h"

namespace fairsweep::trainer {

// The forward pass of LoopedManifest. A family supplies the products with a block's matrices.
class Looped : public Model {
 public:
  Looped(const Options& options, Weights weights);

  at::Tensor Logits(const Input& input, Observations* observations) const final;

 protected:
  // Multiplies `x` by the block's matrix of that name, as it is in that loop, from 0.
  using Product =
      std::function<at::Tensor(const std::string& matrix, const at::Tensor& x, int64_t loop)>;

  // Called once for all of a block's loops, which `block` outlives.
  virtual Product ProductOf(const Scope& block, const at::Tensor& embeddings) const = 0;

  int64_t loops() const { return loops_; }

 private:
  int64_t layers_;
  int64_t loops_;
  int64_t heads_;
  Weights weights_;
};

}  // namespace fairsweep::trainer
