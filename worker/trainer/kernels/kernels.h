// Fused CPU kernels in fp32, compiled once for each instruction set. They know nothing of LibTorch:
// ops/ joins them to autograd, and has the formulas. Arrays are dense and row-major, a backward
// kernel overwrites its gradients unless it says otherwise, and d_x is the gradient of x.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace fairsweep::trainer::kernels {

// [rows, channels].
struct Rows {
  int64_t rows;
  int64_t channels;
};

// [batch, time, channels].
struct Sequences {
  int64_t batch;
  int64_t time;
  int64_t channels;
};

// The arrays of a top-k attention. `keys` and `shares` are [batch, time, count]: each query's best
// positions, and their weights. A query with too short a past has weights of 0 for the rest.
struct TopK {
  Sequences values;
  int64_t key_channels;
  int64_t count;
  const float* query;
  const float* key;
  const float* value;
  int32_t* keys;
  float* shares;
};

struct KernelSet {
  // Such as "avx2".
  std::string_view name;

  // `weight` is [out, x.channels]. Either gradient may be null.
  void (*linear)(Rows shape, int64_t out, const float* x, const float* weight, float* y);
  void (*linear_backward)(Rows shape, int64_t out, const float* x, const float* weight,
                          const float* d_y, float* d_x, float* d_weight);

  // `moments` is [rows, 2]: the mean, and the inverse of the deviation.
  void (*layer_norm)(Rows shape, float epsilon, const float* x, const float* weight,
                     const float* bias, float* y, float* moments);
  void (*layer_norm_backward)(Rows shape, const float* x, const float* weight, const float* moments,
                              const float* d_y, float* d_x, float* d_weight, float* d_bias);

  // `slope`, which may be null, gets the derivative.
  void (*gelu)(int64_t size, const float* x, float* y, float* slope);
  void (*silu_gate)(int64_t size, const float* x, const float* gate, float* y);
  void (*silu_gate_backward)(int64_t size, const float* x, const float* gate, const float* d_y,
                             float* d_x, float* d_gate);

  void (*softmax)(Rows shape, const float* x, float* y);
  void (*softmax_backward)(Rows shape, const float* y, const float* d_y, float* d_x);

  // `log_sums` has a value for each row.
  double (*cross_entropy)(Rows shape, const float* logits, const int64_t* targets, float* log_sums);
  void (*cross_entropy_backward)(Rows shape, const float* logits, const int64_t* targets,
                                 const float* log_sums, float d_loss, float* d_logits);

  // `shares` is [rows, branches].
  void (*mixture)(Rows shape, const float* residual, const float* shares,
                  std::span<const float* const> branches, float* y);
  void (*mixture_backward)(Rows shape, const float* shares, std::span<const float* const> branches,
                           const float* d_y, float* d_shares, std::span<float* const> d_branches);

  // Adds row i of `x` to row indexes[i] of `table`.
  void (*add_to_rows)(Rows shape, const float* x, const int64_t* indexes, float* table);

  // `taps` is [channels, width].
  void (*convolution)(Sequences shape, int64_t width, const float* x, const float* taps, float* y);
  void (*convolution_backward)(Sequences shape, int64_t width, const float* x, const float* taps,
                               const float* d_y, float* d_x, float* d_taps);

  // y[t] = gain · h[t] with h[t] = decay · h[t-1] + x[t].
  void (*recurrence)(Sequences shape, const float* x, const float* decay, const float* gain,
                     float* y);
  void (*recurrence_backward)(Sequences shape, const float* x, const float* decay,
                              const float* gain, const float* d_y, float* d_x, float* d_decay,
                              float* d_gain);

  // `shape` is that of y, a third as wide as `qkv`. `log_sums` is [batch, heads, time].
  void (*attention)(Sequences shape, int64_t heads, const float* qkv, float* y, float* log_sums);
  void (*attention_backward)(Sequences shape, int64_t heads, const float* qkv, const float* y,
                             const float* log_sums, const float* d_y, float* d_qkv);
  // Turns the queries and keys by their positions' angles times `sense`, which is 1 or -1.
  void (*rotate)(Sequences shape, int64_t heads, float sense, const float* qkv, float* turned);

  void (*top_k_attention)(const TopK& arrays, float* y);
  void (*top_k_attention_backward)(const TopK& arrays, const float* d_y, float* d_query,
                                   float* d_key, float* d_value);
};

// Those that this processor can run, the fastest first. Empty in a build without Highway.
std::span<const KernelSet> SupportedKernelSets();

}  // namespace fairsweep::trainer::kernels
