// Products of factors that are rounded to bf16. Two neighbours along the depth share the place of
// one float, the first in its low half, so the tiles are those of fp32 at half the depth.
#if defined(FAIRSWEEP_KERNELS_BF16_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_BF16_INL_H
#undef FAIRSWEEP_KERNELS_BF16_INL_H
#else
#define FAIRSWEEP_KERNELS_BF16_INL_H
#endif

#include "worker/trainer/kernels/matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

using Bits = hn::Vec<hn::RebindToUnsigned<Tag>>;
inline constexpr hn::RebindToUnsigned<Tag> kBitsTag;

HWY_INLINE Bits BitsOf(Vector x) { return hn::BitCast(kBitsTag, x); }
HWY_INLINE Vector LowHalf(Vector pair) {
  return hn::BitCast(kTag, hn::ShiftLeft<16>(BitsOf(pair)));
}
HWY_INLINE Vector HighHalf(Vector pair) {
  return hn::BitCast(kTag, hn::And(BitsOf(pair), hn::Set(kBitsTag, 0xffff0000U)));
}

// To the nearest, or on a tie to the even one. The low half is left holding anything.
HWY_INLINE Bits Rounded(Vector x) {
  const Bits is_odd = hn::And(hn::ShiftRight<16>(BitsOf(x)), hn::Set(kBitsTag, 1));
  const Bits up = hn::Add(hn::Add(BitsOf(x), hn::Set(kBitsTag, 0x7fff)), is_odd);
  return hn::IfThenElse(hn::RebindMask(kBitsTag, hn::IsNaN(x)), hn::Set(kBitsTag, ~0U), up);
}

// For any processor.
struct Bf16Pairs : Floats {
  static HWY_INLINE Vector MulAdd(Vector a, Vector b, Vector sum) {
    return hn::MulAdd(LowHalf(a), LowHalf(b), hn::MulAdd(HighHalf(a), HighHalf(b), sum));
  }
  // Lane i of each, as pair i.
  static HWY_INLINE Vector Pair(Vector first, Vector second) {
    return hn::Or(HighHalf(hn::BitCast(kTag, Rounded(second))),
                  hn::BitCast(kTag, hn::ShiftRight<16>(Rounded(first))));
  }
  // The neighbours within two vectors that follow each other.
  static HWY_INLINE Vector Pack(Vector low, Vector high) {
    return Pair(hn::ConcatEven(kTag, high, low), hn::ConcatOdd(kTag, high, low));
  }
};

#if HWY_TARGET <= HWY_AVX3
// With the instructions of AVX512-BF16. As assembly they need no further copy of every kernel.
struct NativeBf16Pairs : Floats {
  static HWY_INLINE Vector MulAdd(Vector a, Vector b, Vector sum) {
    asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  }
  static HWY_INLINE Vector Pair(Vector first, Vector second) {
    return Pack(hn::InterleaveWholeLower(kTag, first, second),
                hn::InterleaveWholeUpper(kTag, first, second));
  }
  static HWY_INLINE Vector Pack(Vector low, Vector high) {
    asm("vcvtne2ps2bf16 %0, %1, %0" : "+v"(low.raw) : "v"(high.raw));
    return low;
  }
};
#endif

// Calls body(element) with the kind of element that the layer's products take.
template <typename Body>
auto WithElementOf(const Layer& layer, const Body& body) {
  if (!layer.in_bf16) return body(Floats());
#if HWY_TARGET <= HWY_AVX3
  if (__builtin_cpu_supports("avx512bf16")) return body(NativeBf16Pairs());
#endif
  return body(Bf16Pairs());
}

// Pairs each row with the next. The last of an odd number gets zeros.
template <typename Element>
Strided PairRows(Rows shape, Strided from, Scratch& scratch) {
  const int64_t step = PaddedStep(shape.channels);
  float* const paired = scratch.Take((shape.rows + 1) / 2 * step);
  float* to = paired;
  for (int64_t row = 0; row < shape.rows; row += 2, from.data += 2 * from.step, to += step) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector next = row + 1 < shape.rows ? lanes.Load(from.data + from.step + i) : Zero();
      Store(Element::Pair(lanes.Load(from.data + i), next), to + i);
    });
  }
  return {paired, step};
}

// Pairs each column with the next, likewise.
template <typename Element>
Strided PairColumns(Rows shape, const float* from, Scratch& scratch) {
  const int64_t size = shape.channels;
  const int64_t step = PaddedStep((size + 1) / 2);
  float* const paired = scratch.Take(shape.rows * step);
  const int64_t whole = size / (2 * kLanes) * (2 * kLanes);
  const FirstLanes low{static_cast<size_t>(std::min(size - whole, kLanes))};
  const FirstLanes high{static_cast<size_t>(size - whole) - low.count};
  float* to = paired;
  for (int64_t row = 0; row < shape.rows; ++row, from += size, to += step) {
    for (int64_t i = 0; i < whole; i += 2 * kLanes) {
      Store(Element::Pack(Load(from + i), Load(from + i + kLanes)), to + i / 2);
    }
    if (whole == size) continue;
    Store(Element::Pack(low.Load(from + whole), high.Load(from + whole + low.count)),
          to + whole / 2);
  }
  return {paired, step};
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
