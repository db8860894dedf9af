#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/embedding_bag.h>
#include <ATen/ops/full.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {
namespace {

// Queries are scored this many at a time, each block against the keys up to its own end only,
// which skips most of the masked half of the scores.
constexpr int64_t kQueryBlock = 64;

double ScoreScale(int64_t channels) { return 1 / std::sqrt(static_cast<double>(channels)); }

// Zero channels change no score, and matrix kernels are slower on a ragged head (13 channels, say)
// than on the next whole tile.
at::Tensor PadHead(const at::Tensor& x) {
  constexpr int64_t kTile = 16;
  const int64_t ragged = x.size(-1) % kTile;
  return ragged == 0 ? x : at::constant_pad_nd(x, {0, kTile - ragged});
}

// `x` is [..., time, channels].
at::Tensor Rotate(const at::Tensor& x) {
  const int64_t pairs = x.size(-1) / 2;
  // In fp32 the angles of a long context would lose their fractions.
  const at::TensorOptions precise = x.options().dtype(at::kDouble);
  const at::Tensor rates =
      at::arange(pairs, precise).mul(-std::log(10000.0) / static_cast<double>(pairs)).exp();
  const at::Tensor angles = at::arange(x.size(-2), precise).outer(rates);
  const at::Tensor cos = angles.cos().to(at::kFloat);
  const at::Tensor sin = angles.sin().to(at::kFloat);
  const std::vector<at::Tensor> halves = x.chunk(2, -1);
  return at::cat({halves[0].mul(cos).sub(halves[1].mul(sin)),  //
                  halves[1].mul(cos).add(halves[0].mul(sin))},
                 -1);
}

// The `count` best scores of each query and their keys' positions, both [batch, time, count]. A
// query with too short a past gets scores of minus infinity for the rest.
std::pair<at::Tensor, at::Tensor> BestKeys(const at::Tensor& query, const at::Tensor& key,
                                           int64_t count) {
  const double scale = ScoreScale(query.size(-1));
  std::vector<at::Tensor> scores;
  std::vector<at::Tensor> positions;
  int64_t start = 0;
  for (const at::Tensor& block : query.split(kQueryBlock, 1)) {
    const int64_t keys = std::max(start + block.size(1), count);
    const at::Tensor future =
        at::full({block.size(1), keys}, -std::numeric_limits<float>::infinity(), query.options())
            .triu_(start + 1);
    auto [best, where] = future.baddbmm(block, key.narrow(1, 0, keys).mT(), /*beta=*/1, scale)
                             .topk(count, -1, /*largest=*/true, /*sorted=*/false);
    scores.push_back(std::move(best));
    positions.push_back(std::move(where));
    start += block.size(1);
  }
  return {at::cat(scores, 1), at::cat(positions, 1)};
}

// The queries, keys and values, each [batch, heads, time, channels]. Splitting before transposing
// lets their gradients be stacked straight into qkv's layout.
std::vector<at::Tensor> SplitHeads(const at::Tensor& qkv, int64_t heads) {
  std::vector<at::Tensor> parts = qkv.unflatten(-1, {3, heads, -1}).unbind(2);
  for (at::Tensor& part : parts) part = part.transpose(1, 2);
  return parts;
}

at::Tensor JoinHeads(const at::Tensor& x) { return x.transpose(1, 2).flatten(2); }

// `prepare` is applied to the queries and to the keys.
at::Tensor AttendToPast(const at::Tensor& qkv, int64_t heads,
                        at::Tensor (*prepare)(const at::Tensor&)) {
  const std::vector<at::Tensor> parts = SplitHeads(qkv, heads);
  const at::Tensor query = PadHead(prepare(parts[0]));
  const at::Tensor key = PadHead(prepare(parts[1]));
  const at::Tensor value = PadHead(parts[2]);
  const int64_t channels = parts[0].size(-1);
  return JoinHeads(at::scaled_dot_product_attention(query, key, value, /*attn_mask=*/{},
                                                    /*dropout_p=*/0, /*is_causal=*/true,
                                                    ScoreScale(channels))
                       .narrow(-1, 0, channels));
}

}  // namespace

at::Tensor CausalAttention(const at::Tensor& qkv, int64_t heads, bool rotary) {
  if (fused::Serves(qkv)) {
    return fused::Attention(rotary ? fused::RotateQueriesAndKeys(qkv, heads) : qkv, heads, {}, {});
  }
  if (rotary) return AttendToPast(qkv, heads, Rotate);
  return AttendToPast(qkv, heads, [](const at::Tensor& x) { return x; });
}

at::Tensor NormalizedCausalAttention(const at::Tensor& qkv, int64_t heads) {
  if (fused::Serves(qkv)) {
    return fused::Attention(fused::NormalizeQueriesAndKeys(qkv, heads, kRmsNormEpsilon), heads, {},
                            {});
  }
  return AttendToPast(qkv, heads, [](const at::Tensor& x) { return RmsNorm(x); });
}

at::Tensor Attention(const at::Tensor& qkv, int64_t heads, const at::Tensor& present,
                     const at::Tensor& dropout) {
  if (fused::Serves(qkv)) return fused::Attention(qkv, heads, present, dropout);
  // LibTorch's fused attention would draw its own dropout.
  const std::vector<at::Tensor> parts = SplitHeads(qkv, heads);
  const at::Tensor query = parts[0].mul(ScoreScale(parts[0].size(-1)));
  const at::Tensor padding = present.to(at::kFloat).log().view({present.size(0), 1, 1, -1});
  const at::Tensor shares = Softmax(query.matmul(parts[1].mT()).add(padding));
  return JoinHeads((dropout.defined() ? shares.mul(dropout) : shares).matmul(parts[2]));
}

at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k) {
  if (fused::ServesAll({query, key, value})) return fused::TopKAttention(query, key, value, top_k);
  const int64_t time = value.size(1);
  const int64_t tokens = value.size(0) * time;
  const int64_t count = std::min(top_k, time);
  // Scores rounded to bf16 would often tie, and each device breaks ties in its own way.
  const c10::impl::ExcludeDispatchKeyGuard no_autocast(c10::autocast_dispatch_keyset);
  const auto [scores, positions] = BestKeys(query.to(at::kFloat), key.to(at::kFloat), count);

  // embedding_bag sums weighted rows of a table without first gathering them.
  const at::TensorOptions index = positions.options();
  const at::Tensor rows = positions.add(at::arange(0, tokens, time, index).view({-1, 1, 1}));
  const at::Tensor bag_starts = at::arange(0, tokens * count, count, index);
  constexpr int64_t kSum = 0;
  return std::get<0>(at::embedding_bag(value.flatten(0, 1).to(at::kFloat), rows.flatten(),
                                       bag_starts, /*scale_grad_by_freq=*/false, kSum,
                                       /*sparse=*/false, Softmax(scores).flatten()))
      .view(value.sizes());
}

}  // namespace fairsweep::trainer::ops
