#include "worker/trainer/ops/record.h"

#include <ATen/SequenceNumber.h>
#include <torch/csrc/autograd/function.h>
#include <torch/csrc/autograd/variable.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <utility>

#include "worker/trainer/ops/arrays.h"

namespace fairsweep::trainer::ops {
namespace {

namespace autograd = torch::autograd;

// Which kind of pointer that is depends on LibTorch's version.
using NodePointer = decltype(autograd::Edge::function);

bool NeedsGradient(const at::Tensor& x) { return x.defined() && x.requires_grad(); }

// Kernels that ran with no plain op between them. Each one's result is an output of the node.
class Segment final : public autograd::Node {
 public:
  static Segment* ThatMade(const at::Tensor& x) {
    return x.defined() ? dynamic_cast<Segment*>(x.grad_fn().get()) : nullptr;
  }

  // Once there is a later node, that may depend on this one, which must then not depend on it.
  bool IsOpen() const {
    return !steps_.empty() && sequence_nr() + 1 == at::sequence_number::peek();
  }

  // Returns the number of the output.
  uint32_t Append(const at::Tensor& y, at::TensorList inputs, Backward backward) {
    Step& step = steps_.emplace_back();
    step.backward = std::move(backward);
    for (const at::Tensor& input : inputs) {
      step.d.Add(input.defined() ? input.sizes() : at::IntArrayRef(),
                 NeedsGradient(input) ? SumFor(input) : nullptr);
    }
    return add_input_metadata(y);
  }

  std::string name() const override { return "Recorded"; }

 protected:
  autograd::variable_list apply(autograd::variable_list&& from_plain_ops) override {
    TORCH_CHECK(steps_.size() == from_plain_ops.size(), "kernels go backwards only once");
    // Freeing what each captured lets the next gradients reuse memory that is in the cache.
    for (; !steps_.empty(); steps_.pop_back(), from_plain_ops.pop_back()) {
      Step& step = steps_.back();
      if (const at::Tensor more = Dense(from_plain_ops.back());
          more.defined() && step.d_y.defined()) {
        AddArrays(more, In(step.d_y), Out(step.d_y));
      } else if (more.defined()) {
        step.d_y = CopyOf(more);  // Autograd may have passed it to others too.
      }
      if (step.d_y.defined()) step.backward(step.d_y, step.d);
    }
    autograd::variable_list gradients;
    for (at::Tensor& gradient : for_edges_) gradients.push_back(std::move(gradient));
    return gradients;
  }

 private:
  struct Step {
    Backward backward;
    Gradients d;
    // What the kernels that read its result have added up.
    at::Tensor d_y;
  };

  at::Tensor* SumFor(const at::Tensor& input) {
    Segment* const maker = ThatMade(input);
    if (maker == this) return &steps_[input.output_nr()].d_y;
    if (input.is_leaf() && input.grad().defined() && input.grad().is_contiguous()) {
      return &of_weights_.emplace_back(input.grad());
    }
    // An edge also makes the maker wait for this node, and keeps it alive.
    add_next_edge(autograd::impl::gradient_edge(input));
    at::Tensor& passed = for_edges_.emplace_back();
    return maker != nullptr ? &maker->steps_.at(input.output_nr()).d_y : &passed;
  }

  // Gradients point into all three.
  std::deque<Step> steps_;
  std::deque<at::Tensor> of_weights_;
  std::deque<at::Tensor> for_edges_;
};

}  // namespace

kernels::Gradient Gradients::At(size_t input) {
  at::Tensor& sum = SoFar(input);
  const bool adds = sum.defined();
  if (!adds) sum = Empty(places_[input].sizes);
  return {Out(sum), adds};
}

float* Gradients::Sum(size_t input) {
  at::Tensor& sum = SoFar(input);
  if (!sum.defined()) sum = Filled(places_[input].sizes, 0);
  return Out(sum);
}

void Gradients::Give(size_t input, const at::Tensor& gradient) {
  if (at::Tensor& sum = SoFar(input); sum.defined()) {
    AddArrays(gradient, In(sum), Out(sum));
  } else {
    sum = gradient;
  }
}

bool IsRecorded(at::TensorList inputs) {
  return c10::GradMode::is_enabled() && std::ranges::any_of(inputs, NeedsGradient);
}

at::Tensor Record(at::Tensor y, at::TensorList given, Backward backward) {
  if (!IsRecorded(given)) return y;
  Tensors inputs;
  for (const at::Tensor& input : given) {
    // A kernel takes its gradients to lie apart.
    const auto is_same = [&](const at::Tensor& earlier) { return earlier.is_same(input); };
    inputs.push_back(NeedsGradient(input) && std::ranges::any_of(inputs, is_same) ? input.alias()
                                                                                  : input);
  }
  const auto* const open = std::ranges::find_if(inputs, [](const at::Tensor& input) {
    const Segment* const maker = Segment::ThatMade(input);
    return maker != nullptr && maker->IsOpen();
  });
  NodePointer node = open != inputs.end()
                         ? open->grad_fn()
                         : NodePointer(std::unique_ptr<autograd::Node>(new Segment));
  const uint32_t output = static_cast<Segment&>(*node).Append(y, inputs, std::move(backward));
  autograd::impl::set_gradient_edge(y, {std::move(node), output});
  return y;
}

at::Tensor RecordSlopes(at::Tensor y, at::TensorList inputs, const Tensors& slopes) {
  return Record(std::move(y), inputs, [slopes](const at::Tensor& d_y, Gradients& d) {
    for (size_t i = 0; i < slopes.size(); ++i) {
      if (!d.Wants(i)) continue;
      Kernels().multiply_add(slopes[i].numel(), In(slopes[i]), Elements(d_y), nullptr,
                             Out(slopes[i]));
      d.Give(i, slopes[i]);
    }
  });
}

}  // namespace fairsweep::trainer::ops
