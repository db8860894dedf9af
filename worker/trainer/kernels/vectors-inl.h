// What all kernels are written in. Like every -inl.h file, it is included once for each instruction
// set, which its guard allows.
#if defined(FAIRSWEEP_KERNELS_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_VECTORS_INL_H
#undef FAIRSWEEP_KERNELS_VECTORS_INL_H
#else
#define FAIRSWEEP_KERNELS_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <limits>
#include <numbers>

#include "worker/trainer/kernels/kernels.h"
#include "worker/trainer/kernels/scratch.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;
inline constexpr Tag kTag;
inline constexpr int64_t kLanes = hn::MaxLanes(kTag);

inline constexpr float kLog2E = std::numbers::log2e_v<float>;
inline constexpr float kMinusInfinity = -std::numeric_limits<float>::infinity();

// An array for registers. std::array would drop a vector type's attributes.
template <typename T, int64_t kCount>
using Registers = T[kCount];  // NOLINT(modernize-avoid-c-arrays)

constexpr int64_t RoundUp(int64_t size, int64_t unit) { return (size + unit - 1) / unit * unit; }

HWY_INLINE Vector Splat(float value) { return hn::Set(kTag, value); }
HWY_INLINE Vector Zero() { return hn::Zero(kTag); }
HWY_INLINE Vector Load(const float* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void Store(Vector value, float* to) { hn::StoreU(value, kTag, to); }
HWY_INLINE float Sum(Vector value) { return hn::ReduceSum(kTag, value); }

// The lanes of a vector that lie within a row: all, or the first few. Others load as zero.
struct AllLanes {
  static HWY_INLINE Vector Load(const float* from) { return hn::LoadU(kTag, from); }
  static HWY_INLINE void Store(Vector value, float* to) { hn::StoreU(value, kTag, to); }
  static HWY_INLINE Vector Or(Vector value, Vector /*elsewhere*/) { return value; }
};
struct FirstLanes {
  HWY_INLINE Vector Load(const float* from) const { return hn::LoadN(kTag, from, count); }
  HWY_INLINE void Store(Vector value, float* to) const { hn::StoreN(value, kTag, to, count); }
  HWY_INLINE Vector Or(Vector value, Vector elsewhere) const {
    return hn::IfThenElse(hn::FirstN(kTag, count), value, elsewhere);
  }

  size_t count;
};

// Calls body(offset, lanes) for each vector of a row. The body is inlined, so that the sums which
// it captures stay in registers.
template <typename Body>
HWY_INLINE HWY_FLATTEN void ForEachVector(int64_t size, const Body& body) {
  int64_t offset = 0;
  for (; offset + kLanes <= size; offset += kLanes) body(offset, AllLanes());
  if (offset < size) body(offset, FirstLanes{static_cast<size_t>(size - offset)});
}

HWY_INLINE float Dot(int64_t size, const float* a, const float* b) {
  Vector sum = Zero();
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    sum = hn::MulAdd(lanes.Load(a + i), lanes.Load(b + i), sum);
  });
  return Sum(sum);
}

// y += factor · x.
HWY_INLINE void AddScaled(int64_t size, float factor, const float* x, float* y) {
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    lanes.Store(hn::MulAdd(Splat(factor), lanes.Load(x + i), lanes.Load(y + i)), y + i);
  });
}

HWY_INLINE void CopyRows(Rows shape, const float* from, int64_t from_step, float* to,
                         int64_t to_step) {
  for (int64_t row = 0; row < shape.rows; ++row, from += from_step, to += to_step) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes)
                                      HWY_ATTR { lanes.Store(lanes.Load(from + i), to + i); });
  }
}

// By Horner's rule, from the highest power down. GCC would leave a loop over them rolled.
template <typename... Floats>
HWY_INLINE Vector Polynomial(Vector x, float highest, Floats... coefficients) {
  Vector sum = Splat(highest);
  ((sum = hn::MulAdd(sum, x, Splat(coefficients))), ...);
  return sum;
}

// 2^x for x below 127, to a relative 2e-7. It is exactly 0 below -126, and NaN for NaN.
HWY_INLINE Vector Exp2(Vector x) {
  // Adding this rounds to a whole number, and leaves that with the exponent's bias in the low bits.
  const Vector magic = Splat(0x1.8p23F + 127);
  const Vector shifted = hn::Add(x, magic);
  const Vector fraction = hn::Sub(x, hn::Sub(shifted, magic));
  // A minimax fit from -1/2 to 1/2.
  const Vector power = Polynomial(fraction, 0.00132647272F, 0.00967151281F, 0.0555073374F,
                                  // NOLINTNEXTLINE(modernize-use-std-numbers): not quite ln 2
                                  0.240222421F, 0.693146978F, 1.0F);
  const auto exponent = hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Tag>(), shifted));
  return hn::IfThenZeroElse(hn::Lt(x, Splat(-126)), hn::Mul(power, hn::BitCast(kTag, exponent)));
}

HWY_INLINE Vector Exp(Vector x) { return Exp2(hn::Mul(x, Splat(kLog2E))); }

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
