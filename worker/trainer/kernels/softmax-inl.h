// Softmax along rows, and the cross-entropy that follows from it.
#if defined(FAIRSWEEP_KERNELS_SOFTMAX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#undef FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#else
#define FAIRSWEEP_KERNELS_SOFTMAX_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// Each row's largest value, and the sum of the exponentials of its values less that.
struct Exponentials {
  Vector peaks;
  Vector sums;
};

// For up to kLanes rows. Leaves their softmax in `y`, unless that is null.
inline Exponentials SoftmaxOfBlock(Rows shape, const float* x, float* y, RowReducer& reducer) {
  static thread_local Scratch scratch;
  const int64_t size = shape.channels;
  // Not in `y`: a load waits long for a store of part of a vector that it overlaps.
  const int64_t step = RoundUp(size, kLanes);
  float* const weights = scratch.Take(shape.rows * step);
  for (int64_t row = 0; row < shape.rows; ++row) {
    Vector peak = Splat(kMinusInfinity);
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      peak = lanes.Or(hn::Max(peak, lanes.Load(x + row * size + i)), peak);
    });
    reducer.Set(row, peak);
  }
  const Vector peaks = reducer.Maxima();
  const PerRow peak(peaks);
  for (int64_t row = 0; row < shape.rows; ++row) {
    const Vector shift = Splat(peak[row]);
    Vector sum = Zero();
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector weight = Exp(hn::Sub(lanes.Load(x + row * size + i), shift));
      sum = hn::Add(sum, lanes.Or(weight, Zero()));
      Store(weight, weights + row * step + i);
    });
    reducer.Set(row, sum);
  }
  const Vector sums = reducer.Sums();
  const PerRow share(hn::Div(Splat(1), sums));
  for (int64_t row = 0; y != nullptr && row < shape.rows; ++row, y += size) {
    const Vector factor = Splat(share[row]);
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      lanes.Store(hn::Mul(Load(weights + row * step + i), factor), y + i);
    });
  }
  return {peaks, sums};
}

inline void Softmax(Rows shape, const float* x, float* y) {
  const int64_t size = shape.channels;
  RowReducer reducer;
  ForEachBlock(shape.rows, kLanes, [&](int64_t first, int64_t rows) HWY_ATTR {
    SoftmaxOfBlock({rows, size}, x + first * size, y + first * size, reducer);
  });
}

inline void SoftmaxBackward(Rows shape, const float* y, const float* d_y, float* d_x) {
  const int64_t size = shape.channels;
  RowReducer reducer;
  ForEachBlock(shape.rows, kLanes, [&](int64_t /*first*/, int64_t rows) HWY_ATTR {
    for (int64_t row = 0; row < rows; ++row) {
      reducer.Set(row, DotInLanes(size, y + row * size, d_y + row * size));
    }
    const PerRow means(reducer.Sums());
    for (int64_t row = 0; row < rows; ++row, y += size, d_y += size, d_x += size) {
      const Vector mean = Splat(means[row]);
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        lanes.Store(hn::Mul(lanes.Load(y + i), hn::Sub(lanes.Load(d_y + i), mean)), d_x + i);
      });
    }
  });
}

inline double CrossEntropy(Rows shape, const float* logits, const int64_t* targets,
                           float* d_logits) {
  const int64_t size = shape.channels;
  RowReducer reducer;
  double loss = 0;
  ForEachBlock(shape.rows, kLanes, [&](int64_t first, int64_t rows) HWY_ATTR {
    const auto target = [&](int64_t row) { return (first + row) * size + targets[first + row]; };
    std::array<float, kLanes> wanted{};
    for (int64_t row = 0; row < rows; ++row) wanted[row] = logits[target(row)];
    float* softmax = d_logits == nullptr ? nullptr : d_logits + first * size;
    const auto [peaks, sums] =
        SoftmaxOfBlock({rows, size}, logits + first * size, softmax, reducer);
    // This logarithm makes a number of NaN.
    const Vector log_sums = hn::IfThenElse(hn::IsNaN(sums), sums, hn::Log(kTag, sums));
    const PerRow losses(hn::Add(hn::Sub(peaks, Load(wanted.data())), log_sums));
    for (int64_t row = 0; row < rows; ++row) {
      loss += losses[row];
      if (d_logits != nullptr) d_logits[target(row)] -= 1;
    }
  });
  return loss;
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
