// Causal attention that keeps no matrix of time by time.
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

// For a product of kBlock columns. These are small and many, so choosing panels would show.
HWY_INLINE void MultiplyBlock(const Product& product) { MultiplyPanel<kBlock / kLanes>(product); }

HWY_INLINE float ScoreScale(int64_t channels) {
  return 1 / std::sqrt(static_cast<float>(channels));
}

// A sequence's [time, channels] as [channels, time], with zeros up to a whole block.
class ByChannel {
 public:
  void Resize(Sequences shape) {
    shape_ = shape;
    step_ = PaddedStep(RoundUp(shape.time, kBlock));
    data_ = scratch_.Zeros(shape.channels * step_);
  }
  void Read(const float* from, int64_t from_step, float factor = 1) const {
    Transpose({shape_.time, shape_.channels}, from, from_step, data_, step_, factor);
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

// Scores the block of queries from `first` against the keys up to its end, as [keys, kBlock] with
// minus infinity for the future. Returns how many keys those are.
inline int64_t ScoreBlock(int64_t first, int64_t time, int64_t channels, LeftMatrix keys,
                          RightMatrix queries, float* scores) {
  const int64_t key_count = std::min(time, first + kBlock);
  MultiplyBlock({key_count, channels, kBlock, keys, queries, scores, kBlock});
  for (int64_t key = first + 1; key < key_count; ++key) {
    for (int64_t lane = 0; lane < kBlock; lane += kLanes) {
      float* at = scores + key * kBlock + lane;
      const auto is_earlier = hn::Lt(hn::Iota(kTag, lane), Splat(static_cast<float>(key - first)));
      Store(hn::IfThenElse(is_earlier, Splat(kMinusInfinity), Load(at)), at);
    }
  }
  return key_count;
}

// Turns a block's scores into exponentials. Gives each query's sum of them, and its peak score.
inline void Exponentiate(int64_t key_count, float* scores, float* sums, float* peaks) {
  Registers<Vector, 2> peak = {Splat(kMinusInfinity), Splat(kMinusInfinity)};
  Registers<Vector, 2> sum = {Zero(), Zero()};
  const float* end = scores + key_count * kBlock;
  for (const float* at = scores; at < end; at += kBlock) {
    for (int v = 0; v < 2; ++v) peak[v] = hn::Max(peak[v], Load(at + v * kLanes));
  }
  for (float* at = scores; at < end; at += kBlock) {
    for (int v = 0; v < 2; ++v) {
      const Vector weight = Exp2(hn::Sub(Load(at + v * kLanes), peak[v]));
      sum[v] = hn::Add(sum[v], weight);
      Store(weight, at + v * kLanes);
    }
  }
  for (int v = 0; v < 2; ++v) {
    Store(sum[v], sums + v * kLanes);
    Store(peak[v], peaks + v * kLanes);
  }
}

inline void Attention(Sequences shape, int64_t heads, const float* qkv, float* y, float* log_sums) {
  static thread_local ByChannel queries;
  static thread_local ByChannel outputs;
  static thread_local Scratch scratch;
  const auto [batch, time, width] = shape;
  const int64_t size = width / heads;
  queries.Resize(shape);
  outputs.Resize(shape);
  float* scores = scratch.Take(time * kBlock);
  for (int64_t sequence = 0; sequence < batch;
       ++sequence, qkv += time * 3 * width, y += time * width) {
    queries.Read(qkv, 3 * width, ScoreScale(size) * kLog2E);
    for (int64_t head = 0; head < width; head += size, log_sums += time) {
      const LeftMatrix keys{qkv + width + head, 3 * width, 1};
      const LeftMatrix values_transposed{qkv + 2 * width + head, 1, 3 * width};
      for (int64_t first = 0; first < time; first += kBlock) {
        const int64_t key_count =
            ScoreBlock(first, time, size, keys, {queries.At(head, first), queries.step()}, scores);
        std::array<float, kBlock> sums;
        std::array<float, kBlock> peaks;
        Exponentiate(key_count, scores, sums.data(), peaks.data());
        MultiplyBlock({size,
                       key_count,
                       kBlock,
                       values_transposed,
                       {scores, kBlock},
                       outputs.At(head, first),
                       outputs.step()});
        ForEachVector(key_count - first, [&](int64_t i, auto lanes) HWY_ATTR {
          const Vector sum = Load(&sums[i]);
          lanes.Store(hn::Add(Load(&peaks[i]), hn::Log2(kTag, sum)), log_sums + first + i);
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

// The backward pass of one sequence at a time.
class AttentionGradient {
 public:
  void Resize(Sequences shape, int64_t heads) {
    time_ = shape.time;
    width_ = shape.channels;
    size_ = width_ / heads;
    for (ByChannel* matrix : {&keys_, &values_, &d_keys_, &d_values_}) matrix->Resize(shape);
  }

  void Compute(const float* qkv, const float* y, const float* log_sums, const float* d_y,
               float* d_qkv) {
    const int64_t step = 3 * width_;
    const int64_t padded = RoundUp(size_, kLanes);
    keys_.Read(qkv + width_, step, ScoreScale(size_) * kLog2E);
    values_.Read(qkv + 2 * width_, step);
    for (int64_t start = 0; start < width_; start += size_, log_sums += time_) {
      const Head head{.start = start,
                      .queries = qkv + start,
                      .d_y = d_y + start,
                      .log_sums = log_sums,
                      .means = means_.Take(time_),
                      .keys = head_keys_.Take(time_ * padded),
                      .d_queries = d_queries_.Take(time_ * padded)};
      CopyRows({time_, size_}, qkv + width_ + start, step, head.keys, padded);
      for (int64_t t = 0; t < time_; ++t) {
        head.means[t] = Dot(size_, y + t * width_ + start, head.d_y + t * width_);
      }
      for (int64_t key = 0; key < time_; key += kBlock) {
        for (int64_t query = key; query < time_; query += kQueries) AddTile(head, key, query);
      }
      CopyRows({time_, size_}, head.d_queries, padded, d_qkv + start, step);
    }
    d_keys_.Write(d_qkv + width_, step);
    d_values_.Write(d_qkv + 2 * width_, step);
  }

 private:
  // So many queries' weights and their gradients stay in the first cache.
  static constexpr int64_t kQueries = 64;

  struct Head {
    int64_t start;
    const float* queries;
    const float* d_y;
    const float* log_sums;
    // For each query, the mean of its weights' gradients under those weights.
    float* means;
    // Both [time, channels], padded to whole vectors.
    float* keys;
    float* d_queries;
  };

  // Adds what passes between one block of keys and some of the queries that see it.
  void AddTile(const Head& head, int64_t key, int64_t query) {
    const int64_t count = std::min(kQueries, time_ - query);
    const int64_t padded = RoundUp(size_, kLanes);
    const int64_t step = keys_.step();
    float* weights = tile_.Take(2 * kQueries * kBlock);
    float* d_scores = weights + kQueries * kBlock;
    const float* queries = head.queries + query * 3 * width_;
    const float* d_y = head.d_y + query * width_;
    MultiplyBlock({count,
                   size_,
                   kBlock,
                   {queries, 3 * width_, 1},
                   {keys_.At(head.start, key), step},
                   weights,
                   kBlock});
    MultiplyBlock({count,
                   size_,
                   kBlock,
                   {d_y, width_, 1},
                   {values_.At(head.start, key), step},
                   d_scores,
                   kBlock});
    const Vector scale = Splat(ScoreScale(size_));
    for (int64_t row = 0; row < count; ++row) {
      const int64_t seen = query + row - key + 1;
      const Vector log_sum = Splat(head.log_sums[query + row]);
      const Vector mean = hn::Mul(Splat(head.means[query + row]), scale);
      HWY_UNROLL(2) for (int64_t lane = 0; lane < kBlock; lane += kLanes) {
        const int64_t at = row * kBlock + lane;
        Vector weight = Exp2(hn::Sub(Load(weights + at), log_sum));
        if (seen < kBlock) {
          weight = hn::IfThenElseZero(hn::Lt(hn::Iota(kTag, lane), Splat(static_cast<float>(seen))),
                                      weight);
        }
        Store(weight, weights + at);
        Store(hn::Mul(weight, hn::MulSub(Load(d_scores + at), scale, mean)), d_scores + at);
      }
    }
    const bool adds = query > key;
    MultiplyBlock({size_,
                   count,
                   kBlock,
                   {d_y, 1, width_},
                   {weights, kBlock},
                   d_values_.At(head.start, key),
                   step,
                   adds});
    MultiplyBlock({size_,
                   count,
                   kBlock,
                   {queries, 1, 3 * width_},
                   {d_scores, kBlock},
                   d_keys_.At(head.start, key),
                   step,
                   adds});
    Multiply({count,
              std::min(kBlock, time_ - key),
              padded,
              {d_scores, kBlock, 1},
              {head.keys + key * padded, padded},
              head.d_queries + query * padded,
              padded,
              /*adds=*/key > 0});
  }

  int64_t time_ = 0;
  int64_t width_ = 0;
  int64_t size_ = 0;
  ByChannel keys_;
  ByChannel values_;
  ByChannel d_keys_;
  ByChannel d_values_;
  Scratch means_;
  Scratch head_keys_;
  Scratch d_queries_;
  Scratch tile_;
};

inline void AttentionBackward(Sequences shape, int64_t heads, const float* qkv, const float* y,
                              const float* log_sums, const float* d_y, float* d_qkv) {
  static thread_local AttentionGradient gradient;
  gradient.Resize(shape, heads);
  for (int64_t sequence = 0; sequence < shape.batch; ++sequence) {
    const int64_t at = sequence * shape.time * shape.channels;
    gradient.Compute(qkv + 3 * at, y + at, log_sums + sequence * heads * shape.time, d_y + at,
                     d_qkv + 3 * at);
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
