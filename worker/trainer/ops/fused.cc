#include "worker/trainer/ops/fused.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ops/embedding.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include <algorithm>
#include <span>

#include "worker/trainer/kernels/kernels.h"
#include "worker/trainer/ops/record.h"

namespace fairsweep::trainer::ops::fused {
namespace {

using kernels::KernelSet;
using kernels::SupportedKernelSets;

constexpr std::string_view kPlain = "plain";

// Null for plain.
const KernelSet*& Chosen() {
  static const KernelSet* chosen =
      SupportedKernelSets().empty() ? nullptr : SupportedKernelSets().data();
  return chosen;
}

const KernelSet& Kernels() { return *Chosen(); }

at::Tensor Empty(at::IntArrayRef sizes, at::ScalarType type = at::kFloat) {
  return {at::detail::empty_cpu(sizes, type)};
}

// With another last dimension.
at::Tensor EmptyLike(const at::Tensor& x, int64_t channels) {
  at::DimVector sizes(x.sizes());
  sizes.back() = channels;
  return Empty(sizes);
}

at::Tensor EmptyLike(const at::Tensor& x) { return Empty(x.sizes()); }

// For a dense tensor, or null for none.
const float* In(const at::Tensor& x) { return x.const_data_ptr<float>(); }
float* Out(const at::Tensor& x) { return x.defined() ? x.mutable_data_ptr<float>() : nullptr; }

kernels::Rows RowsOf(const at::Tensor& x) { return {x.numel() / x.size(-1), x.size(-1)}; }
kernels::Sequences SequencesOf(const at::Tensor& x) { return {x.size(0), x.size(1), x.size(2)}; }

// Kernels read these unchecked.
at::Tensor Indexes(const at::Tensor& indexes, int64_t limit) {
  at::Tensor dense = indexes.contiguous();
  const std::span<const int64_t> all(dense.const_data_ptr<int64_t>(), dense.numel());
  TORCH_CHECK_INDEX(std::ranges::all_of(all, [&](int64_t i) { return i >= 0 && i < limit; }),
                    "an index is out of range");
  return dense;
}

at::Tensor RotateQueriesAndKeys(const at::Tensor& qkv, int64_t heads, float sense) {
  at::Tensor turned = EmptyLike(qkv);
  Kernels().rotate({qkv.size(0), qkv.size(1), qkv.size(2) / 3}, heads, sense, In(qkv), Out(turned));
  return turned;
}

}  // namespace

std::vector<std::string> KernelNames() {
  std::vector<std::string> names;
  for (const KernelSet& set : SupportedKernelSets()) names.emplace_back(set.name);
  names.emplace_back(kPlain);
  return names;
}

bool ChooseKernels(std::string_view name) {
  const std::span<const KernelSet> sets = SupportedKernelSets();
  const auto found = std::ranges::find(sets, name, &KernelSet::name);
  if (found == sets.end() && name != kPlain) return false;
  Chosen() = found == sets.end() ? nullptr : &*found;
  return true;
}

std::string ChosenKernels() { return std::string(Chosen() == nullptr ? kPlain : Chosen()->name); }

bool Serves(const at::Tensor& x) {
  return Chosen() != nullptr && x.is_cpu() && x.scalar_type() == at::kFloat && x.numel() > 0;
}

bool ServesProducts(const at::Tensor& x) {
  return Serves(x) && c10::impl::tls_is_dispatch_key_excluded(c10::DispatchKey::AutocastCPU);
}

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table) {
  return Record(at::embedding(table.detach(), tokens), {table},  // That checks the tokens.
                [tokens = tokens.contiguous(), table](const at::Tensor& d_y) -> Tensors {
                  const at::Tensor d_table = EmptyLike(table).zero_();
                  Kernels().add_to_rows(RowsOf(d_y), In(d_y), tokens.const_data_ptr<int64_t>(),
                                        Out(d_table));
                  return {d_table};
                });
}

at::Tensor Linear(const at::Tensor& any_x, const at::Tensor& any_weight) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor weight = any_weight.contiguous();
  TORCH_CHECK(weight.dim() == 2 && weight.size(1) == x.size(-1), "the weight does not fit");
  const at::Tensor y = EmptyLike(x, weight.size(0));
  Kernels().linear(RowsOf(x), weight.size(0), In(x), In(weight), Out(y));
  return Record(y, {x, weight}, [x, weight](const at::Tensor& d_y) -> Tensors {
    const at::Tensor d_x = x.requires_grad() ? EmptyLike(x) : at::Tensor();
    const at::Tensor d_weight = weight.requires_grad() ? EmptyLike(weight) : at::Tensor();
    Kernels().linear_backward(RowsOf(x), weight.size(0), In(x), In(weight), In(d_y), Out(d_x),
                              Out(d_weight));
    return {d_x, d_weight};
  });
}

