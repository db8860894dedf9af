// Attention that keeps no matrix of time by time.
//
// A head may have fewer channels than a vector has lanes, so the lanes go along time instead: along
// a block of queries in the forward pass, and a block of keys in the backward pass. Each softmax is
// then taken lane by lane. Scores are in units of log 2.
#if defined(FAIRSWEEP_KERNELS_ATTENTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_ATTENTION_INL_H
#undef FAIRSWEEP_KERNELS_ATTENTION_INL_H
#else
#define FAIRSWEEP_KERNELS_ATTENTION_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <algorithm>
#include <cmath>

#include "worker/trainer/kernels/matrix-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// Positions in a block. Half of a block on the diagonal is masked, so a larger one wastes more.
inline constexpr int64_t kBlock = 2 * kLanes;

inline constexpr int kBlockVectors = kBlock / kLanes;

// For a product of kBlock columns. These are small and many, so choosing panels would show.
HWY_INLINE void MultiplyBlock(const Product& product) {
  MultiplyPanel<Floats, kBlockVectors>(product);
}

HWY_INLINE float ScoreScale(int64_t channels) {
  return 1 / std::sqrt(static_cast<float>(channels));
}

// A sequence's [time, channels] as [channels, time], with zeros up to a whole block.
class ByChannel {
 public:
  void Resize(Sequences shape) {
    shape_ = shape;
    step_ = PaddedStep(RoundUp(shape.time, kBlock));
    data_ = scratch_.Take(shape.channels * step_);
    for (int64_t channel = 0; channel < shape.channels; ++channel) {
      std::fill(At(channel, shape.time), At(channel + 1, 0), 0);
    }
  }
  void Read(const float* from) const {
    Transpose({shape_.time, shape_.channels}, from, shape_.channels, data_, step_);
  }
  void Scale(int64_t first_channel, int64_t channels, float factor) const {
    for (float* at = At(first_channel, 0); at < At(first_channel + channels, 0); at += kLanes) {
      Store(hn::Mul(Load(at), Splat(factor)), at);
    }
  }
  void Write(float* to, int64_t to_step) const {
    Transpose({shape_.channels, shape_.time}, data_, step_, to, to_step);
  }

  float* At(int64_t channel, int64_t t) const { return data_ + channel * step_ + t; }
  int64_t step() const { return step_; }

 private:
  Scratch scratch_;
  Sequences shape_{};
  int64_t step_ = 0;
  float* data_ = nullptr;
};

// Scores the block of queries from `first` against the first `key_count` keys, as [keys, kBlock],
// and gives each query's peak. Keys from `first` on are masked if they are a query's future. Both
// matrices are [channels, time], and `scores` has room up to a whole block of keys.
inline void ScoreBlock(int64_t first, int64_t key_count, int64_t channels, Strided keys,
                       Strided queries, float* scores, float* peaks) {
  constexpr int kKeys = std::min<int>(kTileSums / 3, kBlock);
  Registers<Vector, kBlockVectors> peak = {Splat(kMinusInfinity), Splat(kMinusInfinity)};
  for (int64_t key = 0; key < key_count; key += kKeys, scores += kKeys * kBlock) {
    Tile<kKeys, kBlockVectors> tile;
    MultiplyTile(channels, {keys.data + key, 1, keys.step}, queries, tile);
    if (key + kKeys > std::min(first, key_count)) {
      HWY_UNROLL(8) for (int r = 0; r < kKeys; ++r) {
        const Vector first_seer =
            Splat(static_cast<float>(key + r < key_count ? key + r - first : kBlock));
        HWY_UNROLL(2) for (int v = 0; v < kBlockVectors; ++v) {
          tile[r][v] = hn::IfThenElse(hn::Lt(hn::Iota(kTag, v * kLanes), first_seer),
                                      Splat(kMinusInfinity), tile[r][v]);
        }
      }
    }
    HWY_UNROLL(8) for (int r = 0; r < kKeys; ++r) {
      HWY_UNROLL(2) for (int v = 0; v < kBlockVectors; ++v) {
        peak[v] = hn::Max(peak[v], tile[r][v]);
        Store(tile[r][v], scores + r * kBlock + v * kLanes);
      }
    }
  }
  for (int v = 0; v < kBlockVectors; ++v) Store(peak[v], peaks + v * kLanes);
}

