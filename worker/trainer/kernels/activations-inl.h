// Functions of each element alone.
#if defined(FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#undef FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#else
#define FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

inline void Gelu(int64_t size, const float* x, float* y, float* slope) {
  constexpr float kInverseRootTwo = std::numbers::sqrt2_v<float> / 2;
  constexpr float kPeakDensity = std::numbers::inv_sqrtpi_v<float> * kInverseRootTwo;
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    // The normal distribution's tail by formula 7.1.26 of Abramowitz and Stegun, which is within
    // 1e-7 and shares its exponential with the density.
    const Vector value = lanes.Load(x + i);
    const Vector bell = Exp2(hn::Mul(hn::Mul(value, value), Splat(-kLog2E / 2)));
    const Vector t = hn::Div(
        Splat(1), hn::MulAdd(hn::Abs(value), Splat(0.3275911F * kInverseRootTwo), Splat(1)));
    const Vector series = Polynomial(t, 1.061405429F / 2, -1.453152027F / 2, 1.421413741F / 2,
                                     -0.284496736F / 2, 0.254829592F / 2);
    const Vector tail = hn::Mul(hn::Mul(series, t), bell);
    const Vector below = hn::IfNegativeThenElse(value, tail, hn::Sub(Splat(1), tail));
    lanes.Store(hn::Mul(value, below), y + i);
    if (slope == nullptr) return;
    lanes.Store(hn::MulAdd(hn::Mul(value, Splat(kPeakDensity)), bell, below), slope + i);
  });
}

HWY_INLINE Vector Sigmoid(Vector x) {
  const Vector small = Exp(hn::Neg(hn::Abs(x)));
  return hn::Div(hn::IfNegativeThenElse(x, small, Splat(1)), hn::Add(small, Splat(1)));
}

inline void SiluGate(Rows shape, int64_t step, const float* x, const float* gate, float* y) {
  for (int64_t row = 0; row < shape.rows; ++row, x += step, gate += step, y += shape.channels) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector g = lanes.Load(gate + i);
      lanes.Store(hn::Mul(lanes.Load(x + i), hn::Mul(g, Sigmoid(g))), y + i);
    });
  }
}

inline void SiluGateBackward(Rows shape, int64_t step, const float* x, const float* gate,
                             const float* d_y, float* d_x, float* d_gate) {
  for (int64_t row = 0; row < shape.rows; ++row, d_y += shape.channels) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const int64_t at = row * step + i;
      const Vector g = lanes.Load(gate + at);
      const Vector sigmoid = Sigmoid(g);
      const Vector silu = hn::Mul(g, sigmoid);
      const Vector slope = hn::MulAdd(silu, hn::Sub(Splat(1), sigmoid), sigmoid);
      const Vector d = lanes.Load(d_y + i);
      lanes.Store(hn::Mul(d, silu), d_x + at);
      lanes.Store(hn::Mul(hn::Mul(d, lanes.Load(x + at)), slope), d_gate + at);
    });
  }
}

inline void Waves(Rows shape, bool is_sine, const float* frequency, const float* phase, float* y,
                  float* by_frequency, float* by_phase) {
  const Vector turn = Splat(2 * std::numbers::pi_v<float>);
  const auto gaps = static_cast<double>(std::max<int64_t>(shape.rows - 1, 1));
  for (int64_t point = 0; point < shape.rows; ++point) {
    const Vector place = Splat(static_cast<float>(2 * static_cast<double>(point) / gaps - 1));
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector z = hn::MulAdd(place, lanes.Load(frequency + i), lanes.Load(phase + i));
      const Vector from_peak = hn::Sub(hn::Sub(z, hn::Floor(z)), Splat(0.5));
      Vector height = hn::NegMulAdd(hn::Abs(from_peak), Splat(4), Splat(1));
      Vector slope =
          hn::IfThenElseZero(hn::Ne(from_peak, Zero()), hn::CopySign(Splat(4), hn::Neg(from_peak)));
      if (is_sine) {
        // These make a number of NaN, which the product with zero brings back.
        height = hn::MulSub(z, Zero(), hn::CallSin(kTag, hn::Mul(from_peak, turn)));
        slope = hn::Neg(hn::Mul(turn, hn::CallCos(kTag, hn::Mul(from_peak, turn))));
      }
      const int64_t at = point * shape.channels + i;
      lanes.Store(height, y + at);
      lanes.Store(hn::Mul(slope, place), by_frequency + at);
      lanes.Store(slope, by_phase + at);
    });
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
