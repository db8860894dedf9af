// Fused CPU kernels in fp32, compiled once for each instruction set. They know nothing of LibTorch:
// ops/ joins them to autograd, and has the formulas. Arrays are dense and row-major, and d_x is the
// gradient of x. A backward kernel adds to the gradients of weights, and overwrites the others
// unless a Gradient says otherwise.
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

// Where a gradient goes. It is added if another use of the same tensor has been there first.
struct Gradient {
  float* data = nullptr;
  bool adds = false;
};

// `weight` is [out, shape.channels].
struct Layer {
  Rows shape;
  int64_t out;
  const float* x;
  const float* weight;
  // Whether the factors of each product are rounded to bf16. Sums are in fp32 either way.
  bool in_bf16;
};

// Rows that start `step` apart, or one row for all if that is 0. None if `data` is null.
struct Strided {
  const float* data = nullptr;
  int64_t step = 0;
};

// The rows of x, y and their gradients start `step` apart. `moments` is [rows, 2]: the mean, and
// the inverse of the deviation.
struct Norm {
  Rows shape;
  int64_t step;
  // If not, the mean counts as zero.
  bool centres;
  float epsilon;
  const float* x;
  const float* weight;
  const float* bias;
  float* moments;
};

// `shape` is that of y, a third as wide as `qkv`. `log_sums` is [batch, heads, time].
struct Heads {
  Sequences shape;
  int64_t heads;
  const float* qkv;
  // How many keys each sequence's queries see. If null, each query sees its past.
  const int64_t* lengths;
  // If not null, [batch, heads, time, time].
  const float* dropout;
  float* log_sums;
};

// The arrays of a top-k attention. `keys` and `shares` have a row for each query: its `count` best
// positions, and their weights. Weights of 0 fill it up to a multiple of kPicks, and stand in for
// a past that is too short.
struct TopK {
  static constexpr int64_t kPicks = 4;

  Sequences values;
  int64_t key_channels;
  int64_t count;
  const float* query;
  const float* key;
  const float* value;
  int32_t* keys;
  float* shares;
};

// h[t] = σ(forget[t]) · h[t-1] + σ(input[t]) · x[t].
struct Gated {
  Sequences shape;
  const float* x;
  const float* forget;
  const float* input;
};

// One step of AdamW. Each gradient is first divided by `excess`, in place.
struct Update {
  double excess;
  double beta1;
  double beta2;
  // What is left of a value after its decay.
  double kept;
  // Both include their moment's correction.
  double rate;
  double square_scale;
  double epsilon;
};

struct KernelSet {
  // Such as "avx2".
  std::string_view name;

  // y = x · weightᵀ + addend.
  void (*linear)(const Layer& layer, Strided addend, float* y);
  // Either gradient may be null.
  void (*linear_backward)(const Layer& layer, const float* d_y, Gradient d_x, float* d_weight);
  // The summed cross-entropy of the layer's logits, and in the same pass those of its gradients
  // that are not null.
  double (*linear_cross_entropy)(const Layer& layer, const int64_t* targets, float* d_x,
                                 float* d_weight);

  void (*norm)(const Norm& norm, float* y);
  // `d_x` may be `d_y`.
  void (*norm_backward)(const Norm& norm, const float* d_y, Gradient d_x, float* d_weight,
                        float* d_bias);

  // `slope`, which may be null, gets the derivative.
  void (*gelu)(int64_t size, const float* x, float* y, float* slope);
  // The rows of x, the gate and their gradients start `step` apart. `d_x` may be `d_y`.
  void (*silu_gate)(Rows shape, int64_t step, const float* x, const float* gate, float* y);
  void (*silu_gate_backward)(Rows shape, int64_t step, const float* x, const float* gate,
                             const float* d_y, float* d_x, float* d_gate);
  // `shape` is [points, waves], as are the derivatives.
  void (*waves)(Rows shape, bool is_sine, const float* frequency, const float* phase, float* y,
                float* by_frequency, float* by_phase);

  void (*softmax)(Rows shape, const float* x, float* y);
  void (*softmax_backward)(Rows shape, const float* y, const float* d_y, float* d_x);
  // Returns the sum. `d_logits` may be null, or `logits`.
  double (*cross_entropy)(Rows shape, const float* logits, const int64_t* targets, float* d_logits);

  // y = a · b + c, where `b` may be one number. `c` may be null, and `y` any of the others.
  void (*multiply_add)(int64_t size, const float* a, std::span<const float> b, const float* c,
                       float* y);
  // Adds every row of `x` to `sum`.
  void (*sum_rows)(Rows shape, const float* x, float* sum);
  // Adds row i of `x` to row indexes[i] of `table`.
  void (*add_to_rows)(Rows shape, const float* x, const int64_t* indexes, float* table);
  // y[i] = table[indexes[i]], plus the row of `positions` if that is not null.
  void (*look_up)(Sequences shape, const float* table, const int64_t* indexes,
                  const float* positions, float* y);

  // `shares` is [rows, branches].
  void (*mixture)(Rows shape, const float* residual, const float* shares,
                  std::span<const float* const> branches, float* y);
  void (*mixture_backward)(Rows shape, const float* shares, std::span<const float* const> branches,
                           const float* d_y, float* d_shares, std::span<float* const> d_branches);

  // `taps` is [channels, width].
  void (*convolution)(Sequences shape, int64_t width, const float* x, const float* taps, float* y);
  void (*convolution_backward)(Sequences shape, int64_t width, const float* x, const float* taps,
                               const float* d_y, Gradient d_x, float* d_taps);
  // y[t] = Σ response[(t - s) mod period] · x[s], over the s below each sequence's length.
  // `response` is [channels, period].
  void (*circulation)(Sequences shape, int64_t period, const int64_t* lengths, const float* x,
                      const float* response, float* y);
  void (*circulation_backward)(Sequences shape, int64_t period, const int64_t* lengths,
                               const float* x, const float* response, const float* d_y, float* d_x,
                               float* d_response);

  // y[t] = gain · h[t] with h[t] = decay · h[t-1] + x[t].
  void (*recurrence)(Sequences shape, const float* x, const float* decay, const float* gain,
                     float* y);
  void (*recurrence_backward)(Sequences shape, const float* x, const float* decay,
                              const float* gain, const float* d_y, Gradient d_x, float* d_decay,
                              float* d_gain);

  void (*gated_recurrence)(const Gated& arrays, float* h);
  void (*gated_recurrence_backward)(const Gated& arrays, const float* h, const float* d_h,
                                    Gradient d_x, Gradient d_forget, Gradient d_input);

  void (*attention)(const Heads& heads, float* y);
  void (*attention_backward)(const Heads& heads, const float* y, const float* d_y, float* d_qkv);
  // Turns the queries and keys in place, by their positions' angles times `sense`, which is 1 or
  // -1.
  void (*rotate)(Sequences shape, int64_t heads, float sense, float* qkv);

  void (*top_k_attention)(const TopK& arrays, float* y);
  void (*top_k_attention_backward)(const TopK& arrays, const float* d_y, float* d_query,
                                   float* d_key, float* d_value);

  double (*sum_of_squares)(int64_t size, const float* x);
  void (*adamw)(const Update& update, int64_t size, float* gradients, float* mean,
                float* mean_square, float* values);
};

// Those that this processor can run, the fastest first. Empty in a build without Highway.
std::span<const KernelSet> SupportedKernelSets();

}  // namespace fairsweep::trainer::kernels
