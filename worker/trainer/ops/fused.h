// The fused twins of ops.h's ops, for fp32 on a CPU. Each op turns to its twin where Serves() says
// so, and otherwise computes with plain LibTorch.
#pragma once

#include <ATen/core/Tensor.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace fairsweep::trainer::ops::fused {

// The choices on this processor, the fastest and default first: such as "avx512" and "avx2", and
// last "plain", which is no kernels at all.
std::vector<std::string> KernelNames();
// For the whole process, and not between a forward pass and its backward pass. Returns false for a
// name that is not among those.
bool ChooseKernels(std::string_view name);
std::string ChosenKernels();

// Whether kernels are chosen and can take this activation.
bool Serves(const at::Tensor& x);
// The same for several, of which those that are not defined do not count.
inline bool ServesAll(std::initializer_list<at::Tensor> all) {
  return std::ranges::all_of(all, [](const at::Tensor& x) { return !x.defined() || Serves(x); });
}

// Under autocast the factors are rounded to bf16. `addend` is undefined, a bias or a residual. A
// weight of three dimensions is one for each group.
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& addend);
at::Tensor LinearCrossEntropy(const at::Tensor& x, const at::Tensor& weight,
                              const at::Tensor& targets);

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table,
                     const at::Tensor& positions);
at::Tensor Add(const at::Tensor& a, const at::Tensor& b);
at::Tensor Multiply(const at::Tensor& a, const at::Tensor& b);
// LayerNorm, or with no bias RmsNorm. A weight of two dimensions is one for each group.
at::Tensor Normalize(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon);
at::Tensor NormalizeQueriesAndKeys(const at::Tensor& qkv, int64_t heads, double epsilon);
at::Tensor Gelu(const at::Tensor& x);
at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate);
at::Tensor SiluGateOfHalves(const at::Tensor& x);
at::Tensor Softmax(const at::Tensor& x);
at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches);
at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets);
at::Tensor Waves(bool is_sine, const at::Tensor& frequency, const at::Tensor& phase,
                 int64_t points);

at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps);
// `response` is [channels, period]: what an input gives to the output so many positions later.
at::Tensor CircularConvolution(const at::Tensor& x, const at::Tensor& present,
                               const at::Tensor& response);
at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c);
at::Tensor GatedRecurrence(const at::Tensor& x, const at::Tensor& forget, const at::Tensor& input);
at::Tensor RotateQueriesAndKeys(const at::Tensor& qkv, int64_t heads);
// It is causal if `present` is not defined, and then takes no dropout.
at::Tensor Attention(const at::Tensor& qkv, int64_t heads, const at::Tensor& present,
                     const at::Tensor& dropout);
at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k);

}  // namespace fairsweep::trainer::ops::fused
