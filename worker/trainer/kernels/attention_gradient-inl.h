// Attention's backward pass, which computes the scores again. The lanes go along a block of keys.
#if defined(FAIRSWEEP_KERNELS_ATTENTION_GRADIENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAIRSWEEP_KERNELS_ATTENTION_GRADIENT_INL_H
#undef FAIRSWEEP_KERNELS_ATTENTION_GRADIENT_INL_H
#else
#define FAIRSWEEP_KERNELS_ATTENTION_GRADIENT_INL_H
#endif

#include <algorithm>

#include "worker/trainer/kernels/attention-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fairsweep::trainer::kernels::HWY_NAMESPACE {

// For one sequence at a time.
class AttentionGradient {
 public:
  void Resize(const Heads& heads) {
    time_ = heads.shape.time;
    width_ = heads.shape.channels;
    size_ = width_ / heads.heads;
    paired_ = RoundUp(2 * size_, kLanes);
    inputs_.Resize({1, time_, 3 * width_});
    d_keys_and_values_.Resize({1, time_, 2 * width_});
    y_.Resize(heads.shape);
    d_y_.Resize(heads.shape);
  }

  void Compute(const Heads& heads, int64_t sequence, const float* y, const float* d_y,
               float* d_qkv) {
    const int64_t step = 3 * width_;
    const float* qkv = heads.qkv + sequence * time_ * step;
    inputs_.Read(qkv);
    // As in the forward pass, so that the scores are the same to the bit.
    inputs_.Scale(0, width_, ScoreScale(size_) * kLog2E);
    y_.Read(y);
    d_y_.Read(d_y);
    const int64_t padded = RoundUp(time_, kBlock);
    for (int64_t start = 0; start < width_; start += size_) {
      const int64_t row = (sequence * heads.heads + start / size_) * time_;
      const Head head{.start = start,
                      .length = heads.lengths == nullptr ? 0 : heads.lengths[sequence],
                      .dropout = heads.dropout == nullptr ? nullptr : heads.dropout + row * time_,
                      .log_sums = log_sums_.Zeros(padded),
                      .means = means_.Take(padded),
                      .keys = keys_.Take(padded / 2 * paired_),
                      .d_queries = d_queries_.Take(time_ * paired_)};
      std::copy_n(heads.log_sums + row, time_, head.log_sums);
      FindMeans(head);
      Interleave({time_, size_}, {qkv + width_ + start, step}, head.keys, paired_);
      for (int64_t key = 0; key < time_; key += kBlock) {
        const int64_t first = head.length == 0 ? key : 0;
        for (int64_t query = first; query < time_; query += kQueries) {
          AddTile(head, key, query, /*adds=*/query > first);
        }
      }
      AddPairs({time_, size_}, {head.d_queries, paired_}, d_qkv + start, step);
    }
    d_keys_and_values_.Scale(0, width_, 1 / (ScoreScale(size_) * kLog2E));
    d_keys_and_values_.Write(d_qkv + width_, step);
  }

 private:
  // So many queries' weights and their gradients stay in the first cache.
  static constexpr int64_t kQueries = 64;
  // Scores and their gradients for so many stay in registers.
  static constexpr int kQueriesInTile = kTileSums / 6;

  struct Head {
    int64_t start;
    // 0 if each query sees its past.
    int64_t length;
    const float* dropout;
    float* log_sums;
    // For each query, the mean of its weights' gradients under those weights.
    float* means;
    // For a product of FloatPairs, since the lanes go along the channels here.
    float* keys;
    float* d_queries;
  };

  void FindMeans(const Head& head) const {
    for (int64_t t = 0; t < RoundUp(time_, kBlock); t += kLanes) {
      Vector sum = Zero();
      for (int64_t channel = head.start; channel < head.start + size_; ++channel) {
        sum = hn::MulAdd(Load(y_.At(channel, t)), Load(d_y_.At(channel, t)), sum);
      }
      Store(sum, head.means + t);
    }
  }

