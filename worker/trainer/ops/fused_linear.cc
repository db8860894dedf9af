// The fused ops that multiply by a matrix.
#include <c10/core/impl/LocalDispatchKeySet.h>

#include "worker/trainer/ops/arrays.h"
#include "worker/trainer/ops/fused.h"
#include "worker/trainer/ops/record.h"

namespace fairsweep::trainer::ops::fused {
namespace {

// That of the first group. A weight of two dimensions has only one.
kernels::Layer LayerOf(const at::Tensor& x, const at::Tensor& weight) {
  const int64_t groups = weight.dim() == 3 ? weight.size(0) : 1;
  TORCH_CHECK(weight.size(-1) == x.size(-1) && (weight.dim() == 2 || groups == x.size(0)),
              "the weight does not fit");
  return {.shape = {RowsOf(x).rows / groups, x.size(-1)},
          .out = weight.size(-2),
          .x = In(x),
          .weight = In(weight),
          .in_bf16 = !c10::impl::tls_is_dispatch_key_excluded(c10::DispatchKey::AutocastCPU)};
}

// Where one group's part of each array starts.
struct Group {
  Group(const kernels::Layer& first, int64_t index)
      : layer(first),
        x(index * first.shape.rows * first.shape.channels),
        weight(index * first.out * first.shape.channels),
        bias(index * first.out),
        y(index * first.shape.rows * first.out) {
    layer.x += x;
    layer.weight += weight;
  }

  kernels::Layer layer;
  int64_t x;
  int64_t weight;
  int64_t bias;
  int64_t y;
};

}  // namespace

at::Tensor Linear(const at::Tensor& x, const at::Tensor& weight, const at::Tensor& addend) {
  const Tensors inputs{Dense(x), Dense(weight), Dense(addend)};
  const kernels::Layer first = LayerOf(inputs[0], inputs[1]);
  const int64_t groups = RowsOf(x).rows / first.shape.rows;
  const at::Tensor y = EmptyLike(x, first.out);
  const bool is_residual = addend.defined() && addend.sizes() == y.sizes();
  const bool is_bias = addend.defined() && !is_residual;
  TORCH_CHECK(!is_bias || addend.numel() == groups * first.out, "the addend does not fit");
  for (int64_t index = 0; index < groups; ++index) {
    const Group group(first, index);
    kernels::Strided start;
    if (is_residual) start = {In(inputs[2]) + group.y, first.out};
    if (is_bias) start = {In(inputs[2]) + group.bias, 0};
    Kernels().linear(group.layer, start, Out(y) + group.y);
  }
  return Record(y, {x, weight, addend},
                [=, kept = Tensors{inputs[0], inputs[1]}](const at::Tensor& d_y, Gradients& d) {
                  const kernels::Gradient d_x = d.Wants(0) ? d.At(0) : kernels::Gradient();
                  for (int64_t index = 0; index < groups; ++index) {
                    const Group group(first, index);
                    Kernels().linear_backward(group.layer, In(d_y) + group.y,
                                              {d.Wants(0) ? d_x.data + group.x : nullptr, d_x.adds},
                                              d.Wants(1) ? d.Sum(1) + group.weight : nullptr);
                    if (!is_bias) continue;
                    Kernels().sum_rows({first.shape.rows, first.out}, In(d_y) + group.y,
                                       d.Sum(2) + group.bias);
                  }
                  if (is_residual) d.Give(2, d_y);
                });
}

at::Tensor LinearCrossEntropy(const at::Tensor& x, const at::Tensor& weight,
                              const at::Tensor& targets) {
  const Tensors inputs{Dense(x), Dense(weight)};
  const kernels::Layer layer = LayerOf(inputs[0], inputs[1]);
  TORCH_CHECK(targets.numel() == layer.shape.rows, "the targets do not fit");
  const Tensors slopes{IsRecorded({x}) ? EmptyLike(x) : at::Tensor(),
                       IsRecorded({weight}) ? Filled(weight.sizes(), 0) : at::Tensor()};
  const double loss = Kernels().linear_cross_entropy(
      layer, Indexes(targets, layer.out).const_data_ptr<int64_t>(), Out(slopes[0]), Out(slopes[1]));
  return RecordSlopes(Filled({}, static_cast<float>(loss)), {x, weight}, slopes);
}

}  // namespace fairsweep::trainer::ops::fused
