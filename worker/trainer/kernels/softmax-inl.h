// Softmax along rows, and the cross-entropy that follows from it.
#if defined(FAIRSWEEP_KERNELS_SOFTMAX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#undef FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#else
#define FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#endif

#include <cmath>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// A row's largest value, and the sum of the exponentials of its values less that.
struct Exponentials {
  float peak;
  float sum;
};

HWY_INLINE Exponentials SumExponentials(int64_t size, const float* x) {
  Vector peaks = Splat(kMinusInfinity);
  ForEachVector(size, [&](int64_t i, auto lanes)
                          HWY_ATTR { peaks = lanes.Or(hn::Max(peaks, lanes.Load(x + i)), peaks); });
  const float peak = hn::ReduceMax(kTag, peaks);
  Vector sums = Zero();
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    sums = hn::Add(sums, lanes.Or(Exp(hn::Sub(lanes.Load(x + i), Splat(peak))), Zero()));
  });
  return {peak, Sum(sums)};
}

// y = factor · exp(x - shift).
HWY_INLINE void ScaleExponentials(int64_t size, const float* x, float shift, float factor,
                                  float* y) {
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    lanes.Store(hn::Mul(Exp(hn::Sub(lanes.Load(x + i), Splat(shift))), Splat(factor)), y + i);
  });
}

inline void Softmax(Rows shape, const float* x, float* y) {
  const int64_t size = shape.channels;
  for (int64_t row = 0; row < shape.rows; ++row, x += size, y += size) {
    const Exponentials all = SumExponentials(size, x);
    ScaleExponentials(size, x, all.peak, 1 / all.sum, y);
  }
}

inline void SoftmaxBackward(Rows shape, const float* y, const float* d_y, float* d_x) {
  const int64_t size = shape.channels;
  for (int64_t row = 0; row < shape.rows; ++row, y += size, d_y += size, d_x += size) {
    const Vector mean = Splat(Dot(size, y, d_y));
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      lanes.Store(hn::Mul(lanes.Load(y + i), hn::Sub(lanes.Load(d_y + i), mean)), d_x + i);
    });
  }
}

inline double CrossEntropy(Rows shape, const float* logits, const int64_t* targets,
                           float* log_sums) {
  double loss = 0;
  for (int64_t row = 0; row < shape.rows; ++row, logits += shape.channels) {
    const Exponentials all = SumExponentials(shape.channels, logits);
    const float log_sum = std::log(all.sum);
    log_sums[row] = all.peak + log_sum;
    loss += all.peak - logits[targets[row]] + log_sum;
  }
  return loss;
}

inline void CrossEntropyBackward(Rows shape, const float* logits, const int64_t* targets,
                                 const float* log_sums, float d_loss, float* d_logits) {
  const int64_t size = shape.channels;
  for (int64_t row = 0; row < shape.rows; ++row, logits += size, d_logits += size) {
    ScaleExponentials(size, logits, log_sums[row], d_loss, d_logits);
    d_logits[targets[row]] -= d_loss;
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
