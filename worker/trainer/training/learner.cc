#include "worker/trainer/training/learner.h"

#include <ATen/ops/tensor.h>
#include <c10/core/GradMode.h>

#include <algorithm>
#include <map>

#include "worker/trainer/ops/ops.h"
#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

// Windows per forward pass. It decides the order in which gradients are summed, so it follows from
// the run alone, never from the machine's caches or free memory.
int64_t MicroBatchSize(const Run& run, at::Device device) {
  // Elements in one activation. A CPU wants enough to hide the cost of a call, and few enough that
  // a pass stays in its last cache. A GPU wants few, large calls.
  const int64_t elements = int64_t{1} << (device.is_cpu() ? 18 : 22);
  // In a narrow model it is the logits that fill memory.
  const int64_t channels = std::max(IntegerOption(run.options, "width"), run.data.vocabulary / 4);
  return std::max<int64_t>(1, elements / (run.recipe.context * channels));
}

}  // namespace

Learner::Learner(const Run& run, const Manifest& manifest, at::Device device)
    : device_(device),
      context_(run.recipe.context),
      micro_batch_(MicroBatchSize(run, device)),
      parameters_(manifest, run.seed, device),
      model_(MakeModel(*run.family, run.options, parameters_.weights())),
      optimizer_(run.recipe, parameters_.values()) {}

void Learner::BeginStage(Precision precision) {
  precision_ = precision;
  optimizer_.Restart();
  parameters_.Publish(precision_ == Precision::kTernary);
}

at::Tensor Learner::ComputeGradients(const Windows& batch) {
  const at::Tensor windows = ToDevice(batch);
  const int64_t targets = windows.size(0) * context_;
  parameters_.gradients().zero_();
  at::Tensor total = windows.new_zeros({}, at::kDouble);
  for (const at::Tensor& micro_batch : windows.split(micro_batch_)) {
    const at::Tensor loss = SummedLoss(micro_batch, nullptr);
    loss.div(targets).backward();
    total.add_(loss.detach());
  }
  return total.div_(targets);
}

at::Tensor Learner::Update(double lr) {
  at::Tensor norm = optimizer_.Step(parameters_.gradients(), lr);
  parameters_.Publish(precision_ == Precision::kTernary);
  return norm;
}

Evaluation Learner::Evaluate(const Corpus& corpus, int64_t count) const {
  return *Evaluate(corpus, count, [] { return false; });
}

std::optional<Evaluation> Learner::Evaluate(const Corpus& corpus, int64_t count,
                                            const std::function<bool()>& give_up) const {
  const c10::NoGradGuard no_gradients;
  const int64_t stride = corpus.TileCount() / count;
  double loss = 0;
  std::map<std::string, double> sums;
  for (int64_t done = 0; done < count; done += micro_batch_) {
    if (give_up()) return std::nullopt;
    const Windows tiles = corpus.Tiles(done * stride, std::min(micro_batch_, count - done), stride);
    Observations observations;
    loss += SummedLoss(ToDevice(tiles), &observations).item<double>();
    for (const auto& [name, values] : observations) sums[name] += values.sum().item<double>();
  }
  const auto targets = static_cast<double>(count * context_);
  Evaluation evaluation{.loss = loss / targets};
  for (const auto& [name, sum] : sums) evaluation.observations.emplace_back(name, sum / targets);
  return evaluation;
}

LearnerState Learner::State() const {
  const auto [mean, mean_square, steps] = optimizer_.state();
  return {parameters_.values().cpu(), {mean.cpu(), mean_square.cpu(), steps}};
}

void Learner::Restore(Precision precision, const LearnerState& state) {
  precision_ = precision;
  parameters_.values().copy_(state.values);
  optimizer_.Restore(state.optimizer);
  parameters_.Publish(precision_ == Precision::kTernary);
}

at::Tensor Learner::Logits(const at::Tensor& tokens, Observations* observations) const {
  const AutocastGuard autocast(device_, precision_ == Precision::kBf16);
  return model_->Logits(tokens, observations);
}

at::Tensor Learner::ToDevice(const Windows& windows) const {
  return at::tensor(windows, at::kLong).view({-1, context_ + 1}).to(device_);
}

at::Tensor Learner::SummedLoss(const at::Tensor& windows, Observations* observations) const {
  return ops::CrossEntropy(Logits(windows.slice(1, 0, -1), observations), windows.slice(1, 1));
}

}  // namespace fairsweep::trainer
