// Attention to each query's few best keys. The lanes go along queries, as in attention-inl.h.
#if defined(FAIRSWEEP_KERNELS_TOP_K_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_TOP_K_INL_H
#undef FAIRSWEEP_KERNELS_TOP_K_INL_H
#else
#define FAIRSWEEP_KERNELS_TOP_K_INL_H
#endif

#include <algorithm>

#include "worker/trainer/kernels/attention-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// The keys that one pass over the scores picks, in registers.
inline constexpr int64_t kPicks = 4;

// For the queries of one vector of a block, writes the best scores and their keys, both
// [kPicks, kBlock], and strikes them from `scores`. Of equal scores the earlier key wins. Where the
// keys run out, key 0 stands in with a score of minus infinity.
inline void PickBest(int64_t key_count, float* scores, float* best_scores, float* best_keys,
                     bool strikes) {
  Registers<Vector, kPicks> best;
  Registers<Vector, kPicks> keys;  // Floats hold every position exactly.
  HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
    best[i] = Splat(kMinusInfinity);
    keys[i] = Zero();
  }
  Vector key = Zero();
  for (int64_t row = 0; row < key_count; ++row, key = hn::Add(key, Splat(1))) {
    const Vector score = Load(scores + row * kBlock);
    auto beats = hn::Gt(score, best[kPicks - 1]);
    HWY_UNROLL(4) for (int64_t i = kPicks - 1; i > 0; --i) {
      const auto beats_next = hn::Gt(score, best[i - 1]);
      best[i] = hn::IfThenElse(beats_next, best[i - 1], hn::Max(score, best[i]));
      keys[i] = hn::IfThenElse(beats_next, keys[i - 1], hn::IfThenElse(beats, key, keys[i]));
      beats = beats_next;
    }
    best[0] = hn::Max(score, best[0]);
    keys[0] = hn::IfThenElse(beats, key, keys[0]);
  }
  HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
    Store(best[i], best_scores + i * kBlock);
    Store(keys[i], best_keys + i * kBlock);
  }
  for (int64_t i = 0; strikes && i < kPicks; ++i) {
    for (int64_t lane = 0; lane < kLanes; ++lane) {
      scores[static_cast<int64_t>(best_keys[i * kBlock + lane]) * kBlock + lane] = kMinusInfinity;
    }
  }
}

// Fills in `keys` and `shares` for one block of the sequence that starts at row `start`.
inline void ChooseKeys(const TopK& arrays, int64_t start, int64_t first, const ByChannel& queries) {
  static thread_local Scratch scratch;
  const int64_t time = arrays.values.time;
  const int64_t count = arrays.count;
  const int64_t picks = RoundUp(count, kPicks);
  float* scores = scratch.Take((time + 2 * picks) * kBlock);
  float* shares = scores + time * kBlock;
  float* keys = shares + picks * kBlock;
  const int64_t key_count =
      ScoreBlock(first, time, arrays.key_channels,
                 {arrays.key + start * arrays.key_channels, arrays.key_channels, 1},
                 {queries.At(0, first), queries.step()}, scores);
  for (int64_t lane = 0; lane < kBlock; lane += kLanes) {
    for (int64_t pick = 0; pick < count; pick += kPicks) {
      const int64_t at = pick * kBlock + lane;
      PickBest(key_count, scores + lane, shares + at, keys + at, /*strikes=*/pick + kPicks < count);
    }
    const Vector peak = Load(shares + lane);
    Vector sum = Zero();
    for (int64_t at = lane; at < count * kBlock; at += kBlock) {
      const Vector weight = Exp2(hn::Sub(Load(shares + at), peak));
      sum = hn::Add(sum, weight);
      Store(weight, shares + at);
    }
    for (int64_t at = lane; at < count * kBlock; at += kBlock) {
      Store(hn::Div(Load(shares + at), sum), shares + at);
    }
  }
  for (int64_t query = 0; query < key_count - first; ++query) {
    for (int64_t pick = 0; pick < count; ++pick) {
      const int64_t to = (start + first + query) * count + pick;
      arrays.keys[to] = static_cast<int32_t>(keys[pick * kBlock + query]);
      arrays.shares[to] = shares[pick * kBlock + query];
    }
  }
}

// y = Σ weights[i] · table[rows[i]].
HWY_INLINE void SumRows(Rows picked, const int32_t* rows, const float* weights, const float* table,
                        float* y) {
  ForEachVector(picked.channels, [&](int64_t i, auto lanes) HWY_ATTR {
    Vector sum = Zero();
    for (int64_t pick = 0; pick < picked.rows; ++pick) {
      sum = hn::MulAdd(Splat(weights[pick]), lanes.Load(table + rows[pick] * picked.channels + i),
                       sum);
    }
    lanes.Store(sum, y + i);
  });
}

inline void TopKAttention(const TopK& arrays, float* y) {
  static thread_local ByChannel queries;
  const auto [batch, time, width] = arrays.values;
  const int64_t size = arrays.key_channels;
  const int64_t count = arrays.count;
  queries.Resize({batch, time, size});
  for (int64_t start = 0; start < batch * time; start += time) {
    queries.Read(arrays.query + start * size, size, ScoreScale(size) * kLog2E);
    for (int64_t first = 0; first < time; first += kBlock) {
      ChooseKeys(arrays, start, first, queries);
    }
    for (int64_t row = start; row < start + time; ++row) {
      SumRows({count, width}, arrays.keys + row * count, arrays.shares + row * count,
              arrays.value + start * width, y + row * width);
    }
  }
}

inline void TopKAttentionBackward(const TopK& arrays, const float* d_y, float* d_query,
                                  float* d_key, float* d_value) {
  static thread_local Scratch scratch;
  const auto [batch, time, width] = arrays.values;
  const int64_t size = arrays.key_channels;
  const int64_t count = arrays.count;
  const float scale = ScoreScale(size);
  float* d_scores = scratch.Take(count);
  for (int64_t start = 0; start < batch * time; start += time) {
    std::fill_n(d_key + start * size, time * size, 0);
    std::fill_n(d_value + start * width, time * width, 0);
    for (int64_t row = start; row < start + time; ++row) {
      const int32_t* keys = arrays.keys + row * count;
      const float* shares = arrays.shares + row * count;
      float mean = 0;
      for (int64_t pick = 0; pick < count; ++pick) {
        const int64_t at = (start + keys[pick]) * width;
        d_scores[pick] = Dot(width, d_y + row * width, arrays.value + at);
        mean += shares[pick] * d_scores[pick];
        AddScaled(width, shares[pick], d_y + row * width, d_value + at);
      }
      for (int64_t pick = 0; pick < count; ++pick) {
        d_scores[pick] = scale * shares[pick] * (d_scores[pick] - mean);
        AddScaled(size, d_scores[pick], arrays.query + row * size,
                  d_key + (start + keys[pick]) * size);
      }
      SumRows({count, size}, keys, d_scores, arrays.key + start * size, d_query + row * size);
    }
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