// Turns a block's scores into exponentials, and gives each query's sum of them.
inline void Exponentiate(int64_t key_count, float* scores, const float* peaks, float* sums) {
  const Registers<Vector, kBlockVectors> peak = {Load(peaks), Load(peaks + kLanes)};
  Registers<Vector, kBlockVectors> sum = {Zero(), Zero()};
  HWY_UNROLL(2) for (float* at = scores; at < scores + key_count * kBlock; at += kBlock) {
    HWY_UNROLL(2) for (int v = 0; v < kBlockVectors; ++v) {
      const Vector weight = Exp2(hn::Sub(Load(at + v * kLanes), peak[v]));
      sum[v] = hn::Add(sum[v], weight);
      Store(weight, at + v * kLanes);
    }
  }
  for (int v = 0; v < kBlockVectors; ++v) Store(sum[v], sums + v * kLanes);
}

// `factors` has a row of `time` for each of the block's queries.
inline void Drop(Rows shape, int64_t time, const float* factors, float* weights) {
  static thread_local Scratch scratch;
  float* by_key = scratch.Take(shape.channels * kBlock);
  Transpose(shape, factors, time, by_key, kBlock);
  for (int64_t at = 0; at < shape.channels * kBlock; at += kLanes) {
    Store(hn::Mul(Load(weights + at), Load(by_key + at)), weights + at);
  }
}

inline void Attention(const Heads& heads, float* y) {
  static thread_local ByChannel inputs;
  static thread_local ByChannel outputs;
  static thread_local Scratch scratch;
  const auto [batch, time, width] = heads.shape;
  const int64_t size = width / heads.heads;
  inputs.Resize({batch, time, 3 * width});
  outputs.Resize(heads.shape);
  const int64_t step = inputs.step();
  float* scores = scratch.Take(RoundUp(time, kBlock) * kBlock);
  int64_t row = 0;  // Of [batch, heads, time].
  for (int64_t sequence = 0; sequence < batch; ++sequence, y += time * width) {
    inputs.Read(heads.qkv + sequence * time * 3 * width);
    inputs.Scale(0, width, ScoreScale(size) * kLog2E);
    for (int64_t head = 0; head < width; head += size, row += time) {
      for (int64_t first = 0; first < time; first += kBlock) {
        const int64_t count = std::min(kBlock, time - first);
        const int64_t key_count =
            heads.lengths == nullptr ? first + count : heads.lengths[sequence];
        std::array<float, kBlock> sums;
        std::array<float, kBlock> peaks;
        ScoreBlock(heads.lengths == nullptr ? first : time, key_count, size,
                   {inputs.At(width + head, 0), step}, {inputs.At(head, first), step}, scores,
                   peaks.data());
        Exponentiate(key_count, scores, peaks.data(), sums.data());
        if (heads.dropout != nullptr) {
          Drop({count, key_count}, time, heads.dropout + (row + first) * time, scores);
        }
        const LeftMatrix values{inputs.At(2 * width + head, 0), step, 1};
        MultiplyBlock(
            {size, key_count, kBlock, values, {scores, kBlock}, outputs.At(head, first), step});
        ForEachVector(count, [&](int64_t i, auto lanes) HWY_ATTR {
          const Vector sum = Load(&sums[i]);
          lanes.Store(hn::Add(Load(&peaks[i]), hn::Log2(kTag, sum)),
                      heads.log_sums + row + first + i);
          const Vector share = hn::Div(Splat(1), sum);
          for (int64_t channel = head; channel < head + size; ++channel) {
            float* at = outputs.At(channel, first + i);
            Store(hn::Mul(Load(at), share), at);
          }
        });
      }
    }
    outputs.Write(y, width);
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
