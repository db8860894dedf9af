// A linear layer without bias.
#if defined(FAIRSWEEP_KERNELS_LINEAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_LINEAR_INL_H
#undef FAIRSWEEP_KERNELS_LINEAR_INL_H
#else
#define FAIRSWEEP_KERNELS_LINEAR_INL_H
#endif

#include <algorithm>

#include "worker/trainer/kernels/matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// So many rows of a panel of the right matrix stay in the first cache.
inline constexpr int64_t kDepthBlock = 128;

// In blocks of depth, and of rows that stay in the second cache from panel to panel.
inline void MultiplyInBlocks(const Product& whole) {
  constexpr int64_t kRowBlock = 192;
  for (int64_t row = 0; row < whole.rows; row += kRowBlock) {
    for (int64_t k = 0; k < whole.depth; k += kDepthBlock) {
      Product block = whole;
      block.rows = std::min(kRowBlock, whole.rows - row);
      block.depth = std::min(kDepthBlock, whole.depth - k);
      block.left.data += row * whole.left.row_step + k * whole.left.column_step;
      block.right.data += k * whole.right.row_step;
      block.result += row * whole.result_step;
      block.adds = whole.adds || k > 0;
      Multiply(block);
    }
  }
}

inline void Linear(Rows shape, int64_t out, const float* x, const float* weight, float* y) {
  static thread_local Scratch scratch;
  const int64_t in = shape.channels;
  const int64_t step = PaddedStep(out);
  float* transposed = scratch.Take(in * step);
  Transpose({out, in}, weight, in, transposed, step);
  MultiplyInBlocks({shape.rows, in, out, {x, in, 1}, {transposed, step}, y, out});
}

// The transpose of `a` times `b`, in scratch memory with rows of PaddedStep(b_channels).
inline const float* ContractRows(int64_t rows, const float* a, int64_t a_channels, const float* b,
                                 int64_t b_channels) {
  static thread_local Scratch sums;
  static thread_local Scratch last_rows;
  const int64_t step = PaddedStep(b_channels);
  const int64_t columns = RoundUp(b_channels, kLanes);
  float* result = sums.Zeros(a_channels * step);
  Product product{a_channels, 0, columns, {a, 1, a_channels}, {b, b_channels}, result, step};
  product.adds = true;
  // Rows are read where they lie, but for the last few, whose vectors would pass the array's end.
  const int64_t copied = std::min(rows, RoundUp(columns - b_channels, b_channels) / b_channels);
  product.depth = rows - copied;
  MultiplyInBlocks(product);
  if (copied > 0) {
    float* copy = last_rows.Take(copied * step);
    CopyRows({copied, b_channels}, b + product.depth * b_channels, b_channels, copy, step);
    product.left.data += product.depth * a_channels;
    product.right = {copy, step};
    product.depth = copied;
    Multiply(product);
  }
  return product.result;
}

inline void LinearBackward(Rows shape, int64_t out, const float* x, const float* weight,
                           const float* d_y, float* d_x, float* d_weight) {
  static thread_local Scratch scratch;
  const int64_t in = shape.channels;
  if (d_x != nullptr) {
    const int64_t step = PaddedStep(in);
    float* padded = scratch.Take(out * step);
    CopyRows({out, in}, weight, in, padded, step);
    MultiplyInBlocks({shape.rows, out, in, {d_y, out, 1}, {padded, step}, d_x, in});
  }
  if (d_weight == nullptr) return;
  // The lanes go along whichever side wastes fewer of them.
  if (out * RoundUp(in, kLanes) <= in * RoundUp(out, kLanes)) {
    CopyRows({out, in}, ContractRows(shape.rows, d_y, out, x, in), PaddedStep(in), d_weight, in);
  } else {
    Transpose({in, out}, ContractRows(shape.rows, x, in, d_y, out), PaddedStep(out), d_weight, in);
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