at::Tensor LayerNorm(const at::Tensor& any_x, const at::Tensor& any_weight,
                     const at::Tensor& any_bias, double epsilon) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor weight = any_weight.contiguous();
  const at::Tensor bias = any_bias.contiguous();
  TORCH_CHECK(weight.numel() == x.size(-1) && bias.numel() == x.size(-1), "the norm does not fit");
  const at::Tensor y = EmptyLike(x);
  const at::Tensor moments = EmptyLike(x, 2);
  Kernels().layer_norm(RowsOf(x), static_cast<float>(epsilon), In(x), In(weight), In(bias), Out(y),
                       Out(moments));
  return Record(y, {x, weight, bias}, [x, weight, moments](const at::Tensor& d_y) {
    Tensors d{EmptyLike(x), EmptyLike(weight), EmptyLike(weight)};
    Kernels().layer_norm_backward(RowsOf(x), In(x), In(weight), In(moments), In(d_y), Out(d[0]),
                                  Out(d[1]), Out(d[2]));
    return d;
  });
}

at::Tensor Gelu(const at::Tensor& any_x) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor y = EmptyLike(x);
  const at::Tensor slope = IsRecorded({x}) ? EmptyLike(x) : at::Tensor();
  Kernels().gelu(x.numel(), In(x), Out(y), Out(slope));
  return Record(y, {x}, [slope](const at::Tensor& d_y) -> Tensors { return {slope.mul_(d_y)}; });
}

at::Tensor SiluGate(const at::Tensor& any_x, const at::Tensor& any_gate) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor gate = any_gate.contiguous();
  TORCH_CHECK(gate.sizes() == x.sizes(), "the gate does not fit");
  const at::Tensor y = EmptyLike(x);
  Kernels().silu_gate(x.numel(), In(x), In(gate), Out(y));
  return Record(y, {x, gate}, [x, gate](const at::Tensor& d_y) {
    Tensors d{EmptyLike(x), EmptyLike(x)};
    Kernels().silu_gate_backward(x.numel(), In(x), In(gate), In(d_y), Out(d[0]), Out(d[1]));
    return d;
  });
}

at::Tensor Softmax(const at::Tensor& any_x) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor y = EmptyLike(x);
  Kernels().softmax(RowsOf(x), In(x), Out(y));
  return Record(y, {x}, [y = y.detach()](const at::Tensor& d_y) {
    Tensors d{EmptyLike(y)};
    Kernels().softmax_backward(RowsOf(y), In(y), In(d_y), Out(d[0]));
    return d;
  });
}

at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches) {
  const kernels::Rows shape = RowsOf(residual);
  TORCH_CHECK(shares.numel() == shape.rows * std::ssize(branches), "the shares do not fit");
  Tensors inputs{residual.contiguous(), shares.contiguous()};
  std::vector<const float*> data;
  for (const at::Tensor& branch : branches) {
    TORCH_CHECK(branch.sizes() == residual.sizes(), "a branch does not fit");
    data.push_back(In(inputs.emplace_back(branch.contiguous())));
  }
  const at::Tensor y = EmptyLike(residual);
  Kernels().mixture(shape, In(inputs[0]), In(inputs[1]), data, Out(y));
  return Record(y, inputs, [shape, inputs, data](const at::Tensor& d_y) {
    Tensors d{d_y, EmptyLike(inputs[1])};
    std::vector<float*> d_branches(data.size());
    for (float*& d_branch : d_branches) d_branch = Out(d.emplace_back(EmptyLike(d_y)));
    Kernels().mixture_backward(shape, In(inputs[1]), data, In(d_y), Out(d[1]), d_branches);
    return d;
  });
}

at::Tensor CrossEntropy(const at::Tensor& any_logits, const at::Tensor& any_targets) {
  const at::Tensor logits = any_logits.contiguous();
  const kernels::Rows shape = RowsOf(logits);
  TORCH_CHECK(any_targets.numel() == shape.rows, "the targets do not fit");
  const at::Tensor targets = Indexes(any_targets, shape.channels);
  const at::Tensor log_sums = Empty({shape.rows});
  const at::Tensor loss = Empty({});
  *Out(loss) = static_cast<float>(
      Kernels().cross_entropy(shape, In(logits), targets.const_data_ptr<int64_t>(), Out(log_sums)));
  return Record(loss, {logits}, [shape, logits, targets, log_sums](const at::Tensor& d_loss) {
    Tensors d{EmptyLike(logits)};
    Kernels().cross_entropy_backward(shape, In(logits), targets.const_data_ptr<int64_t>(),
                                     In(log_sums), *In(d_loss), Out(d[0]));
    return d;
  });
}

