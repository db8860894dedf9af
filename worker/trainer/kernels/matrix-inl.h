// Matrix products at narrow widths, and transposes.
#if defined(FAIRSWEEP_KERNELS_MATRIX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_MATRIX_INL_H
#undef FAIRSWEEP_KERNELS_MATRIX_INL_H
#else
#define FAIRSWEEP_KERNELS_MATRIX_INL_H
#endif

#include <algorithm>
#include <cstring>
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

// [rows, depth] times [depth, columns], plus `addend`, which may be the result itself.
struct Product {
  int64_t rows;
  int64_t depth;
  int64_t columns;
  LeftMatrix left;
  // Read in whole vectors, so each row must be followed by readable memory up to the next whole
  // one. What lies there does not reach the product.
  Strided right;
  float* result;
  int64_t result_step;
  Strided addend;
  // Rows that the caller reads next. Each is fetched to the cache as that of the result is
  // computed.
  Strided upcoming;

  Product Adding(bool adds) const {
    Product sum = *this;
    if (adds) sum.addend = {result, result_step};
    return sum;
  }

  // What is left from that row and column on.
  Product From(int64_t row, int64_t column) const {
    Product rest = *this;
    rest.rows -= row;
    rest.columns -= column;
    rest.left.data += row * left.row_step;
    rest.right.data += column;
    rest.result += row * result_step + column;
    rest.upcoming =
        column > 0 ? Strided() : Strided{upcoming.data + row * upcoming.step, upcoming.step};
    if (addend.data != nullptr) rest.addend.data += row * addend.step + column;
    return rest;
  }
};

// A product's kind of element says how one of the left matrix fills a vector, and how it
// multiplies.
struct Floats {
  static HWY_INLINE Vector Spread(const float* element) { return Splat(*element); }
  static HWY_INLINE Vector MulAdd(Vector a, Vector b, Vector sum) { return hn::MulAdd(a, b, sum); }
};

// Two neighbours along the depth at once, for a right matrix from Interleave(). Each column of the
// result then has two lanes, to be added, so that a narrow one wastes fewer.
struct FloatPairs : Floats {
  static HWY_INLINE Vector Spread(const float* element) {
    double pair = 0;
    std::memcpy(&pair, element, sizeof pair);
    return hn::BitCast(kTag, hn::Set(hn::Repartition<double, Tag>(), pair));
  }
};

// Likewise, four.
struct FloatQuads : Floats {
  static HWY_INLINE Vector Spread(const float* element) { return hn::LoadDup128(kTag, element); }
};

// A tile's sums stay in registers, beside one row of the right matrix and one element of the left.
inline constexpr int kTileSums = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 24 : 12;
inline constexpr int kTileVectors = kTileSums == 24 ? 4 : 3;
inline constexpr int kTileRows = 8;
// With few sums, the loop's own instructions would take turns from the multipliers.
inline constexpr int kDepthAtOnce = kTileSums == 24 ? 1 : 4;

template <int64_t kRows, int64_t kVectors>
using Tile = Registers<Registers<Vector, kVectors>, kRows>;

template <int64_t kRows, int64_t kVectors>
HWY_INLINE void Clear(Tile<kRows, kVectors>& sums) {
  HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
    HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) sums[r][v] = Zero();
  }
}

// Adds one step of the depth: a column of the left matrix times a row of the right one.
template <typename Element = Floats, int64_t kRows, int64_t kVectors>
HWY_INLINE void AddOuterProduct(Strided column, const float* row, Tile<kRows, kVectors>& sums) {
  Registers<Vector, kVectors> factors;
  HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) factors[v] = Load(row + v * kLanes);
  HWY_UNROLL(8) for (int r = 0; r < kRows; ++r) {
    const Vector element = Element::Spread(column.data + r * column.step);
    HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
      sums[r][v] = Element::MulAdd(element, factors[v], sums[r][v]);
    }
  }
}

// `depth` is at least 1.
template <typename Element = Floats, int64_t kRows, int64_t kVectors>
HWY_INLINE void MultiplyTile(int64_t depth, LeftMatrix left, Strided right,
                             Tile<kRows, kVectors>& sums) {
  Clear(sums);
  HWY_ASSUME(depth > 0);
  HWY_UNROLL(kDepthAtOnce)
  for (; depth > 0; --depth, left.data += left.column_step, right.data += right.step) {
    AddOuterProduct<Element>({left.data, left.row_step}, right.data, sums);
  }
}

