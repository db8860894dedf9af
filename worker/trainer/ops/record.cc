#include "worker/trainer/ops/record.h"

#include <torch/csrc/autograd/custom_function.h>

#include <algorithm>
#include <utility>

namespace fairsweep::trainer::ops {
namespace {

using torch::autograd::AutogradContext;

struct Step : torch::CustomClassHolder {
  at::Tensor y;
  Backward backward;
};

// One autograd function serves every kernel, since each further one costs seconds to compile.
struct Recorded : torch::autograd::Function<Recorded> {
  static at::Tensor forward(AutogradContext* context, const c10::intrusive_ptr<Step>& step,
                            at::TensorList /*inputs*/) {
    context->saved_data["step"] = c10::IValue::make_capsule(step);
    return std::move(step->y);
  }

  static Tensors backward(AutogradContext* context, const Tensors& d_y) {
    Step& step = static_cast<Step&>(*context->saved_data["step"].toCapsule());
    // Freeing what it captured now lets the next gradients reuse memory that is in the cache.
    Tensors gradients = std::exchange(step.backward, nullptr)(d_y[0].contiguous());
    gradients.emplace(gradients.begin());  // For `step`.
    return gradients;
  }
};

}  // namespace

bool IsRecorded(const Tensors& inputs) {
  return c10::GradMode::is_enabled() && std::ranges::any_of(inputs, &at::Tensor::requires_grad);
}

at::Tensor Record(at::Tensor y, const Tensors& inputs, Backward backward) {
  if (!IsRecorded(inputs)) return y;
  const auto step = c10::make_intrusive<Step>();
  step->y = std::move(y);
  step->backward = std::move(backward);
  return Recorded::apply(step, at::TensorList(inputs));
}

}  // namespace fairsweep::trainer::ops
