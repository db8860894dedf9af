// Weighted sums of rows.
#if defined(FAIRSWEEP_KERNELS_MIXING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_MIXING_INL_H
#undef FAIRSWEEP_KERNELS_MIXING_INL_H
#else
#define FAIRSWEEP_KERNELS_MIXING_INL_H
#endif

#include <span>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

inline void Mixture(Rows shape, const float* residual, const float* shares,
                    std::span<const float* const> branches, float* y) {
  for (int64_t row = 0; row < shape.rows; ++row, shares += branches.size()) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const int64_t at = row * shape.channels + i;
      Vector sum = lanes.Load(residual + at);
      for (size_t b = 0; b < branches.size(); ++b) {
        sum = hn::MulAdd(Splat(shares[b]), lanes.Load(branches[b] + at), sum);
      }
      lanes.Store(sum, y + at);
    });
  }
}

inline void MixtureBackward(Rows shape, const float* shares, std::span<const float* const> branches,
                            const float* d_y, float* d_shares, std::span<float* const> d_branches) {
  for (int64_t row = 0; row < shape.rows; ++row) {
    const int64_t start = row * shape.channels;
    for (size_t b = 0; b < branches.size(); ++b) {
      const Vector share = Splat(*shares++);
      Vector d_share = Zero();
      ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector d = lanes.Load(d_y + start + i);
        d_share = hn::MulAdd(d, lanes.Load(branches[b] + start + i), d_share);
        lanes.Store(hn::Mul(d, share), d_branches[b] + start + i);
      });
      *d_shares++ = Sum(d_share);
    }
  }
}

inline void AddToRows(Rows shape, const float* x, const int64_t* indexes, float* table) {
  for (int64_t row = 0; row < shape.rows; ++row) {
    AddScaled(shape.channels, 1, x + row * shape.channels, table + indexes[row] * shape.channels);
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
