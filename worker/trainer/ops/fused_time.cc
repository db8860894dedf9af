// The fused ops that go across positions.
#include <algorithm>
#include <cmath>

#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/record.h"

namespace fairsweep::trainer::ops::fused {
namespace {

// Each row's positions before its padding, of which there is at least one.
at::Tensor LengthsOf(const at::Tensor& any_present, const at::Tensor& x) {
  TORCH_CHECK(any_present.sizes() == x.sizes().slice(0, 2), "the padding does not fit");
  const at::Tensor present = any_present.to(at::kBool).contiguous();
  at::Tensor lengths = Empty({x.size(0)}, at::kLong);
  for (int64_t row = 0; row < x.size(0); ++row) {
    const bool* first = present.const_data_ptr<bool>() + row * x.size(1);
    TORCH_CHECK(*first, "a row has nothing but padding");
    lengths.mutable_data_ptr<int64_t>()[row] = std::find(first, first + x.size(1), false) - first;
  }
  return lengths;
}

}  // namespace

at::Tensor CausalConvolution(const at::Tensor& any_x, const at::Tensor& any_taps) {
  const at::Tensor x = Dense(any_x);
  const at::Tensor taps = Dense(any_taps);
  TORCH_CHECK(taps.size(0) == x.size(-1), "the taps do not fit");
  const at::Tensor y = EmptyLike(x);
  Kernels().convolution(SequencesOf(x), taps.size(1), In(x), In(taps), Out(y));
  return Record(y, {any_x, any_taps}, [x, taps](const at::Tensor& d_y, Gradients& d) {
    Kernels().convolution_backward(SequencesOf(x), taps.size(1), In(x), In(taps), In(d_y), d.At(0),
                                   d.Sum(1));
  });
}

at::Tensor CircularConvolution(const at::Tensor& x, const at::Tensor& present,
                               const at::Tensor& response) {
  TORCH_CHECK(response.size(0) == x.size(2) && response.size(1) >= x.size(1),
              "the response does not fit");
  const Tensors inputs{Dense(x), Dense(response)};
  const at::Tensor lengths = LengthsOf(present, x);
  const at::Tensor y = EmptyLike(x);
  Kernels().circulation(SequencesOf(y), response.size(1), lengths.const_data_ptr<int64_t>(),
                        In(inputs[0]), In(inputs[1]), Out(y));
  return Record(y, {x, response}, [inputs, lengths](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor d_x = EmptyLike(d_y);
    Kernels().circulation_backward(SequencesOf(d_y), inputs[1].size(1),
                                   lengths.const_data_ptr<int64_t>(), In(inputs[0]), In(inputs[1]),
                                   In(d_y), Out(d_x), d.Sum(1));
    d.Give(0, d_x);
  });
}

at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c) {
  const int64_t size = x.size(-1);
  TORCH_CHECK(a.numel() == size && b.numel() == size && c.numel() == size,
              "the recurrence does not fit");
  const Tensors inputs{Dense(x), Dense(a), Dense(b), Dense(c)};
  // The scan is linear, so b can wait and join c.
  const at::Tensor decay = EmptyLike(a);
  const at::Tensor gain = EmptyLike(a);
  std::ranges::transform(Elements(inputs[1]), Out(decay),
                         [](float value) { return std::tanh(value); });
  Kernels().multiply_add(size, In(inputs[2]), Elements(inputs[3]), nullptr, Out(gain));
  const at::Tensor y = EmptyLike(x);
  Kernels().recurrence(SequencesOf(x), In(inputs[0]), In(decay), In(gain), Out(y));
  return Record(y, {x, a, b, c}, [=](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor sums = Filled({2, size}, 0);
    float* const d_decay = Out(sums);
    float* const d_gain = d_decay + size;
    Kernels().recurrence_backward(SequencesOf(d_y), In(inputs[0]), In(decay), In(gain), In(d_y),
                                  d.At(0), d_decay, d_gain);
    float* d_a = d.Sum(1);
    for (const float* at = d_decay; const float value : Elements(decay)) {
      *d_a++ += *at++ * (1 - value * value);
    }
    Kernels().multiply_add(size, d_gain, Elements(inputs[3]), d.Sum(2), d.Sum(2));
    Kernels().multiply_add(size, d_gain, Elements(inputs[2]), d.Sum(3), d.Sum(3));
  });
}

