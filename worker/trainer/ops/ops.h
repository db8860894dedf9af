// The arithmetic that forward passes are written in, so that a fused kernel (fused.h) can stand in
// for an op without touching a model. Ops are differentiable and work on any device unless they say
// otherwise. Activations are [batch, time, channels].
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <vector>

namespace fairsweep::trainer::ops {

inline constexpr double kLayerNormEpsilon = 1e-5;

// Position by position.

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table);
// `weight` is [out, in].
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight);
at::Tensor Affine(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias);
// In fp32.
at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon = kLayerNormEpsilon);
// x / sqrt(mean x² + 1e-6), times `weight` if that is defined, in fp32.
at::Tensor RmsNorm(const at::Tensor& x, const at::Tensor& weight = {});
// The exact form, with erf.
at::Tensor Gelu(const at::Tensor& x);
// x · silu(gate).
at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate);
// Over the channels, in fp32.
at::Tensor Softmax(const at::Tensor& x);
// residual + Σ shares[..., i] · branches[i].
at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches);
// The sum over all targets, in nats and in fp32. `logits` has one more dimension, for the classes.
at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets);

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

// Across all positions. `present` is [batch, time], and false for padding, on which no output at a
// present position depends.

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

}  // namespace fairsweep::trainer::ops
