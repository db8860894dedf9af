// Rotary positions.
#if defined(FAIRSWEEP_KERNELS_ROTARY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_ROTARY_INL_H
#undef FAIRSWEEP_KERNELS_ROTARY_INL_H
#else
#define FAIRSWEEP_KERNELS_ROTARY_INL_H
#endif

#include <cmath>
#include <vector>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// For each position, the cosines of its pairs' angles and then their sines.
inline const float* Angles(int64_t time, int64_t pairs) {
  static thread_local std::vector<float> table;
  static thread_local int64_t table_pairs = 0;
  if (pairs != table_pairs) table.clear();
  table_pairs = pairs;
  for (int64_t t = std::ssize(table) / (2 * pairs); t < time; ++t) {
    table.resize((t + 1) * 2 * pairs);
    for (int64_t pair = 0; pair < pairs; ++pair) {
      const double angle =
          static_cast<double>(t) *
          std::pow(10000.0, -static_cast<double>(pair) / static_cast<double>(pairs));
      table[2 * t * pairs + pair] = static_cast<float>(std::cos(angle));
      table[(2 * t + 1) * pairs + pair] = static_cast<float>(std::sin(angle));
    }
  }
  return table.data();
}

inline void Rotate(Sequences shape, int64_t heads, float sense, float* qkv) {
  const int64_t width = shape.channels;
  const int64_t pairs = width / heads / 2;
  const float* angles = Angles(shape.time, pairs);
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    for (int64_t t = 0; t < shape.time; ++t, qkv += 3 * width) {
      ForEachVector(pairs, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector cos = lanes.Load(angles + 2 * t * pairs + i);
        const Vector sin = hn::Mul(lanes.Load(angles + (2 * t + 1) * pairs + i), Splat(sense));
        for (int64_t at = i; at < 2 * width; at += 2 * pairs) {
          const Vector first = lanes.Load(qkv + at);
          const Vector second = lanes.Load(qkv + at + pairs);
          lanes.Store(hn::MulSub(first, cos, hn::Mul(second, sin)), qkv + at);
          lanes.Store(hn::MulAdd(second, cos, hn::Mul(first, sin)), qkv + at + pairs);
        }
      });
    }
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
