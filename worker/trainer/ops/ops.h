// The arithmetic that forward passes are written in, so that a fused kernel (fused.h) can stand in
// for an op without touching a model. Ops are differentiable and work on any device unless they say
// otherwise. Activations are [batch, time, channels].
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

#include "worker/trainer/kernels/kernels.h"

namespace fairsweep::trainer::ops {

inline constexpr double kLayerNormEpsilon = 1e-5;
inline constexpr double kRmsNormEpsilon = 1e-6;

// Position by position.

// If `positions` is defined, [context, channels], each token gets its row too.
at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table,
                     const at::Tensor& positions = {});
// Of tensors of one shape. Between kernels they spare autograd a copy and a sum.
at::Tensor Add(const at::Tensor& a, const at::Tensor& b);
at::Tensor Multiply(const at::Tensor& a, const at::Tensor& b);
// `weight` is [out, in]. `residual`, if it is defined, has the result's shape and is added to it.
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& residual = {});
at::Tensor Affine(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);
// In fp32.
at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon = kLayerNormEpsilon);
// x / sqrt(mean x² + kRmsNormEpsilon), times `weight` if that is defined, in fp32.
at::Tensor RmsNorm(const at::Tensor& x, const at::Tensor& weight = {});
// The exact form, with erf.
at::Tensor Gelu(const at::Tensor& x);
// x · silu(gate).
at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate);
// The same, where the first half of the channels gates the second.
at::Tensor SiluGateOfHalves(const at::Tensor& x);
// Over the channels, in fp32.
at::Tensor Softmax(const at::Tensor& x);
// residual + Σ shares[..., i] · branches[i].
at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches);
// The sum over all targets, in nats and in fp32. `logits` has one more dimension, for the classes.
at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets);
// That of Linear(x, weight), whose logits a kernel need not keep.
at::Tensor LinearCrossEntropy(const at::Tensor& x, const at::Tensor& weight,
                              const at::Tensor& targets);

// For groups that each have weights of their own. `x` is [groups, positions, channels], and the
// weights have the groups as their first dimension.

at::Tensor GroupedAffine(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);
// In fp32.
at::Tensor GroupedLayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);

// Across positions. No output depends on a later input.

// Depthwise, in fp32. `taps` is [channels, kernel], with the current position's tap last.
at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps);
// Per channel, h[t] = tanh(a) · h[t-1] + b · x[t] and y[t] = c · h[t], in fp32.
at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c);
// h[t] = σ(forget[t]) · h[t-1] + σ(input[t]) · x[t], in fp32.
at::Tensor GatedRecurrence(const at::Tensor& x, const at::Tensor& forget, const at::Tensor& input);
// `qkv` holds all heads' queries, then their keys, then their values. With `rotary`, channels i
// and i + n/2 of a query or key of n channels turn by position · 10000^(-2i/n).
at::Tensor CausalAttention(const at::Tensor& qkv, int64_t heads, bool rotary);
// The same without positions, and with each head's queries and keys through RmsNorm.
at::Tensor NormalizedCausalAttention(const at::Tensor& qkv, int64_t heads);
// One head, with the softmax over each position's `top_k` best scores alone, in fp32.
at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k);

// Across all positions. `present` is [batch, time], and false for padding. That comes last, and no
// output at a present position depends on it.

// If `dropout` is defined, [batch, heads, time, time], it multiplies the softmax's result.
at::Tensor Attention(const at::Tensor& qkv, int64_t heads, const at::Tensor& present,
                     const at::Tensor& dropout);
// Pads each channel with zeros to `period` positions, and multiplies its real FFT by a filter, in
// fp32. `knots` is [2, channels, n]: the filter's real and imaginary parts at n evenly spaced
// places from the first bin to the last, with straight lines between them.
at::Tensor SpectralFilter(const at::Tensor& x, const at::Tensor& present, const at::Tensor& knots,
                          int64_t period);
// [batch, channels].
at::Tensor MeanOverTime(const at::Tensor& x, const at::Tensor& present);

// On weights.

enum class WaveShape : uint8_t { kTriangle, kSine };
// [points, waves]: each wave at z = frequency · u + phase, for u evenly spaced from -1 to 1. A wave
// is 1 - 4 · |frac(z) - 1/2|, or sin(2πz).
at::Tensor Waves(WaveShape shape, const at::Tensor& frequency, const at::Tensor& phase,
                 int64_t points);

// s · clamp(round(weight / s), -1, 1) with s = max(mean |weight|, 1e-5). Not differentiable.
at::Tensor Ternarize(const at::Tensor& weight);

// For the optimizer, on flat buffers. Neither is differentiable.

// The Euclidean one.
at::Tensor Norm(const at::Tensor& x);
// Changes all four in place.
void ApplyAdamW(const kernels::Update& update, const at::Tensor& gradients, const at::Tensor& mean,
                const at::Tensor& mean_square, const at::Tensor& values);

}  // namespace fairsweep::trainer::ops
