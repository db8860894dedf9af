// Layer normalisation, and that by the root mean square.
#if defined(FAIRSWEEP_KERNELS_NORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_NORM_INL_H
#undef FAIRSWEEP_KERNELS_NORM_INL_H
#else
#define FAIRSWEEP_KERNELS_NORM_INL_H
#endif

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

inline void Normalize(const Norm& norm, float* y) {
  const auto [shape, step, centres, epsilon, all_x, weight, bias, moments] = norm;
  const int64_t size = shape.channels;
  const Vector share = Splat(1 / static_cast<float>(size));
  RowReducer reducer;
  const float* x = all_x;
  for (int64_t first = 0; first < shape.rows; first += kLanes) {
    const int64_t rows = std::min(kLanes, shape.rows - first);
    for (int64_t row = 0; centres && row < rows; ++row) {
      Vector sum = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes)
                              HWY_ATTR { sum = hn::Add(sum, lanes.Load(x + row * step + i)); });
      reducer.Set(row, sum);
    }
    const PerRow means(centres ? hn::Mul(reducer.Sums(), share) : Zero());
    for (int64_t row = 0; row < rows; ++row) {
      const Vector mean = Splat(means[row]);
      Vector squares = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector centred = lanes.Or(hn::Sub(lanes.Load(x + row * step + i), mean), Zero());
        squares = hn::MulAdd(centred, centred, squares);
      });
      reducer.Set(row, squares);
    }
    const PerRow scales(
        hn::Div(Splat(1), hn::Sqrt(hn::MulAdd(reducer.Sums(), share, Splat(epsilon)))));
    for (int64_t row = 0; row < rows; ++row, x += step, y += step) {
      const Vector mean = Splat(moments[2 * (first + row)] = means[row]);
      const Vector scale = Splat(moments[2 * (first + row) + 1] = scales[row]);
      ForEachVector(size, [&, gain = weight, offset = bias](int64_t i, auto lanes) HWY_ATTR {
        const Vector normal = hn::Mul(hn::Sub(lanes.Load(x + i), mean), scale);
        lanes.Store(hn::MulAdd(normal, lanes.Load(gain + i), lanes.Load(offset + i)), y + i);
      });
    }
  }
}

inline void NormalizeBackward(const Norm& norm, const float* d_y, Gradient d_x, float* d_weight,
                              float* d_bias) {
  static thread_local Scratch scratch;
  const int64_t size = norm.shape.channels;
  const int64_t step = norm.step;
  const float* const x = norm.x;
  const float* const weight = norm.weight;
  const float* const moments = norm.moments;
  const Vector share = Splat(1 / static_cast<float>(size));
  // Summed apart from what earlier passes left, which would take the small terms' last digits.
  float* const d_gains = scratch.Zeros(2 * RoundUp(size, kLanes));
  float* const d_offsets = d_gains + RoundUp(size, kLanes);
  const auto normal = [=](int64_t row, int64_t i, auto lanes) HWY_ATTR {
    return hn::Mul(hn::Sub(lanes.Load(x + row * step + i), Splat(moments[2 * row])),
                   Splat(moments[2 * row + 1]));
  };
  // The parts of a row's gradient that would only move its mean, and its deviation.
  RowReducer shift_sums;
  RowReducer stretch_sums;
  for (int64_t first = 0; first < norm.shape.rows; first += kLanes) {
    const int64_t end = std::min(first + kLanes, norm.shape.rows);
    for (int64_t row = first; row < end; ++row) {
      Vector shift = Zero();
      Vector stretch = Zero();
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector d = hn::Mul(lanes.Load(d_y + row * step + i), lanes.Load(weight + i));
        shift = hn::Add(shift, d);
        stretch = hn::MulAdd(d, normal(row, i, lanes), stretch);
      });
      shift_sums.Set(row - first, shift);
      stretch_sums.Set(row - first, stretch);
    }
    const PerRow shifts(norm.centres ? hn::Mul(shift_sums.Sums(), share) : Zero());
    const PerRow stretches(hn::Mul(stretch_sums.Sums(), share));
    ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector gain = lanes.Load(weight + i);
      Vector d_gain = Zero();
      Vector d_offset = Zero();
      for (int64_t row = first; row < end; ++row) {
        const Vector d = lanes.Load(d_y + row * step + i);
        const Vector n = normal(row, i, lanes);
        d_gain = hn::MulAdd(d, n, d_gain);
        d_offset = hn::Add(d_offset, d);
        const Vector rest = hn::NegMulAdd(n, Splat(stretches[row - first]),
                                          hn::MulSub(d, gain, Splat(shifts[row - first])));
        Put(hn::Mul(rest, Splat(moments[2 * row + 1])), lanes, d_x, row * step + i);
      }
      Store(hn::Add(d_gain, Load(d_gains + i)), d_gains + i);
      Store(hn::Add(d_offset, Load(d_offsets + i)), d_offsets + i);
    });
  }
  AddInto(size, d_gains, d_weight);
  AddInto(size, d_offsets, d_bias);
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
