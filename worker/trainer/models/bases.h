#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "worker/trainer/data/random_stream.h"
#include "worker/trainer/models/model.h"

namespace fairsweep::trainer {

// The dropout of one forward pass. The nth call draws from fork n of each row's stream, and numbers
// a row's elements as if it had no padding. So what is dropped depends neither on the device nor on
// the rows beside it.
class Dropout {
 public:
  // `input` must outlive it.
  Dropout(const Input& input, double rate) : input_(&input), rate_(rate) {}

  // `x` is [batch, time, channels].
  at::Tensor Apply(const at::Tensor& x);
  // Factors for attention's [batch, heads, time, time], or undefined if nothing is dropped.
  at::Tensor ForAttention(int64_t heads);

 private:
  bool active() const { return rate_ > 0 && !input_->noise.empty(); }
  // Writes `count` factors, from that element of the stream on.
  void Draw(const RandomStream& stream, int64_t first, int64_t count, float* factors) const;

  const Input* input_;
  double rate_;
  uint64_t calls_ = 0;
};

// The forward pass of EncoderManifest. A family supplies how positions are mixed and pooled.
// `present` is [batch, time], and false for padding.
class Encoder : public Model {
 public:
  Encoder(const Options& options, Weights weights);

  at::Tensor Logits(const Input& input, Observations* observations) const final;

 protected:
  virtual at::Tensor Mix(const at::Tensor& x, const at::Tensor& present, const Scope& block,
                         Dropout& dropout) const = 0;
  // To [batch, channels].
  virtual at::Tensor Pool(const at::Tensor& x, const at::Tensor& present) const = 0;

 private:
  int64_t layers_;
  double dropout_rate_;
  Weights weights_;
};

// The forward pass of LoopedManifest. By itself it is the plain decoder.
class Looped : public HeadedModel {
 public:
  Looped(const Options& options, Weights weights);

 protected:
  // As Scope::Linear(), with the block's matrix as it is in that loop, from 0.
  using Product = std::function<at::Tensor(const std::string& matrix, const at::Tensor& x,
                                           const at::Tensor& residual, int64_t loop)>;

  at::Tensor Features(const Input& input, Observations* observations) const final;

  // What a block's first loop starts from, given the output `x` of the block before.
  virtual at::Tensor Enter(const Scope& /*block*/, const at::Tensor& /*embeddings*/,
                           const at::Tensor& x) const {
    return x;
  }
  // Called once for all of a block's loops, which `block` outlives.
  virtual Product ProductOf(const Scope& block, const at::Tensor& embeddings) const;

  int64_t loops() const { return loops_; }

 private:
  int64_t layers_;
  int64_t loops_;
  int64_t heads_;
  Weights weights_;
};

}  // namespace fairsweep::trainer
