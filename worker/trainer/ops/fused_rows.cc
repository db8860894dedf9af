// The fused ops that take each position alone, and have no matrix.
#include <cstddef>

#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/record.h"

namespace fairsweep::trainer::ops::fused {
namespace {

// As many norms as `weight` has rows. Each takes `shape`, starting `offset` after the last.
struct Norms {
  kernels::Norm At(int64_t index) const {
    kernels::Norm norm = first;
    norm.x += index * offset;
    norm.weight += index * first.shape.channels;
    norm.bias += index * first.shape.channels;
    norm.moments += index * 2 * first.shape.rows;
    return norm;
  }

  kernels::Norm first;
  int64_t offset;
};

// What the norms leave out of `y` is taken to be x.
at::Tensor ApplyNorms(Norms norms, const at::Tensor& x, const at::Tensor& weight,
                      const at::Tensor& bias, const at::Tensor& y) {
  TORCH_CHECK(weight.size(-1) == norms.first.shape.channels && bias.sizes() == weight.sizes(),
              "the norm does not fit");
  const Tensors inputs{Dense(x), Dense(weight), Dense(bias)};
  const int64_t count = RowsOf(weight).rows;
  const at::Tensor moments = Empty({count, norms.first.shape.rows, 2});
  norms.first.x = In(inputs[0]);
  norms.first.weight = In(inputs[1]);
  norms.first.bias = In(inputs[2]);
  norms.first.moments = Out(moments);
  for (int64_t i = 0; i < count; ++i) Kernels().norm(norms.At(i), Out(y) + i * norms.offset);
  return Record(y, {x, weight, bias},
                [norms, inputs, moments](const at::Tensor& d_y, Gradients& d) {
                  const auto [count, size] = RowsOf(inputs[1]);
                  const bool is_partial = norms.first.step != size;
                  const kernels::Gradient d_x = is_partial ? kernels::Gradient{Out(d_y)} : d.At(0);
                  for (int64_t i = 0; i < count; ++i) {
                    const int64_t at = i * norms.offset;
                    Kernels().norm_backward(norms.At(i), In(d_y) + at, {d_x.data + at, d_x.adds},
                                            d.Sum(1) + i * size, d.Sum(2) + i * size);
                  }
                  if (is_partial) d.Give(0, d_y);
                });
}

}  // namespace

at::Tensor Embedding(const at::Tensor& tokens, const at::Tensor& table,
                     const at::Tensor& positions) {
  const Tensors inputs{Dense(table), Dense(positions)};
  const at::Tensor indexes = Indexes(tokens, table.size(0));
  const at::Tensor y = Empty({tokens.size(0), tokens.size(1), table.size(1)});
  TORCH_CHECK(
      !positions.defined() || (positions.size(0) >= y.size(1) && positions.size(1) == y.size(2)),
      "the positions do not fit");
  Kernels().look_up(SequencesOf(y), In(inputs[0]), indexes.const_data_ptr<int64_t>(), In(inputs[1]),
                    Out(y));
  return Record(y, {table, positions}, [indexes](const at::Tensor& d_y, Gradients& d) {
    const auto [batch, time, width] = SequencesOf(d_y);
    if (d.Wants(0)) {
      Kernels().add_to_rows(RowsOf(d_y), In(d_y), indexes.const_data_ptr<int64_t>(), d.Sum(0));
    }
    if (d.Wants(1)) Kernels().sum_rows({batch, time * width}, In(d_y), d.Sum(1));
  });
}

at::Tensor Add(const at::Tensor& a, const at::Tensor& b) {
  const Tensors inputs{Dense(a), Dense(b)};
  const at::Tensor y = EmptyLike(a);
  AddArrays(inputs[0], In(inputs[1]), Out(y));
  return Record(y, {a, b}, [](const at::Tensor& d_y, Gradients& d) {
    d.Give(0, d.IsBegun(0) ? d_y : CopyOf(d_y));
    d.Give(1, d_y);
  });
}

at::Tensor Multiply(const at::Tensor& a, const at::Tensor& b) {
  const Tensors inputs{Dense(a), Dense(b)};
  const at::Tensor y = EmptyLike(a);
  Kernels().multiply_add(y.numel(), In(inputs[0]), Elements(inputs[1]), nullptr, Out(y));
  return Record(y, {a, b}, [inputs](const at::Tensor& d_y, Gradients& d) {
    for (size_t i = 0; i < 2; ++i) {
      if (!d.Wants(i)) continue;
      const auto [to, adds] = d.At(i);
      Kernels().multiply_add(d_y.numel(), In(d_y), Elements(inputs[1 - i]), adds ? to : nullptr,
                             to);
    }
  });
}

at::Tensor Normalize(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& bias,
                     double epsilon) {
  const int64_t size = x.size(-1);
  const int64_t rows = x.numel() / weight.numel();
  TORCH_CHECK(weight.dim() == 1 || weight.size(0) == x.size(0), "the groups do not fit");
  const Norms norms{{{rows, size}, size, bias.defined(), static_cast<float>(epsilon)}, rows * size};
  return ApplyNorms(norms, x, weight, bias.defined() ? bias : Filled(weight.sizes(), 0),
                    EmptyLike(x));
}

at::Tensor NormalizeQueriesAndKeys(const at::Tensor& any_qkv, int64_t heads, double epsilon) {
  const at::Tensor qkv = Dense(any_qkv);
  const auto [rows, step] = RowsOf(qkv);
  const int64_t size = step / 3 / heads;
  const Norms norms{{{rows, size}, step, /*centres=*/false, static_cast<float>(epsilon)}, size};
  return ApplyNorms(norms, any_qkv, Filled({2 * heads, size}, 1), Filled({2 * heads, size}, 0),
                    CopyOf(qkv));
}

at::Tensor Gelu(const at::Tensor& any_x) {
  const at::Tensor x = Dense(any_x);
  const at::Tensor y = EmptyLike(x);
  const at::Tensor slope = IsRecorded({any_x}) ? EmptyLike(x) : at::Tensor();
  Kernels().gelu(x.numel(), In(x), Out(y), Out(slope));
  return Record(y, {any_x}, [slope](const at::Tensor& d_y, Gradients& d) {
    Kernels().multiply_add(d_y.numel(), In(d_y), Elements(slope), nullptr, Out(d_y));
    d.Give(0, d_y);
  });
}

at::Tensor SiluGate(const at::Tensor& x, const at::Tensor& gate) {
  TORCH_CHECK(gate.sizes() == x.sizes(), "the gate does not fit");
  const Tensors inputs{Dense(x), Dense(gate)};
  const at::Tensor y = EmptyLike(x);
  Kernels().silu_gate({1, y.numel()}, 0, In(inputs[0]), In(inputs[1]), Out(y));
  return Record(y, {x, gate}, [inputs](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor d_gate = EmptyLike(d_y);
    Kernels().silu_gate_backward({1, d_y.numel()}, 0, In(inputs[0]), In(inputs[1]), In(d_y),
                                 Out(d_y), Out(d_gate));
    d.Give(0, d_y);
    d.Give(1, d_gate);
  });
}

at::Tensor SiluGateOfHalves(const at::Tensor& any_x) {
  TORCH_CHECK(any_x.size(-1) % 2 == 0, "the halves do not fit");
  const at::Tensor x = Dense(any_x);
  const int64_t half = x.size(-1) / 2;
  const at::Tensor y = EmptyLike(x, half);
  Kernels().silu_gate(RowsOf(y), 2 * half, In(x) + half, In(x), Out(y));
  return Record(y, {any_x}, [x, half](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor d_x = EmptyLike(x);
    Kernels().silu_gate_backward(RowsOf(d_y), 2 * half, In(x) + half, In(x), In(d_y),
                                 Out(d_x) + half, Out(d_x));
    d.Give(0, d_x);
  });
}

at::Tensor Softmax(const at::Tensor& any_x) {
  const at::Tensor x = Dense(any_x);
  const at::Tensor y = EmptyLike(x);
  Kernels().softmax(RowsOf(x), In(x), Out(y));
  return Record(y, {any_x}, [y = Dense(y)](const at::Tensor& d_y, Gradients& d) {
    const at::Tensor d_x = EmptyLike(y);
    Kernels().softmax_backward(RowsOf(y), In(y), In(d_y), Out(d_x));
    d.Give(0, d_x);
  });
}

at::Tensor AddMixture(const at::Tensor& residual, const at::Tensor& shares,
                      const std::vector<at::Tensor>& branches) {
  const kernels::Rows shape = RowsOf(residual);
  TORCH_CHECK(shares.numel() == shape.rows * std::ssize(branches), "the shares do not fit");
  Tensors inputs{Dense(residual), Dense(shares)};
  Tensors given{residual, shares};
  given.append(branches.begin(), branches.end());
  std::vector<const float*> data;
  for (const at::Tensor& branch : branches) {
    TORCH_CHECK(branch.sizes() == residual.sizes(), "a branch does not fit");
    data.push_back(In(inputs.emplace_back(Dense(branch))));
  }
  const at::Tensor y = EmptyLike(residual);
  Kernels().mixture(shape, In(inputs[0]), In(inputs[1]), data, Out(y));
  return Record(y, given, [shape, inputs, data](const at::Tensor& d_y, Gradients& d) {
    Tensors gradients{d_y, EmptyLike(inputs[1])};
    std::vector<float*> d_branches(data.size());
    for (float*& d_branch : d_branches) d_branch = Out(gradients.emplace_back(EmptyLike(d_y)));
    Kernels().mixture_backward(shape, In(inputs[1]), data, In(d_y), Out(gradients[1]), d_branches);
    for (size_t i = 0; i < gradients.size(); ++i) d.Give(i, gradients[i]);
  });
}

at::Tensor CrossEntropy(const at::Tensor& any_logits, const at::Tensor& targets) {
  const at::Tensor logits = Dense(any_logits);
  const kernels::Rows shape = RowsOf(logits);
  TORCH_CHECK(targets.numel() == shape.rows, "the targets do not fit");
  const at::Tensor slope = IsRecorded({any_logits}) ? EmptyLike(logits) : at::Tensor();
  const double loss = Kernels().cross_entropy(
      shape, In(logits), Indexes(targets, shape.channels).const_data_ptr<int64_t>(), Out(slope));
  return RecordSlopes(Filled({}, static_cast<float>(loss)), {any_logits}, {slope});
}

at::Tensor Waves(bool is_sine, const at::Tensor& frequency, const at::Tensor& phase,
                 int64_t points) {
  TORCH_CHECK(frequency.numel() == phase.numel(), "the phases do not fit");
  const Tensors inputs{Dense(frequency), Dense(phase)};
  const at::Tensor y = Empty({points, phase.numel()});
  const Tensors slopes{EmptyLike(y), EmptyLike(y)};
  Kernels().waves(RowsOf(y), is_sine, In(inputs[0]), In(inputs[1]), Out(y), Out(slopes[0]),
                  Out(slopes[1]));
  return Record(y, {frequency, phase}, [slopes](const at::Tensor& d_y, Gradients& d) {
    for (size_t i = 0; i < 2; ++i) {
      Kernels().multiply_add(d_y.numel(), In(d_y), Elements(slopes[i]), nullptr, Out(slopes[i]));
      Kernels().sum_rows(RowsOf(d_y), In(slopes[i]), d.Sum(i));
    }
  });
}

}  // namespace fairsweep::trainer::ops::fused
