// What all kernels are written in. Like every -inl.h file, it is included once for each instruction
// set, which its guard allows.
#if defined(FAIRSWEEP_KERNELS_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_VECTORS_INL_H
#undef FAIRSWEEP_KERNELS_VECTORS_INL_H
#else
#define FAIRSWEEP_KERNELS_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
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

// The floats in a line of the cache.
inline constexpr int64_t kLine = 16;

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

template <typename Lanes>
HWY_INLINE void Put(Vector value, Lanes lanes, Gradient to, int64_t at) {
  lanes.Store(to.adds ? hn::Add(value, lanes.Load(to.data + at)) : value, to.data + at);
}

// The lanes of the result sum to the dot product.
HWY_INLINE Vector DotInLanes(int64_t size, const float* a, const float* b) {
  Vector sum = Zero();
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    sum = hn::MulAdd(lanes.Load(a + i), lanes.Load(b + i), sum);
  });
  return sum;
}

// Joins every kCount neighbouring lanes of kCount vectors, into one vector. It takes their maxima
// if not their sums.
template <int64_t kCount, bool kIsSum = true>
HWY_INLINE Vector JoinNeighbours(const float* vectors) {
  if constexpr (kCount == 1) {
    return Load(vectors);
  } else {
    const Vector low = JoinNeighbours<kCount / 2, kIsSum>(vectors);
    const Vector high = JoinNeighbours<kCount / 2, kIsSum>(vectors + kCount / 2 * kLanes);
    const Vector even = hn::ConcatEven(kTag, high, low);
    const Vector odd = hn::ConcatOdd(kTag, high, low);
    return kIsSum ? hn::Add(even, odd) : hn::Max(even, odd);
  }
}

// Holds a vector for each of up to kLanes rows, and reduces them all at once to a lane for each.
// That takes a third of the work of reducing each alone, and what follows is done by the vector.
class RowReducer {
 public:
  HWY_INLINE void Set(int64_t row, Vector value) { Store(value, &rows_[row * kLanes]); }

  // The lanes of rows that were not set hold anything.
  HWY_INLINE Vector Sums() const { return JoinNeighbours<kLanes>(rows_.data()); }
  HWY_INLINE Vector Maxima() const {
    return JoinNeighbours<kLanes, /*kIsSum=*/false>(rows_.data());
  }

 private:
  HWY_ALIGN std::array<float, kLanes * kLanes> rows_{};
};

// A vector whose lanes are to be read one by one.
class PerRow {
 public:
  HWY_INLINE explicit PerRow(Vector value) { Store(value, lanes_.data()); }
  HWY_INLINE float operator[](int64_t row) const { return lanes_[row]; }

 private:
  HWY_ALIGN std::array<float, kLanes> lanes_;
};

// Calls body(first, count) for each run of up to `most` items.
template <typename Body>
HWY_INLINE void ForEachBlock(int64_t size, int64_t most, const Body& body) {
  for (int64_t first = 0; first < size; first += most) body(first, std::min(most, size - first));
}

// y += x.
HWY_INLINE void AddInto(int64_t size, const float* x, float* y) {
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    lanes.Store(hn::Add(lanes.Load(x + i), lanes.Load(y + i)), y + i);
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

// 2^x for x below 127, to a relative 2e-7. It is NaN for NaN, and 0 or a denormal below -126.
HWY_INLINE Vector Exp2(Vector x) {
  const auto power = [](Vector fraction) HWY_ATTR {
    // A minimax fit from -1/2 to 1/2.
    return Polynomial(fraction, 0.00132647272F, 0.00967151281F, 0.0555073374F,
                      // NOLINTNEXTLINE(modernize-use-std-numbers): not quite ln 2
                      0.240222421F, 0.693146978F, 1.0F);
  };
#if HWY_TARGET <= HWY_AVX3
  // One instruction takes the fraction, and one scales by the whole part.
  const Vector fraction{_mm512_reduce_ps(x.raw, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)};
  return Vector{_mm512_scalef_ps(power(fraction).raw, hn::Sub(x, fraction).raw)};
#else
  // Adding this rounds to a whole number, and leaves that with the exponent's bias in the low bits.
  const Vector magic = Splat(0x1.8p23F + 127);
  const Vector shifted = hn::Add(x, magic);
  const Vector fraction = hn::Sub(x, hn::Sub(shifted, magic));
  const auto exponent = hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Tag>(), shifted));
  return hn::IfThenZeroElse(hn::Lt(x, Splat(-126)),
                            hn::Mul(power(fraction), hn::BitCast(kTag, exponent)));
#endif
}

HWY_INLINE Vector Exp(Vector x) { return Exp2(hn::Mul(x, Splat(kLog2E))); }

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
