// The gradients' norm, and AdamW.
#if defined(FAIRSWEEP_KERNELS_OPTIMIZER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_OPTIMIZER_INL_H
#undef FAIRSWEEP_KERNELS_OPTIMIZER_INL_H
#else
#define FAIRSWEEP_KERNELS_OPTIMIZER_INL_H
#endif

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

inline double SumOfSquares(int64_t size, const float* x) {
  double sum = 0;
  // Short runs in fp32, so that a long buffer does not drift.
  ForEachBlock(size, 32 * kLanes, [&](int64_t first, int64_t count) HWY_ATTR {
    sum += Sum(DotInLanes(count, x + first, x + first));
  });
  return sum;
}

inline void AdamW(const Update& update, int64_t size, float* gradients, float* mean,
                  float* mean_square, float* values) {
  // A rate too large for fp32 becomes infinite, so that the run diverges.
  const auto all = [](double value) HWY_ATTR { return Splat(static_cast<float>(value)); };
  const bool clips = update.excess != 1;
  const Vector excess = all(update.excess);
  const Vector fresh1 = all(1 - update.beta1);
  const Vector beta2 = all(update.beta2);
  const Vector fresh2 = all(1 - update.beta2);
  const Vector square_scale = all(update.square_scale);
  const Vector epsilon = all(update.epsilon);
  const Vector kept = all(update.kept);
  const Vector rate = all(update.rate);
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    Vector g = lanes.Load(gradients + i);
    if (clips) lanes.Store(g = hn::Div(g, excess), gradients + i);
    const Vector old = lanes.Load(mean + i);
    const Vector m = hn::MulAdd(hn::Sub(g, old), fresh1, old);
    const Vector v = hn::MulAdd(hn::Mul(fresh2, g), g, hn::Mul(lanes.Load(mean_square + i), beta2));
    lanes.Store(m, mean + i);
    lanes.Store(v, mean_square + i);
    const Vector move = hn::Div(m, hn::Add(hn::Sqrt(hn::Mul(v, square_scale)), epsilon));
    lanes.Store(hn::NegMulAdd(move, rate, hn::Mul(lanes.Load(values + i), kept)), values + i);
  });
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
