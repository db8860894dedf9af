#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "common/architectures/families.h"
#include "common/architectures/manifest.h"
#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/ops/ops.h"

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
  // Summed over all of `targets`, in nats.
  virtual at::Tensor Loss(const Input& input, const at::Tensor& targets,
                          Observations* observations) const {
    return ops::CrossEntropy(Logits(input, observations), targets);
  }
};

// A model that ends in one matrix, so that its loss can be taken without keeping the logits.
class HeadedModel : public Model {
 public:
  at::Tensor Logits(const Input& input, Observations* observations) const final {
    return ops::Linear(Features(input, observations), head_);
  }
  at::Tensor Loss(const Input& input, const at::Tensor& targets,
                  Observations* observations) const final {
    return ops::LinearCrossEntropy(Features(input, observations), head_, targets);
  }

 protected:
  explicit HeadedModel(at::Tensor head) : head_(std::move(head)) {}

  virtual at::Tensor Features(const Input& input, Observations* observations) const = 0;

 private:
  at::Tensor head_;
};

// `options` are resolved, and `weights` follow the family's manifest for them.
std::unique_ptr<Model> MakeModel(const Family& family, const Options& options,
                                 const Weights& weights);

#define FAIRSWEEP_DECLARE_MODEL(Name) \
  std::unique_ptr<Model> Make##Name(const Options& options, const Weights& weights);
FAIRSWEEP_FOR_EACH_FAMILY(FAIRSWEEP_DECLARE_MODEL)
#undef FAIRSWEEP_DECLARE_MODEL

// The forward passes of what ManifestBuilder adds, under the same names.

// The weights under one prefix, such as a block's. Cheap, and must not outlive `weights`.
class Scope {
 public:
  explicit Scope(const Weights& weights, std::string prefix = "")
      : weights_(&weights), prefix_(std::move(prefix)) {}

  bool Has(const std::string& name) const { return weights_->contains(prefix_ + name); }
  const at::Tensor& operator[](const std::string& name) const {
    return weights_->at(prefix_ + name);
  }

  // The weights whose names go on with `name` and a dot.
  Scope In(const std::string& name) const { return Scope(*weights_, prefix_ + name + "."); }

  // The token embedding, and the position embedding if there is one.
  at::Tensor Embed(const at::Tensor& tokens) const {
    return ops::Embedding(tokens, (*this)["tokens"],
                          Has("positions") ? (*this)["positions"] : at::Tensor());
  }
  at::Tensor Linear(const std::string& name, const at::Tensor& x,
                    const at::Tensor& residual = {}) const {
    return ops::Linear(x, (*this)[name], residual);
  }
  at::Tensor Affine(const std::string& name, const at::Tensor& x) const {
    return ops::Affine(x, (*this)[name + ".weight"], (*this)[name + ".bias"]);
  }
  at::Tensor Norm(const std::string& name, const at::Tensor& x,
                  double epsilon = ops::kLayerNormEpsilon) const {
    return ops::LayerNorm(x, (*this)[name + ".weight"], (*this)[name + ".bias"], epsilon);
  }
  at::Tensor RmsNorm(const std::string& name, const at::Tensor& x) const {
    return ops::RmsNorm(x, (*this)[name + ".weight"]);
  }
  at::Tensor Recurrence(const std::string& name, const at::Tensor& x) const {
    return ops::Recurrence(x, (*this)[name + ".a"], (*this)[name + ".b"], (*this)[name + ".c"]);
  }
  // Pre-norm.
  at::Tensor FeedForward(const std::string& name, const at::Tensor& x,
                         const at::Tensor& residual = {}) const {
    return Linear(name + ".down", ops::Gelu(Linear(name + ".up", Norm(name + ".norm", x))),
                  residual);
  }

 private:
  const Weights* weights_;
  std::string prefix_;
};

// Embeddings, `layers` blocks, a final norm if the manifest has one, and an untied head. A family
// supplies the block.
class BlockStack : public HeadedModel {
 public:
  BlockStack(const Options& options, Weights weights)
      : HeadedModel(weights.at("head")),
        layers_(IntegerOption(options, "layers")),
        weights_(std::move(weights)) {}

 protected:
  at::Tensor Features(const Input& input, Observations* observations) const final {
    const Scope model(weights_);
    at::Tensor x = model.Embed(input.tokens);
    for (int64_t layer = 0; layer < layers_; ++layer) {
      x = Block(x, Scope(weights_, BlockPrefix(layer)), layer, observations);
    }
    return model.Has("final_norm.weight") ? model.Norm("final_norm", x) : x;
  }

  virtual at::Tensor Block(const at::Tensor& x, const Scope& block, int64_t layer,
                           Observations* observations) const = 0;

 private:
  int64_t layers_;
  Weights weights_;
};

}  // namespace fairsweep::trainer
