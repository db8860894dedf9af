// For each run on standard input, prints one line of JSON with what the trainer keeps to itself:
// initial weights and every batch; and the weights after one update, with the second batch's
// gradients and, without dropout, its logits. Before that update, weights that start at zero or one
// would hide mistakes.
//
// With any argument, prints for each family whether it is a classifier.
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "common/architectures/family.h"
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
  const std::unique_ptr<Dataset> data = OpenDataset(run, run.data.train_path);
  const Manifest manifest = run.BuildManifest();
  Learner learner(run, manifest, FindDevice(run.device));
  const Weights& weights = learner.parameters().weights();

  nlohmann::json trace;
  for (const auto& [name, weight] : weights) trace["weights"][name] = ToJson(weight);
  for (int64_t step = 1; step <= recipe.steps; ++step) {
    for (const auto& [tokens, targets] : data->Sample(run.seed, step, recipe.batch)) {
      trace["batches"][step - 1].push_back({{"tokens", tokens}, {"targets", targets}});
    }
  }

  learner.BeginStage(Stages(recipe).front().precision);
  learner.ComputeGradients(data->Sample(run.seed, 1, recipe.batch), 1);
  learner.Update(recipe.lr);
  const at::Tensor values = learner.State().values;
  for (const auto& [name, view] : ByName(manifest, values)) {
    trace["updated"][name] = {{"shape", view.shape},
                              {"values", std::vector(view.values.begin(), view.values.end())}};
  }

  const Batch batch = data->Sample(run.seed, 2, recipe.batch);
  learner.ComputeGradients(batch, 2);
  for (const auto& [name, weight] : weights) {
    if (weight.requires_grad()) trace["gradients"][name] = ToJson(weight.grad());
  }
  trace["logits"] = ToJson(learner.Logits(batch));
  return trace;
}

nlohmann::json Families() {
  nlohmann::json families;
  for (const Family& family : AllFamilies()) {
    families[family.name] = family.task == Task::kClassification;
  }
  return families;
}

}  // namespace
}  // namespace fairsweep::trainer

int main(int argc, char** /*argv*/) {
  namespace trainer = fairsweep::trainer;
  if (argc > 1) {
    std::cout << trainer::Families() << '\n';
    return 0;
  }
  trainer::PinArithmetic();
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << trainer::Trace(trainer::ParseRun(line)) << '\n' << std::flush;
  }
}
