#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <vector>

namespace fairsweep::trainer::ops {

using Tensors = std::vector<at::Tensor>;

// From the result's gradient, which is dense, to one for each input. It is called once.
using Backward = std::function<Tensors(const at::Tensor& d_y)>;

// Whether a result of these inputs will need its gradient.
bool IsRecorded(const Tensors& inputs);

// Makes `y`, which was computed outside autograd, a differentiable function of `inputs`. What
// `backward` captures must not change before it is called, and if it needs y it must capture
// y.detach(), or the two would keep each other alive.
at::Tensor Record(at::Tensor y, const Tensors& inputs, Backward backward);

}  // namespace fairsweep::trainer::ops
