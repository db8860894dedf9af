#include <torch/csrc/autograd/custom_function.h>

#include "worker/trainer/ops/fused.h"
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

// The same with a decay for each position, of which the first is never used.
void VaryingScanInPlace(const at::Tensor& x, const at::Tensor& decay) {
  const int64_t time = x.size(1);
  if (time < 2) return;
  const at::Tensor odd = x.slice(1, 1, time, 2);
  const at::Tensor odd_decay = decay.slice(1, 1, time, 2);
  odd.addcmul_(x.slice(1, 0, time - 1, 2), odd_decay);
  VaryingScanInPlace(odd, odd_decay.mul(decay.slice(1, 0, time - 1, 2)));
  x.slice(1, 2, time, 2).addcmul_(x.slice(1, 1, time - 1, 2), decay.slice(1, 2, time, 2));
}

struct VaryingScan : torch::autograd::Function<VaryingScan> {
  static at::Tensor forward(AutogradContext* context, const at::Tensor& x,
                            const at::Tensor& decay) {
    at::Tensor states = x.clone();
    VaryingScanInPlace(states, decay);
    context->save_for_backward({states, decay});
    return states;
  }

  static variable_list backward(AutogradContext* context, const variable_list& gradients) {
    const variable_list saved = context->get_saved_variables();
    const at::Tensor reversed = gradients[0].flip(1);
    // A gradient reaches a position through the decay of the one after it.
    VaryingScanInPlace(reversed, /*decay=*/saved[1].flip(1).roll(1, 1));
    const at::Tensor x_gradient = reversed.flip(1);
    const at::Tensor earlier_states = saved[0].roll(1, 1);
    earlier_states.select(1, 0).zero_();
    return {x_gradient, earlier_states.mul_(x_gradient)};
  }
};

}  // namespace

at::Tensor Recurrence(const at::Tensor& x, const at::Tensor& a, const at::Tensor& b,
                      const at::Tensor& c) {
  if (fused::Serves(x)) return fused::Recurrence(x, a, b, c);
  // The scan is linear, so b can wait and join c.
  return Scan::apply(x.to(at::kFloat), a.tanh()).mul(b.mul(c));
}

at::Tensor GatedRecurrence(const at::Tensor& x, const at::Tensor& forget, const at::Tensor& input) {
  if (fused::ServesAll({x, forget, input})) return fused::GatedRecurrence(x, forget, input);
  const at::Tensor admitted = input.to(at::kFloat).sigmoid().mul(x);
  return VaryingScan::apply(admitted, forget.to(at::kFloat).sigmoid());
}

}  // namespace fairsweep::trainer::ops