at::Tensor GatedRecurrence(const at::Tensor& x, const at::Tensor& forget, const at::Tensor& input) {
  TORCH_CHECK(forget.sizes() == x.sizes() && input.sizes() == x.sizes(), "the gates do not fit");
  const Tensors inputs{Dense(x), Dense(forget), Dense(input)};
  const kernels::Gated arrays{SequencesOf(x), In(inputs[0]), In(inputs[1]), In(inputs[2])};
  const at::Tensor y = EmptyLike(x);
  Kernels().gated_recurrence(arrays, Out(y));
  return Record(
      y, {x, forget, input}, [arrays, inputs, y = Dense(y)](const at::Tensor& d_y, Gradients& d) {
        Kernels().gated_recurrence_backward(arrays, In(y), In(d_y), d.At(0), d.At(1), d.At(2));
      });
}

at::Tensor RotateQueriesAndKeys(const at::Tensor& qkv, int64_t heads) {
  TORCH_CHECK(qkv.size(2) % (6 * heads) == 0, "the heads do not fit");
  const kernels::Sequences shape{qkv.size(0), qkv.size(1), qkv.size(2) / 3};
  const at::Tensor y = CopyOf(Dense(qkv));
  Kernels().rotate(shape, heads, 1, Out(y));
  return Record(y, {qkv}, [shape, heads](const at::Tensor& d_y, Gradients& d) {
    Kernels().rotate(shape, heads, -1, Out(d_y));
    d.Give(0, d_y);
  });
}

at::Tensor Attention(const at::Tensor& any_qkv, int64_t heads, const at::Tensor& present,
                     const at::Tensor& any_dropout) {
  const at::Tensor qkv = Dense(any_qkv);
  const at::Tensor dropout = Dense(any_dropout);
  TORCH_CHECK(qkv.size(2) % (3 * heads) == 0, "the heads do not fit");
  const at::Tensor y = EmptyLike(qkv, qkv.size(2) / 3);
  const at::Tensor log_sums = Empty({y.size(0), heads, y.size(1)});
  TORCH_CHECK(
      !dropout.defined() || (present.defined() && dropout.numel() == log_sums.numel() * y.size(1)),
      "the dropout does not fit");
  const at::Tensor lengths = present.defined() ? LengthsOf(present, y) : at::Tensor();
  const kernels::Heads arrays{
      SequencesOf(y), heads,
      In(qkv),        present.defined() ? lengths.const_data_ptr<int64_t>() : nullptr,
      In(dropout),    Out(log_sums)};
  Kernels().attention(arrays, Out(y));
  const Tensors kept{qkv, Dense(y), lengths, dropout, log_sums};
  return Record(y, {any_qkv}, [arrays, kept](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor d_qkv = EmptyLike(kept[0]);
    Kernels().attention_backward(arrays, In(kept[1]), In(d_y), Out(d_qkv));
    d.Give(0, d_qkv);
  });
}

at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k) {
  TORCH_CHECK(query.sizes() == key.sizes() && RowsOf(key).rows == RowsOf(value).rows,
              "the keys do not fit");
  const Tensors inputs{Dense(query), Dense(key), Dense(value)};
  constexpr int64_t kPicks = kernels::TopK::kPicks;
  const int64_t count = std::min(top_k, value.size(1));
  const at::Tensor shares = EmptyLike(value, (count + kPicks - 1) / kPicks * kPicks);
  const at::Tensor keys = Empty(shares.sizes(), at::kInt);
  const kernels::TopK arrays{SequencesOf(value),
                             key.size(2),
                             count,
                             In(inputs[0]),
                             In(inputs[1]),
                             In(inputs[2]),
                             keys.mutable_data_ptr<int32_t>(),
                             Out(shares)};
  const at::Tensor y = EmptyLike(value);
  Kernels().top_k_attention(arrays, Out(y));
  return Record(
      y, {query, key, value},
      [arrays, inputs, kept = Tensors{keys, shares}](const at::Tensor& d_y, Gradients& d) {
        const Tensors gradients{EmptyLike(inputs[0]), EmptyLike(inputs[1]), EmptyLike(inputs[2])};
        Kernels().top_k_attention_backward(arrays, In(d_y), Out(gradients[0]), Out(gradients[1]),
                                           Out(gradients[2]));
        for (size_t i = 0; i < gradients.size(); ++i) d.Give(i, gradients[i]);
      });
}

}  // namespace fairsweep::trainer::ops::fused