// The product's `rows` are a multiple of kRows, and its `columns` fill kVectors but for a part of
// the last.
template <typename Element, int kRows, int kVectors>
void MultiplyTiles(const Product& product) {
  const auto [rows, depth, columns, left, right, result, step, addend, upcoming] = product;
  constexpr int kLast = kVectors - 1;
  const FirstLanes last{static_cast<size_t>(columns - kLast * kLanes)};
  for (int64_t row = 0; row < rows; row += kRows) {
    for (int64_t at = row * upcoming.step; at < (row + kRows) * upcoming.step; at += kLine) {
      __builtin_prefetch(upcoming.data + at, /*is_write=*/0, /*second cache=*/2);
    }
    Tile<kRows, kVectors> sums;
    MultiplyTile<Element>(depth, {left.data + row * left.row_step, left.row_step, left.column_step},
                          right, sums);
    if (addend.data != nullptr) {
      const float* from = addend.data + row * addend.step;
      HWY_UNROLL(8) for (int r = 0; r < kRows; ++r, from += addend.step) {
        HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
          const float* at = from + v * kLanes;
          sums[r][v] = hn::Add(sums[r][v], v == kLast ? last.Load(at) : Load(at));
        }
      }
    }
    float* to = result + row * step;
    HWY_UNROLL(8) for (int r = 0; r < kRows; ++r, to += step) {
      HWY_UNROLL(4) for (int v = 0; v < kVectors; ++v) {
        // Only AVX-512 stores part of a vector as quickly as a whole one.
        if (v == kLast && (HWY_TARGET <= HWY_AVX3 || last.count < kLanes)) {
          last.Store(sums[r][v], to + v * kLanes);
        } else {
          Store(sums[r][v], to + v * kLanes);
        }
      }
    }
  }
}

// Covers the rows with the tallest tiles that fit, and ends on up to three of middling height where
// one would be too low to keep the multipliers busy.
template <typename Element, int kVectors>
void MultiplyPanel(const Product& panel) {
  constexpr int kTallest = std::min(kTileRows, kTileSums / kVectors);
  static constexpr auto kByHeight = []<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return std::array{&MultiplyTiles<Element, kIndex + 1, kVectors>...};
  }(std::make_integer_sequence<int, kTallest>());
  const int64_t tiles = panel.rows / kTallest;
  if (panel.rows == tiles * kTallest) return kByHeight.back()(panel);
  int64_t done = 0;
  const auto take = [&](int64_t height, int64_t rows) {
    if (rows <= 0) return;
    Product part = panel.From(std::exchange(done, done + rows), 0);
    part.rows = rows;
    kByHeight[height - 1](part);
  };
  take(kTallest, (tiles - 2) * kTallest);
  for (int64_t left = std::min<int64_t>(tiles + 1, 3); left > 0; --left) {
    const int64_t height = (panel.rows - done) / left;
    take(height, height);
  }
}

template <typename Element = Floats>
void Multiply(const Product& whole) {
  static constexpr auto kByWidth = []<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    return std::array{&MultiplyPanel<Element, kIndex + 1>...};
  }(std::make_integer_sequence<int, kTileVectors>());
  for (int64_t column = 0; column < whole.columns;) {
    Product panel = whole.From(0, column);
    // Panels of about one width: 10 vectors are 4, 3 and 3.
    const int64_t vectors = RoundUp(panel.columns, kLanes) / kLanes;
    const int64_t panels = RoundUp(vectors, kTileVectors) / kTileVectors;
    const int64_t width = panels == 1 ? vectors : RoundUp(vectors, panels) / panels;
    panel.columns = std::min(width * kLanes, panel.columns);
    kByWidth[width - 1](panel);
    column += panel.columns;
  }
}

// Makes one row of every two, with their elements in turn. The last of an odd number gets zeros.
inline void Interleave(Rows shape, Strided from, float* to, int64_t to_step) {
  for (int64_t row = 0; row < shape.rows; row += 2, from.data += 2 * from.step, to += to_step) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector even = lanes.Load(from.data + i);
      const Vector odd = row + 1 < shape.rows ? lanes.Load(from.data + from.step + i) : Zero();
      Store(hn::InterleaveWholeLower(kTag, even, odd), to + 2 * i);
      if (2 * i + kLanes >= to_step) return;
      Store(hn::InterleaveWholeUpper(kTag, even, odd), to + 2 * i + kLanes);
    });
  }
}

// Adds the two lanes of each column of a product of FloatPairs, whose rows are whole vectors.
inline void AddPairs(Rows shape, Strided from, float* to, int64_t to_step) {
  for (int64_t row = 0; row < shape.rows; ++row, from.data += from.step, to += to_step) {
    ForEachVector(shape.channels, [&](int64_t i, auto lanes) HWY_ATTR {
      const Vector low = Load(from.data + 2 * i);
      const Vector high = 2 * i + kLanes < from.step ? Load(from.data + 2 * i + kLanes) : low;
      lanes.Store(hn::Add(hn::ConcatEven(kTag, high, low), hn::ConcatOdd(kTag, high, low)), to + i);
    });
  }
}

// Writes the transpose of `from`, which has that shape.
inline void Transpose(Rows shape, const float* from, int64_t from_step, float* to,
                      int64_t to_step) {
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
        row_lanes.Store(tile[i], to + (column + i) * to_step + row);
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