  // Writes the weights of a block of keys for `count` queries, and the gradients of their scores,
  // both as [queries, kBlock].
  void Weigh(const Head head, int64_t key, int64_t query, int64_t count, float* weights,
             float* d_scores) const {
    const int64_t size = size_;
    const int64_t time = time_;
    const int64_t step = inputs_.step();
    const float* const queries = inputs_.At(head.start, 0);
    const float* const d_y = d_y_.At(head.start, 0);
    const float* const keys = inputs_.At(width_ + head.start, key);
    const float* const values = inputs_.At(2 * width_ + head.start, key);
    const Vector scale = Splat(ScoreScale(size));
    for (const int64_t end = query + count; query < end; query += kQueriesInTile) {
      Tile<kQueriesInTile, kBlockVectors> shares;
      Tile<kQueriesInTile, kBlockVectors> d_shares;
      Clear(shares);
      Clear(d_shares);
      HWY_ASSUME(size > 0);
      for (int64_t channel = 0, at = 0; channel < size; ++channel, at += step) {
        AddOuterProduct({queries + query + at, 1}, keys + at, shares);
        AddOuterProduct({d_y + query + at, 1}, values + at, d_shares);
      }
      const auto finish = [&](auto is_whole) HWY_ATTR {
        HWY_UNROLL(4) for (int r = 0; r < kQueriesInTile; ++r) {
          const Vector log_sum = Splat(head.log_sums[query + r]);
          const Vector mean = hn::Mul(Splat(head.means[query + r]), scale);
          HWY_UNROLL(2)
          for (int v = 0; v < kBlockVectors; ++v, weights += kLanes, d_scores += kLanes) {
            Vector share = Exp2(hn::Sub(shares[r][v], log_sum));
            Vector weight = share;
            Vector d_share = d_shares[r][v];
            if constexpr (!is_whole) {
              const int64_t first = key + v * kLanes;
              const int64_t seen = head.length == 0 ? query + r + 1 : head.length;
              const FirstLanes lanes{
                  static_cast<size_t>(std::clamp<int64_t>(seen - first, 0, kLanes))};
              weight = share = lanes.Or(share, Zero());
              if (head.dropout != nullptr && query + r < time && lanes.count > 0) {
                const Vector factor = lanes.Load(head.dropout + (query + r) * time + first);
                weight = hn::Mul(weight, factor);
                d_share = hn::Mul(d_share, factor);
              }
            }
            Store(weight, weights);
            Store(hn::Mul(share, hn::MulSub(d_share, scale, mean)), d_scores);
          }
        }
      };
      if (head.length == 0 && query + 1 >= key + kBlock) {
        finish(std::true_type());
      } else {
        finish(std::false_type());
      }
    }
  }

  // Adds what passes between one block of keys and some of the queries that see it.
  void AddTile(const Head& head, int64_t key, int64_t query, bool adds) {
    const int64_t count = std::min(kQueries, time_ - query);
    const int64_t step = inputs_.step();
    float* weights = tile_.Take(2 * kQueries * kBlock);
    float* d_scores = weights + kQueries * kBlock;
    Weigh(head, key, query, count, weights, d_scores);
    const auto add_along_keys = [&](const float* left, const float* right, int64_t channel) {
      float* result = d_keys_and_values_.At(channel, key);
      MultiplyBlock(
          Product{size_, count, kBlock, {left, step, 1}, {right, kBlock}, result, step}.Adding(
              adds));
    };
    add_along_keys(d_y_.At(head.start, query), weights, width_ + head.start);
    add_along_keys(inputs_.At(head.start, query), d_scores, head.start);
    const Product d_queries{count,
                            (std::min(kBlock, time_ - key) + 1) / 2,
                            paired_,
                            {d_scores, kBlock, 2},
                            {head.keys + key / 2 * paired_, paired_},
                            head.d_queries + query * paired_,
                            paired_};
    Multiply<FloatPairs>(d_queries.Adding(key > 0));
  }

  int64_t time_ = 0;
  int64_t width_ = 0;
  int64_t size_ = 0;
  int64_t paired_ = 0;
  ByChannel inputs_;
  ByChannel y_;
  ByChannel d_y_;
  ByChannel d_keys_and_values_;
  Scratch log_sums_;
  Scratch means_;
  Scratch keys_;
  Scratch d_queries_;
  Scratch tile_;
};

inline void AttentionBackward(const Heads& heads, const float* y, const float* d_y, float* d_qkv) {
  static thread_local AttentionGradient gradient;
  gradient.Resize(heads);
  for (int64_t sequence = 0; sequence < heads.shape.batch; ++sequence) {
    const int64_t at = sequence * heads.shape.time * heads.shape.channels;
    gradient.Compute(heads, sequence, y + at, d_y + at, d_qkv + 3 * at);
  }
}

}  // namespace fairsweep::trainer::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
