// Functions of each element alone.
#if defined(FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#undef FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#else
#define FAIRSWEEP_KERNELS_ACTIVATIONS_INL_H
#endif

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

inline void SiluGate(int64_t size, const float* x, const float* gate, float* y) {
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    const Vector g = lanes.Load(gate + i);
    lanes.Store(hn::Mul(lanes.Load(x + i), hn::Mul(g, Sigmoid(g))), y + i);
  });
}

inline void SiluGateBackward(int64_t size, const float* x, const float* gate, const float* d_y,
                             float* d_x, float* d_gate) {
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    const Vector g = lanes.Load(gate + i);
    const Vector sigmoid = Sigmoid(g);
    const Vector silu = hn::Mul(g, sigmoid);
    const Vector slope = hn::MulAdd(silu, hn::Sub(Splat(1), sigmoid), sigmoid);
    const Vector d = lanes.Load(d_y + i);
    lanes.Store(hn::Mul(d, silu), d_x + i);
    lanes.Store(hn::Mul(hn::Mul(d, lanes.Load(x + i)), slope), d_gate + i);
  });
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
