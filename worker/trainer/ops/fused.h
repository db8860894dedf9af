// The fused twins of ops.h's ops, for fp32 on a CPU. Each op turns to its twin where Serves() says
// so, and otherwise computes with plain LibTorch.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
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
// The same for an op whose products autocast would do in bf16.
bool ServesProducts(const at::Tensor& x);

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table);
at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight);
at::Tensor LayerNorm(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon);
at::Tensor Gelu(const at::Tensor& x);
at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate);
at::Tensor Softmax(const at::Tensor& x);
at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches);
at::Tensor CrossEntropy(const at::Tensor& logits, const at::Tensor& targets);
at::Tensor CausalConvolution(const at::Tensor& x, const at::Tensor& taps);
// y[t] = gain · h[t] with h[t] = decay · h[t-1] + x[t].
at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& decay, const at::Tensor& gain);
at::Tensor CausalAttention(const at::Tensor& qkv, int64_t heads, bool rotary);
at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k);

}  // namespace fairsweep::trainer::ops::fused