at::Tensor CausalConvolution(const at::Tensor& any_x, const at::Tensor& any_taps) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor taps = any_taps.contiguous();
  TORCH_CHECK(taps.size(0) == x.size(-1), "the taps do not fit");
  const at::Tensor y = EmptyLike(x);
  Kernels().convolution(SequencesOf(x), taps.size(1), In(x), In(taps), Out(y));
  return Record(y, {x, taps}, [x, taps](const at::Tensor& d_y) {
    Tensors d{EmptyLike(x), EmptyLike(taps)};
    Kernels().convolution_backward(SequencesOf(x), taps.size(1), In(x), In(taps), In(d_y),
                                   Out(d[0]), Out(d[1]));
    return d;
  });
}

at::Tensor Recurrence(const at::Tensor& any_x, const at::Tensor& any_decay,
                      const at::Tensor& any_gain) {
  const at::Tensor x = any_x.contiguous();
  const at::Tensor decay = any_decay.contiguous();
  const at::Tensor gain = any_gain.contiguous();
  TORCH_CHECK(decay.numel() == x.size(-1) && gain.numel() == x.size(-1),
              "the recurrence does not fit");
  const at::Tensor y = EmptyLike(x);
  Kernels().recurrence(SequencesOf(x), In(x), In(decay), In(gain), Out(y));
  return Record(y, {x, decay, gain}, [x, decay, gain](const at::Tensor& d_y) {
    Tensors d{EmptyLike(x), EmptyLike(decay), EmptyLike(gain)};
    Kernels().recurrence_backward(SequencesOf(x), In(x), In(decay), In(gain), In(d_y), Out(d[0]),
                                  Out(d[1]), Out(d[2]));
    return d;
  });
}

at::Tensor CausalAttention(const at::Tensor& any_qkv, int64_t heads, bool rotary) {
  const at::Tensor input = any_qkv.contiguous();
  TORCH_CHECK(input.size(2) % ((rotary ? 6 : 3) * heads) == 0, "the heads do not fit");
  const at::Tensor qkv = rotary ? RotateQueriesAndKeys(input, heads, 1) : input;
  const at::Tensor y = EmptyLike(qkv, qkv.size(2) / 3);
  const at::Tensor log_sums = Empty({y.size(0), heads, y.size(1)});
  Kernels().attention(SequencesOf(y), heads, In(qkv), Out(y), Out(log_sums));
  return Record(y, {input}, [=, y = y.detach()](const at::Tensor& d_y) -> Tensors {
    const at::Tensor d_qkv = EmptyLike(qkv);
    Kernels().attention_backward(SequencesOf(y), heads, In(qkv), In(y), In(log_sums), In(d_y),
                                 Out(d_qkv));
    return {rotary ? RotateQueriesAndKeys(d_qkv, heads, -1) : d_qkv};
  });
}

at::Tensor TopKAttention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                         int64_t top_k) {
  TORCH_CHECK(query.sizes() == key.sizes() && RowsOf(key).rows == RowsOf(value).rows,
              "the keys do not fit");
  const Tensors inputs{query.contiguous(), key.contiguous(), value.contiguous()};
  const at::Tensor shares = EmptyLike(value, std::min(top_k, value.size(1)));
  const at::Tensor keys = Empty(shares.sizes(), at::kInt);
  const kernels::TopK arrays{SequencesOf(value),
                             key.size(2),
                             shares.size(2),
                             In(inputs[0]),
                             In(inputs[1]),
                             In(inputs[2]),
                             keys.mutable_data_ptr<int32_t>(),
                             Out(shares)};
  const at::Tensor y = EmptyLike(value);
  Kernels().top_k_attention(arrays, Out(y));
  return Record(y, inputs, [arrays, inputs, kept = Tensors{keys, shares}](const at::Tensor& d_y) {
    Tensors d{EmptyLike(inputs[0]), EmptyLike(inputs[1]), EmptyLike(inputs[2])};
    Kernels().top_k_attention_backward(arrays, In(d_y), Out(d[0]), Out(d[1]), Out(d[2]));
    return d;
  });
}

}  // namespace fairsweep::trainer::ops::fused
