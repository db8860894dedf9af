// Sums and products of rows.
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

inline void MultiplyAdd(int64_t size, const float* a, std::span<const float> b, const float* c,
                        float* y) {
  const Vector factor = Splat(b.front());
  ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
    lanes.Store(hn::MulAdd(lanes.Load(a + i), b.size() == 1 ? factor : lanes.Load(b.data() + i),
                           c == nullptr ? Zero() : lanes.Load(c + i)),
                y + i);
  });
}

inline void SumRows(Rows shape, const float* x, float* sum) {
  // A block's own sum keeps the rounding small.
  ForEachBlock(shape.rows, 32, [&](int64_t first, int64_t rows) HWY_ATTR {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      Vector part = Zero();
      for (int64_t row = first; row < first + rows; ++row) {
        part = hn::Add(part, lanes.Load(x + row * shape.channels + i));
      }
      lanes.Store(hn::Add(part, lanes.Load(sum + i)), sum + i);
    });
  });
}

inline void AddToRows(Rows shape, const float* x, const int64_t* indexes, float* table) {
  for (int64_t row = 0; row < shape.rows; ++row) {
    AddInto(shape.channels, x + row * shape.channels, table + indexes[row] * shape.channels);
  }
}

inline void LookUp(Sequences shape, const float* table, const int64_t* indexes,
                   const float* positions, float* y) {
  const int64_t size = shape.channels;
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    for (int64_t t = 0; t < shape.time; ++t, y += size) {
      const float* row = table + *indexes++ * size;
      ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector place = positions == nullptr ? Zero() : lanes.Load(positions + t * size + i);
        lanes.Store(hn::Add(lanes.Load(row + i), place), y + i);
      });
    }
  }
}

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
  const int64_t count = std::ssize(branches);
  RowReducer reducer;
  ForEachBlock(shape.rows, kLanes, [&](int64_t first, int64_t rows) HWY_ATTR {
    for (int64_t b = 0; b < count; ++b) {
      const float* const branch = branches[b];
      float* const d_branch = d_branches[b];
      for (int64_t row = first; row < first + rows; ++row) {
        const Vector share = Splat(shares[row * count + b]);
        Vector d_share = Zero();
        ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
          const int64_t at = row * shape.channels + i;
          const Vector d = lanes.Load(d_y + at);
          d_share = hn::MulAdd(d, lanes.Load(branch + at), d_share);
          lanes.Store(hn::Mul(d, share), d_branch + at);
        });
        reducer.Set(row - first, d_share);
      }
      const PerRow sums(reducer.Sums());
      for (int64_t row = 0; row < rows; ++row) d_shares[(first + row) * count + b] = sums[row];
    }
  });
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
