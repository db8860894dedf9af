#include <torch/csrc/autograd/custom_function.h>

#include "worker/trainer/ops/ops.h"

namespace fairsweep::trainer::ops {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

// Turns x into h[t] = decay · h[t-1] + x[t], in linear work and a logarithmic number of calls: the
// odd positions obey the same recurrence with the decay squared, and each even one follows from
// the odd one before it.
void ScanInPlace(const at::Tensor& x, const at::Tensor& decay) {
  const int64_t time = x.size(1);
  if (time < 2) return;
  const at::Tensor odd = x.slice(1, 1, time, 2);
  odd.addcmul_(x.slice(1, 0, time - 1, 2), decay);
  ScanInPlace(odd, decay.square());
  x.slice(1, 2, time, 2).addcmul_(x.slice(1, 1, time - 1, 2), decay);
}

// The gradient of a scan is the same scan backwards in time, so only the states need keeping.
struct Scan : torch::autograd::Function<Scan> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& x,
                            const at::Tensor& decay) {
    at::Tensor states = x.clone();
    ScanInPlace(states, decay);
    context->save_for_backward({states, decay});
    return states;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const at::Tensor& states = saved[0];
    const at::Tensor reversed = gradients[0].flip(1);
    ScanInPlace(reversed, /*decay=*/saved[1]);
    const at::Tensor x_gradient = reversed.flip(1);
    return {x_gradient, x_gradient.slice(1, 1).mul(states.slice(1, 0, -1)).flatten(0, 1).sum(0)};
  }
};

}  // namespace

at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c) {
  // The scan is linear, so b can wait and join c.
  return Scan::apply(x.to(at::kFloat), a.tanh()).mul(b.mul(c));
}

}  // namespace fairsweep::trainer::ops
