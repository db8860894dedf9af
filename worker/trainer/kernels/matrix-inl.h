// Matrix products at narrow widths, and transposes.
#if defined(FAIRSWEEP_KERNELS_MATRIX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_MATRIX_INL_H
#undef FAIRSWEEP_KERNELS_MATRIX_INL_H
#else
#define FAIRSWEEP_KERNELS_MATRIX_INL_H
#endif

#include <algorithm>
#include <utility>

#include "worker/trainer/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// Read one element at a time, so that a matrix and its transpose serve alike.
struct LeftMatrix {
  const float* data;
  int64_t row_step;
  int64_t column_step;
};

// Read in whole vectors, so each row must be followed by readable memory up to the next whole one.
// What lies there does not reach the product.
struct RightMatrix {
  const float* data;
  int64_t row_step;
};

// [rows, depth] times [depth, columns].
struct Product {
  int64_t rows;
  int64_t depth;
  int64_t columns;
  LeftMatrix left;
  RightMatrix right;
  float* result;
  int64_t result_step;
  bool adds = false;
};

// A tile's sums stay in registers, beside one row of the right matrix and one element of the left.
inline constexpr int kTileSums = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 24 : 12;
inline constexpr int kTileVectors = kTileSums == 24 ? 4 : 3;
inline constexpr int kTileRows = 8;
// With few sums, the loop's own instructions would take turns from the multipliers.
inline constexpr int kDepthAtOnce = kTileSums == 24 ? 1 : 4;

// The product's `rows` are a multiple of kRows, and its `columns` fill kVectors but for a part of
// the last.
template <int kRows, int kVectors>
void MultiplyTiles(const Product& product) {
  const LeftMatrix left = product.left;
  const RightMatrix right = product.right;
  const FirstLanes last{static_cast<size_t>(product.columns - (kVectors - 1) * kLanes)};
  const bool is_ragged = last.count < kLanes;
  for (int64_t row = 0; row < product.rows; row += kRows) {
    Registers<Registers<Vector, kVectors>, kRows> sums;
    HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
      HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) sums[r][v] = Zero();
    }
    const float* a = left.data + row * left.row_step;
    const float* b = right.data;
    HWY_UNROLL(kDepthAtOnce)
    for (int64_t k = product.depth; k > 0; --k, a += left.column_step, b += right.row_step) {
      Registers<Vector, kVectors> factors;
      HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) factors[v] = Load(b + v * kLanes);
      HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
        const Vector element = Splat(a[r * left.row_step]);
        HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
          sums[r][v] = hn::MulAdd(element, factors[v], sums[r][v]);
        }
      }
    }
    const int64_t step = product.result_step;
    const bool adds = product.adds;
    float* to = product.result + row * step;
    HWY_UNROLL(8) for (int r = 0; r < kRows; ++r, to += step) {
      HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
        float* at = to + v * kLanes;
        if (v == kVectors - 1 && is_ragged) {
          last.Store(adds ? hn::Add(sums[r][v], last.Load(at)) : sums[r][v], at);
        } else {
          Store(adds ? hn::Add(sums[r][v], Load(at)) : sums[r][v], at);
        }
      }
    }
  }
}

// Covers the rows with the tallest tiles that fit, and ends on two of middling height where one
// would be too low to keep the multipliers busy.
template <int kVectors>
void MultiplyPanel(Product product) {
  constexpr int kTallest = std::min(kTileRows, kTileSums / kVectors);
  static constexpr auto kByHeight = []<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return std::array{&MultiplyTiles<kIndex + 1, kVectors>...};
  }(std::make_integer_sequence<int, kTallest>());
  int64_t remaining = product.rows;
  const auto take = [&](int64_t height, int64_t rows) {
    if (rows == 0) return;
    product.rows = rows;
    kByHeight[height - 1](product);
    product.left.data += rows * product.left.row_step;
    product.result += rows * product.result_step;
    remaining -= rows;
  };
  const int64_t tiles = remaining / kTallest;
  take(kTallest, (remaining % kTallest == 0 || tiles == 0 ? tiles : tiles - 1) * kTallest);
  if (remaining > kTallest) take(remaining / 2, remaining / 2);
  take(remaining, remaining);
}

inline void Multiply(const Product& whole) {
  static constexpr auto kByWidth = []<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return std::array{&MultiplyPanel<kIndex + 1>...};
  }(std::make_integer_sequence<int, kTileVectors>());
  for (int64_t column = 0; column < whole.columns;) {
    // Panels of about one width: 10 vectors are 4, 3 and 3.
    const int64_t vectors = RoundUp(whole.columns - column, kLanes) / kLanes;
    const int64_t panels = RoundUp(vectors, kTileVectors) / kTileVectors;
    const int64_t width = RoundUp(vectors, panels) / panels;
    Product panel = whole;
    panel.columns = std::min(width * kLanes, whole.columns - column);
    panel.right.data += column;
    panel.result += column;
    kByWidth[width - 1](panel);
    column += panel.columns;
  }
}

// Writes factor times the transpose of `from`, which has that shape.
inline void Transpose(Rows shape, const float* from, int64_t from_step, float* to, int64_t to_step,
                      float factor = 1) {
  ForEachVector(shape.rows, [&](int64_t row, auto row_lanes) HWY_ATTR {
    ForEachVector(shape.channels, [&](int64_t column, auto column_lanes) HWY_ATTR {
      Registers<Vector, kLanes> tile;
      HWY_UNROLL(16) for (int64_t i = 0; i < kLanes; ++i) {
        tile[i] = row + i < shape.rows ? column_lanes.Load(from + (row + i) * from_step + column)
                                       : Zero();
      }
      // Riffling the two halves of the rows, once for each bit of their number, transposes them.
      HWY_UNROLL(4) for (int64_t round = 1; round < kLanes; round *= 2) {
        Registers<Vector, kLanes> riffled;
        HWY_UNROLL(8) for (int64_t i = 0; i < kLanes / 2; ++i) {
          riffled[2 * i] = hn::InterleaveWholeLower(kTag, tile[i], tile[i + kLanes / 2]);
          riffled[2 * i + 1] = hn::InterleaveWholeUpper(kTag, tile[i], tile[i + kLanes / 2]);
        }
        HWY_UNROLL(16) for (int64_t i = 0; i < kLanes; ++i) tile[i] = riffled[i];
      }
      HWY_UNROLL(16) for (int64_t i = 0; i < kLanes; ++i) {
        if (column + i >= shape.channels) break;
        row_lanes.Store(hn::Mul(tile[i], Splat(factor)), to + (column + i) * to_step + row);
      }
    });
  });
}

// A row's length in a scratch matrix: whole vectors, and never a multiple of 256 bytes, at which
// the rows of a panel would crowd into a few sets of the cache.
constexpr int64_t PaddedStep(int64_t columns) {
  const int64_t step = RoundUp(columns, kLanes);
  return step % 64 == 0 && step > 64 ? step + 16 : step;
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
