// Layer normalisation.
#if defined(FAIRSWEEP_KERNELS_NORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_NORM_INL_H
#undef FAIRSWEEP_KERNELS_NORM_INL_H
#else
#define FAIRSWEEP_KERNELS_NORM_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// A row's sums form one long chain of dependent steps. Taking each step for several rows before the
// next lets the processor overlap them.
inline constexpr int64_t kRowsAtOnce = 16;

inline void LayerNorm(Rows shape, float epsilon, const float* x, const float* weight,
                      const float* bias, float* y, float* moments) {
  const int64_t size = shape.channels;
  const float share = 1 / static_cast<float>(size);
  for (int64_t first = 0; first < shape.rows; first += kRowsAtOnce) {
    const int64_t end = std::min(first + kRowsAtOnce, shape.rows);
    for (int64_t row = first; row < end; ++row) {
      Vector sum = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes)
                              HWY_ATTR { sum = hn::Add(sum, lanes.Load(x + row * size + i)); });
      moments[2 * row] = Sum(sum) * share;
    }
    for (int64_t row = first; row < end; ++row) {
      const Vector mean = Splat(moments[2 * row]);
      Vector squares = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector centred = lanes.Or(hn::Sub(lanes.Load(x + row * size + i), mean), Zero());
        squares = hn::MulAdd(centred, centred, squares);
      });
      moments[2 * row + 1] = 1 / std::sqrt(Sum(squares) * share + epsilon);
    }
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector gain = lanes.Load(weight + i);
      const Vector offset = lanes.Load(bias + i);
      for (int64_t row = first; row < end; ++row) {
        const Vector centred = hn::Sub(lanes.Load(x + row * size + i), Splat(moments[2 * row]));
        lanes.Store(hn::MulAdd(hn::Mul(centred, Splat(moments[2 * row + 1])), gain, offset),
                    y + row * size + i);
      }
    });
  }
}

inline void LayerNormBackward(Rows shape, const float* x, const float* weight, const float* moments,
                              const float* d_y, float* d_x, float* d_weight, float* d_bias) {
  const int64_t size = shape.channels;
  const float share = 1 / static_cast<float>(size);
  std::fill_n(d_weight, size, 0);
  std::fill_n(d_bias, size, 0);
  const auto normal = [&](int64_t row, int64_t i, auto lanes) HWY_ATTR {
    return hn::Mul(hn::Sub(lanes.Load(x + row * size + i), Splat(moments[2 * row])),
                   Splat(moments[2 * row + 1]));
  };
  for (int64_t first = 0; first < shape.rows; first += kRowsAtOnce) {
    const int64_t end = std::min(first + kRowsAtOnce, shape.rows);
    // The parts of a row's gradient that would only move its mean, and its deviation.
    std::array<float, kRowsAtOnce> shifts{};
    std::array<float, kRowsAtOnce> stretches{};
    for (int64_t row = first; row < end; ++row) {
      Vector shift = Zero();
      Vector stretch = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector d = hn::Mul(lanes.Load(d_y + row * size + i), lanes.Load(weight + i));
        shift = hn::Add(shift, d);
        stretch = hn::MulAdd(d, normal(row, i, lanes), stretch);
      });
      shifts[row - first] = Sum(shift) * share;
      stretches[row - first] = Sum(stretch) * share;
    }
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector gain = lanes.Load(weight + i);
      Vector d_gain = Zero();
      Vector d_offset = Zero();
      for (int64_t row = first; row < end; ++row) {
        const Vector d = lanes.Load(d_y + row * size + i);
        const Vector n = normal(row, i, lanes);
        d_gain = hn::MulAdd(d, n, d_gain);
        d_offset = hn::Add(d_offset, d);
        const Vector rest = hn::NegMulAdd(n, Splat(stretches[row - first]),
                                          hn::MulSub(d, gain, Splat(shifts[row - first])));
        lanes.Store(hn::Mul(rest, Splat(moments[2 * row + 1])), d_x + row * size + i);
      }
      lanes.Store(hn::Add(d_gain, lanes.Load(d_weight + i)), d_weight + i);
      lanes.Store(hn::Add(d_offset, lanes.Load(d_bias + i)), d_bias + i);
    });
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
