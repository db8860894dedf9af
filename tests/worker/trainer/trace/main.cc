// For each run on standard input, prints one line of JSON with what the trainer keeps to itself:
// initial weights, every batch, and the first batch's logits and gradients.
#include <ATen/ops/tensor.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "worker/trainer/training/device.h"
#include "worker/trainer/training/learner.h"
#include "worker/trainer/training/schedule.h"

namespace fairsweep::trainer {
namespace {

nlohmann::json ToJson(const at::Tensor& tensor) {
  const at::Tensor plain = tensor.detach().to(at::kCPU, at::kFloat).contiguous();
  const auto* const values = plain.const_data_ptr<float>();
  return {{"shape", plain.sizes().vec()}, {"values", std::vector(values, values + plain.numel())}};
}

nlohmann::json Trace(const Run& run) {
  const Recipe& recipe = run.recipe;
  const Corpus corpus(run.data.train_path, recipe.context);
  Learner learner(run, run.family->manifest(run.options, run.data.vocabulary, recipe.context),
                  FindDevice(run.device));
  const Weights& weights = learner.parameters().weights();

  nlohmann::json trace;
  for (const auto& [name, weight] : weights) trace["weights"][name] = ToJson(weight);
  for (int64_t step = 1; step <= recipe.steps; ++step) {
    trace["batches"].push_back(corpus.Sample(run.seed, step, recipe.batch));
  }

  const Windows batch = corpus.Sample(run.seed, 1, recipe.batch);
  learner.BeginStage(Stages(recipe).front().precision);
  learner.ComputeGradients(batch);
  for (const auto& [name, weight] : weights) trace["gradients"][name] = ToJson(weight.grad());
  const at::Tensor windows = at::tensor(batch).view({recipe.batch, -1}).to(FindDevice(run.device));
  trace["logits"] = ToJson(learner.Logits(windows.slice(1, 0, -1)));
  return trace;
}

}  // namespace
}  // namespace fairsweep::trainer

int main() {
  namespace trainer = fairsweep::trainer;
  trainer::PinArithmetic();
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << trainer::Trace(trainer::ParseRun(line)) << '\n' << std::flush;
  }
}
