// Attention to each query's few best keys. The lanes go along queries, as in attention-inl.h.
#if defined(FAIRSWEEP_KERNELS_TOP_K_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_TOP_K_INL_H
#undef FAIRSWEEP_KERNELS_TOP_K_INL_H
#else
#define FAIRSWEEP_KERNELS_TOP_K_INL_H
#endif

#include <hwy/cache_control.h>

#include <algorithm>

#include "worker/trainer/kernels/attention-inl.h"
#include "worker/trainer/kernels/softmax-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// So many keys are picked in one pass over the scores, in registers, and then used together.
inline constexpr int64_t kPicks = TopK::kPicks;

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
inline void ChooseKeys(const TopK& arrays, int64_t start, int64_t first, const ByChannel& queries,
                       const ByChannel& all_keys) {
  static thread_local Scratch scratch;
  const int64_t time = arrays.values.time;
  const int64_t count = arrays.count;
  const int64_t picks = RoundUp(count, kPicks);
  float* scores = scratch.Take((RoundUp(time, kBlock) + 2 * picks) * kBlock);
  float* shares = scores + RoundUp(time, kBlock) * kBlock;
  float* keys = shares + picks * kBlock;
  const int64_t key_count = std::min(time, first + kBlock);
  ScoreBlock(first, key_count, arrays.key_channels, {all_keys.At(0, 0), all_keys.step()},
             {queries.At(0, first), queries.step()}, scores, /*peaks=*/shares);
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
    for (int64_t pick = 0; pick < picks; ++pick) {
      const int64_t to = (start + first + query) * picks + pick;
      arrays.keys[to] = static_cast<int32_t>(keys[pick * kBlock + query]);
      arrays.shares[to] = pick < count ? shares[pick * kBlock + query] : 0;
    }
  }
}

// kPicks rows of a table, each with a weight.
class Picked {
 public:
  HWY_INLINE Picked(int64_t channels, const int32_t* rows, const float* weights) {
    HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
      starts_[i] = rows[i] * channels;
      weights_[i] = Splat(weights[i]);
    }
  }

  // These take one vector of each row, with `table` at its place in the first row of all.

  template <typename Lanes>
  HWY_INLINE Vector WeightedSum(const float* table, Lanes lanes) const {
    Vector sum = Zero();
    HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
      sum = hn::MulAdd(weights_[i], lanes.Load(table + starts_[i]), sum);
    }
    return sum;
  }
  template <typename Lanes>
  HWY_INLINE void AddWeighted(Vector x, float* table, Lanes lanes) const {
    HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
      lanes.Store(hn::MulAdd(weights_[i], x, lanes.Load(table + starts_[i])), table + starts_[i]);
    }
  }
  template <typename Lanes>
  HWY_INLINE void AddProducts(Vector x, const float* table, Lanes lanes,
                              Registers<Vector, kPicks>& sums) const {
    HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
      sums[i] = hn::MulAdd(x, lanes.Load(table + starts_[i]), sums[i]);
    }
  }

 private:
  Registers<int64_t, kPicks> starts_;
  Registers<Vector, kPicks> weights_;
};

inline void TopKAttention(const TopK& arrays, float* y) {
  static thread_local ByChannel queries;
  static thread_local ByChannel keys;
  const auto [batch, time, width] = arrays.values;
  const int64_t size = arrays.key_channels;
  const int64_t picks = RoundUp(arrays.count, kPicks);
  queries.Resize({batch, time, size});
  keys.Resize({batch, time, size});
  for (int64_t start = 0; start < batch * time; start += time) {
    queries.Read(arrays.query + start * size);
    queries.Scale(0, size, ScoreScale(size) * kLog2E);
    keys.Read(arrays.key + start * size);
    for (int64_t first = 0; first < time; first += kBlock) {
      ChooseKeys(arrays, start, first, queries, keys);
    }
    const float* const values = arrays.value + start * width;
    for (int64_t row = start; row < start + time; ++row) {
      for (int64_t at = row * picks; at < (row + 1) * picks; at += kPicks) {
        const Picked picked(width, arrays.keys + at, arrays.shares + at);
        ForEachVector(width, [&, width = width](int64_t i, auto lanes) HWY_ATTR {
          Put(picked.WeightedSum(values + i, lanes), lanes, {y, at > row * picks}, row * width + i);
        });
      }
    }
  }
}

// For one sequence. `d_shares` has room for whole vectors.
inline void ValuesBackward(const TopK& arrays, int64_t start, const float* d_y, float* d_values,
                           float* d_shares) {
  const int64_t time = arrays.values.time;
  const int64_t width = arrays.values.channels;
  const int64_t picks = RoundUp(arrays.count, kPicks);
  const float* const values = arrays.value + start * width;
  // The picks would fetch them one by one, and wait for each.
  for (int64_t at = 0; at < time * width; at += kLine) hwy::Prefetch(values + at);
  std::fill_n(d_values, time * width, 0);
  RowReducer reducer;
  for (int64_t t = 0, at = 0; t < time; ++t, d_y += width) {
    for (; at < (t + 1) * picks; at += kPicks) {
      const Picked picked(width, arrays.keys + start * picks + at,
                          arrays.shares + start * picks + at);
      Registers<Vector, kPicks> dots = {Zero(), Zero(), Zero(), Zero()};
      ForEachVector(width, [&](int64_t i, auto lanes) HWY_ATTR {
        const Vector d = lanes.Load(d_y + i);
        picked.AddProducts(d, values + i, lanes, dots);
        picked.AddWeighted(d, d_values + i, lanes);
      });
      HWY_UNROLL(4) for (int64_t i = 0; i < kPicks; ++i) {
        const int64_t lane = (at + i) & (kLanes - 1);
        reducer.Set(lane, dots[i]);
        if (lane + 1 == kLanes || at + i + 1 == time * picks) {
          Store(reducer.Sums(), d_shares + at + i - lane);
        }
      }
    }
  }
}

inline void TopKAttentionBackward(const TopK& arrays, const float* d_y, float* d_query,
                                  float* d_key, float* d_value) {
  static thread_local Scratch scratch;
  const auto [batch, time, width] = arrays.values;
  const int64_t size = arrays.key_channels;
  const int64_t picks = RoundUp(arrays.count, kPicks);
  float* const d_scores = scratch.Take(2 * RoundUp(time * picks, kLanes));
  float* const d_shares = d_scores + RoundUp(time * picks, kLanes);
  const Vector scale = Splat(ScoreScale(size));
  for (int64_t start = 0; start < batch * time; start += time) {
    ValuesBackward(arrays, start, d_y + start * width, d_value + start * width, d_shares);
    SoftmaxBackward({time, picks}, arrays.shares + start * picks, d_shares, d_scores);
    std::fill_n(d_key + start * size, time * size, 0);
    for (int64_t row = start; row < start + time; ++row) {
      for (int64_t at = row * picks; at < (row + 1) * picks; at += kPicks) {
        const Picked picked(size, arrays.keys + at, d_scores + at - start * picks);
        ForEachVector(size, [&](int64_t i, auto lanes) HWY_ATTR {
          const Vector query = hn::Mul(lanes.Load(arrays.query + row * size + i), scale);
          picked.AddWeighted(query, d_key + start * size + i, lanes);
          Put(hn::Mul(picked.WeightedSum(arrays.key + start * size + i, lanes), scale), lanes,
              {d_query, at > row * picks}, row * size + i);
        });
      }
    }
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
