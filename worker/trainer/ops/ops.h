// The arithmetic that forward passes are written in, so that a faster kernel can replace an op
// without touching a model. Ops are differentiable and work on any device unless they say
// otherwise. Activations are [batch, time, channels].
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

namespace fairsweep::trainer::ops {

// Position by position.

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table);
// `weight` is [out, in].
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight);
at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);
// The exact form, with erf.
at::Tensor Gelu(const at::Tensor& x);
// x · silu(gate).
at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate);
// Over the channels, in fp32.
at::Tensor Softmax(const at::Tensor& x);
// residual + Σ shares[..., i] · branches[i].
at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches);
// The sum over all positions, in nats and in fp32.
at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets);

// Across positions. No output depends on a later input.

// Depthwise, in fp32. `taps` is [channels, kernel], with the current position's tap last.
at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps);
// Per channel, h[t] = tanh(a) · h[t-1] + b · x[t] and y[t] = c · h[t], in fp32.
at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c);
// `qkv` holds all heads' queries, then their keys, then their values. With `rotary`, channels i
// and i + n/2 of a query or key of n channels turn by position · 10000^(-2i/n).
at::Tensor CausalAttention(const at::Tensor& qkv, int64_t heads, bool rotary);
// One head, with the softmax over each position's `top_k` best scores alone, in fp32.
at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k);

// On weights.

// s · clamp(round(weight / s), -1, 1) with s = max(mean |weight|, 1e-5). Not differentiable.
at::Tensor Ternarize(const at::Tensor& weight);

}  // namespace fairsweep::trainer::ops
