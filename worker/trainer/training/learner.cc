#include "worker/trainer/training/learner.h"

#include <c10/core/GradMode.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "worker/trainer/ops/ops.h"
#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

at::Tensor Send(std::span<const int64_t> values, at::Device device) {
  return Staged(values, device).to(device, at::kLong, /*non_blocking=*/true);
}

// Pads with zeros, and only up to the longest.
Input InputOf(std::span<const Sequence> sequences, at::Device device) {
  std::vector<int64_t> lengths;
  for (const Sequence& sequence : sequences) lengths.push_back(std::ssize(sequence.tokens));
  const int64_t time = std::ranges::max(lengths);
  std::vector<int64_t> tokens;
  for (const Sequence& sequence : sequences) {
    tokens.insert(tokens.end(), sequence.tokens.begin(), sequence.tokens.end());
    tokens.insert(tokens.end(), time - sequence.tokens.size(), 0);
  }
  return {Send(tokens, device).view({-1, time}), std::move(lengths)};
}

at::Tensor TargetsOf(std::span<const Sequence> sequences, at::Device device) {
  std::vector<int64_t> targets;
  for (const Sequence& sequence : sequences) {
    targets.insert(targets.end(), sequence.targets.begin(), sequence.targets.end());
  }
  return Send(targets, device);
}

}  // namespace

Learner::Learner(const Run& run, const Manifest& manifest, at::Device device)
    : device_(device),
      classifies_(run.classifies()),
      dropout_(RandomStream(run.seed).Fork("dropout")),
      passes_(run, manifest, device),
      parameters_(run, manifest, device),
      model_(MakeModel(*run.family, run.options, parameters_.weights())),
      optimizer_(run.recipe, parameters_.values()) {}

void Learner::BeginStage(Precision precision) {
  precision_ = precision;
  optimizer_.Restart();
  parameters_.Publish(precision_ == Precision::kTernary);
}

at::Tensor Learner::ComputeGradients(const Batch& batch, int64_t step) {
  const int64_t targets = std::ssize(batch) * std::ssize(batch.front().targets);
  const RandomStream noise = dropout_.Fork(step);
  parameters_.gradients().zero_();
  at::Tensor total = parameters_.values().new_zeros({}, at::kDouble);
  for (size_t done = 0; done < batch.size();) {
    const std::span<const Sequence> rest = std::span(batch).subspan(done);
    const std::span<const Sequence> pass = rest.first(passes_.NextSize(rest));
    Input input = InputOf(pass, device_);
    while (input.noise.size() < pass.size()) input.noise.push_back(noise.Fork(done++));
    total.add_(Backpropagate(input, TargetsOf(pass, device_), targets));
  }
  return total.div_(targets);
}

at::Tensor Learner::ComputeGradients(const at::Tensor& windows, int64_t step) {
  const int64_t time = windows.size(1) - 1;
  const int64_t targets = windows.size(0) * time;
  const RandomStream noise = dropout_.Fork(step);
  parameters_.gradients().zero_();
  at::Tensor total = parameters_.values().new_zeros({}, at::kDouble);
  uint64_t done = 0;
  for (const at::Tensor& pass : windows.split(passes_.SafeSize())) {
    Input input = {pass.narrow(1, 0, time).contiguous(), std::vector<int64_t>(pass.size(0), time)};
    while (input.noise.size() < input.lengths.size()) input.noise.push_back(noise.Fork(done++));
    total.add_(Backpropagate(input, pass.narrow(1, 1, time).contiguous().flatten(), targets));
  }
  return total.div_(targets);
}

at::Tensor Learner::Backpropagate(const Input& input, const at::Tensor& targets,
                                  int64_t count) const {
  const at::Tensor loss = ops::CrossEntropy(Logits(input), targets);
  loss.div(count).backward();
  return loss.detach();
}

at::Tensor Learner::Update(double lr) {
  at::Tensor norm = optimizer_.Step(parameters_.gradients(), lr);
  parameters_.Publish(precision_ == Precision::kTernary);
  return norm;
}

at::Tensor Learner::ApplyUpdate() {
  at::Tensor norm = optimizer_.Apply(parameters_.gradients());
  parameters_.Publish(precision_ == Precision::kTernary);
  return norm;
}

Evaluation Learner::Evaluate(const Dataset& data, int64_t count) const {
  return *Evaluate(data, count, [] { return false; });
}

std::optional<Evaluation> Learner::Evaluate(const Dataset& data, int64_t count,
                                            const std::function<bool()>& give_up) const {
  const c10::NoGradGuard no_gradients;
  double loss = 0;
  double correct = 0;
  double scored = 0;
  std::map<std::string, double> sums;
  for (int64_t done = 0; done < count;) {
    if (give_up()) return std::nullopt;
    Batch pass(std::min(passes_.SafeSize(), count - done));
    for (Sequence& sequence : pass) sequence = data.Pick(done++, count);
    Observations observations;
    const at::Tensor logits = Logits(InputOf(pass, device_), &observations);
    const at::Tensor targets = TargetsOf(pass, device_);
    loss += ops::CrossEntropy(logits, targets).item<double>();
    if (classifies_) correct += logits.argmax(-1).eq(targets).sum().item<double>();
    scored += static_cast<double>(targets.numel());
    for (const auto& [name, values] : observations) sums[name] += values.sum().item<double>();
  }
  Evaluation evaluation{.loss = loss / scored, .accuracy = correct / scored};
  for (const auto& [name, sum] : sums) evaluation.observations.emplace_back(name, sum / scored);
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

at::Tensor Learner::Logits(std::span<const Sequence> sequences) const {
  return Logits(InputOf(sequences, device_));
}

at::Tensor Learner::Logits(const Input& input, Observations* observations) const {
  const AutocastGuard autocast(device_, precision_ == Precision::kBf16);
  return model_->Logits(input, observations);
}

}  // namespace fairsweep::trainer
