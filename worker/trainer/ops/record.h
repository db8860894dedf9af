// Joins kernels to autograd.
//
// At these sizes autograd's bookkeeping for an op costs a tenth of its arithmetic. So kernels that
// follow each other share one node of the graph, and each adds straight to the gradient of a weight
// or of another kernel's result. Only what a plain op made gets its gradient through autograd. The
// two kinds mix freely.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/SmallVector.h>

#include <cstddef>
#include <functional>

#include "worker/trainer/kernels/kernels.h"

namespace fairsweep::trainer::ops {

using Tensors = c10::SmallVector<at::Tensor, 5>;

// The gradients of an op's inputs, which are numbered as they were given to Record().
class Gradients {
 public:
  // `sum` is where the input's gradient collects, or null if it needs none.
  void Add(at::IntArrayRef sizes, at::Tensor* sum) {
    places_.push_back({at::DimVector(sizes), sum});
  }

  // Any other's gradient goes nowhere.
  bool Wants(size_t input) const { return places_[input].sum != nullptr; }
  // Whether there is a gradient to add to already.
  bool IsBegun(size_t input) { return SoFar(input).defined(); }

  // For a kernel that can either add or overwrite.
  kernels::Gradient At(size_t input);
  // For one that only adds.
  float* Sum(size_t input);
  // For one that only overwrites: a dense tensor that the caller has no more use for.
  void Give(size_t input, const at::Tensor& gradient);

 private:
  struct Place {
    at::DimVector sizes;
    at::Tensor* sum;
    at::Tensor unwanted;
  };

  at::Tensor& SoFar(size_t input) {
    return Wants(input) ? *places_[input].sum : places_[input].unwanted;
  }

  c10::SmallVector<Place, 3> places_;
};

// It is called once. The result's gradient is dense, and its own to overwrite or give away.
using Backward = std::function<void(const at::Tensor& d_y, Gradients& d)>;

// Whether a result of these inputs will need its gradient. Some may be undefined.
bool IsRecorded(at::TensorList inputs);

// Makes `y`, which was computed outside autograd, a differentiable function of `given`. What
// `backward` captures must not change before it is called. The tensors among that must be from
// Dense(), or they and the graph would keep each other alive.
at::Tensor Record(at::Tensor y, at::TensorList given, Backward backward);
// The same for one number, whose derivatives by the inputs that need them are known already.
at::Tensor RecordSlopes(at::Tensor y, at::TensorList inputs, const Tensors& slopes);

}  // namespace fairsweep::trainer::ops
