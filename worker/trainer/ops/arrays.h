// Between tensors and the kernels' arrays.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <span>

#include "worker/trainer/kernels/kernels.h"

namespace fairsweep::trainer::ops {

// Those that are chosen, of which there must be some.
const kernels::KernelSet& Kernels();

at::Tensor Empty(at::IntArrayRef sizes, at::ScalarType type = at::kFloat);
inline at::Tensor EmptyLike(const at::Tensor& x) { return Empty(x.sizes()); }
// With another last dimension.
inline at::Tensor EmptyLike(const at::Tensor& x, int64_t channels) {
  at::DimVector sizes(x.sizes());
  sizes.back() = channels;
  return Empty(sizes);
}
at::Tensor Filled(at::IntArrayRef sizes, float value);
// Of a dense tensor, and outside autograd.
at::Tensor CopyOf(const at::Tensor& x);

// These three pass on a tensor that is not defined, the last two as null. The first is outside
// autograd, and copies only if it must.
inline at::Tensor Dense(const at::Tensor& x) {
  return x.defined() ? x.tensor_data().contiguous() : x;
}
inline const float* In(const at::Tensor& x) {
  return x.defined() ? x.const_data_ptr<float>() : nullptr;
}
inline float* Out(const at::Tensor& x) {
  return x.defined() ? x.mutable_data_ptr<float>() : nullptr;
}

inline std::span<const float> Elements(const at::Tensor& x) {
  return {In(x), static_cast<size_t>(x.numel())};
}

// Dense, and checked, as kernels do not. Throws c10::IndexError.
at::Tensor Indexes(const at::Tensor& indexes, int64_t limit);

inline kernels::Rows RowsOf(const at::Tensor& x) { return {x.numel() / x.size(-1), x.size(-1)}; }
inline kernels::Sequences SequencesOf(const at::Tensor& x) {
  return {x.size(0), x.size(1), x.size(2)};
}

// y = a + b, for a dense tensor and arrays of its size. They may be the same.
inline void AddArrays(const at::Tensor& a, const float* b, float* y) {
  constexpr float kOne = 1;
  Kernels().multiply_add(a.numel(), In(a), {&kOne, 1}, b, y);
}

}  // namespace fairsweep::trainer::ops
