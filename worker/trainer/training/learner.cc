#include "worker/trainer/training/learner.h"

#include <ATen/ops/stack.h>
#include <c10/core/GradMode.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "worker/trainer/ops/ops.h"
#include "worker/trainer/training/device.h"

namespace fairsweep::trainer {
namespace {

at::Tensor Send(std::span<const int64_t> values, at::IntArrayRef sizes, at::Device device) {
  at::Tensor staged = Staged(values, sizes, device);
  return device.is_cpu() ? staged : staged.to(device, at::kLong, /*non_blocking=*/true);
}

// Adds up a batch's passes. Each call into LibTorch finds its code gone from the caches, so all
// that can wait for the last pass does.
class MeanLoss {
 public:
  MeanLoss(int64_t targets, const at::Tensor& like)
      : targets_(targets), share_(like.new_full({}, 1 / static_cast<double>(targets))) {}

  // Adds to the gradients a pass's part of the mean.
  void Backpropagate(const at::Tensor& summed_loss) {
    summed_loss.backward(share_);
    sums_.push_back(summed_loss.tensor_data());
  }

  at::Tensor Mean() const { return at::stack(sums_).sum(at::kDouble).div_(targets_); }

 private:
  int64_t targets_;
  at::Tensor share_;
  std::vector<at::Tensor> sums_;
};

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
  return {Send(tokens, {std::ssize(sequences), time}, device), std::move(lengths)};
}

at::Tensor TargetsOf(std::span<const Sequence> sequences, at::Device device) {
  std::vector<int64_t> targets;
  for (const Sequence& sequence : sequences) {
    targets.insert(targets.end(), sequence.targets.begin(), sequence.targets.end());
  }
  return Send(targets, {std::ssize(targets)}, device);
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
  MeanLoss loss(targets, parameters_.values());
  for (size_t done = 0; done < batch.size();) {
    const std::span<const Sequence> rest = std::span(batch).subspan(done);
    const std::span<const Sequence> pass = rest.first(passes_.NextSize(rest));
    Input input = InputOf(pass, device_);
    while (input.noise.size() < pass.size()) input.noise.push_back(noise.Fork(done++));
    loss.Backpropagate(Loss(input, TargetsOf(pass, device_)));
  }
  return loss.Mean();
}

at::Tensor Learner::ComputeGradients(const at::Tensor& windows, int64_t step) {
  const int64_t time = windows.size(1) - 1;
  const int64_t targets = windows.size(0) * time;
  const RandomStream noise = dropout_.Fork(step);
  parameters_.gradients().zero_();
  MeanLoss loss(targets, parameters_.values());
  uint64_t done = 0;
  for (const at::Tensor& pass : windows.split(passes_.SafeSize())) {
    Input input = {pass.narrow(1, 0, time).contiguous(), std::vector<int64_t>(pass.size(0), time)};
    while (input.noise.size() < input.lengths.size()) input.noise.push_back(noise.Fork(done++));
    loss.Backpropagate(Loss(input, pass.narrow(1, 1, time).contiguous().flatten()));
  }
  return loss.Mean();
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
    const Input input = InputOf(pass, device_);
    const at::Tensor targets = TargetsOf(pass, device_);
    if (classifies_) {
      const at::Tensor logits = Logits(input, &observations);
      loss += ops::CrossEntropy(logits, targets).item<double>();
      correct += logits.argmax(-1).eq(targets).sum().item<double>();
    } else {
      loss += Loss(input, targets, &observations).item<double>();
    }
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

at::Tensor Learner::Loss(const Input& input, const at::Tensor& targets,
                         Observations* observations) const {
  const AutocastGuard autocast(device_, precision_ == Precision::kBf16);
  return model_->Loss(input, targets, observations);
}

}  // namespace fairsweep::trainer
