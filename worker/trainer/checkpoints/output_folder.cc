#include "worker/trainer/checkpoints/output_folder.h"

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>

#include "worker/trainer/system/durable_files.h"

namespace fairsweep::trainer {

OutputFolder::OutputFolder(const Run& run, Reporter& reporter)
    : run_(run), reporter_(reporter), folder_(run.checkpoints.folder) {
  if (std::error_code error; !std::filesystem::is_directory(folder_, error)) {
    throw BadInput("there is no folder " + folder_.string() + " for checkpoints");
  }
}

bool OutputFolder::CheckpointIsDue(int64_t step) const {
  if (run_.recipe.split && step == run_.recipe.split->stage1_steps) return true;
  const std::chrono::duration<double> waited = Clock::now() - last_written_;
  return waited.count() >= run_.checkpoints.every_seconds;
}

void OutputFolder::AddCheckpoint(const Progress& progress, const TrainingTensors& tensors) {
  const std::string name = "step-" + std::to_string(progress.step);
  WriteCheckpoint(folder_ / name, run_, progress, tensors);
  reporter_.Checkpoint(progress.step, name);
  if (run_.checkpoints.remove_previous && !previous_.empty()) RemoveWhole(previous_);
  previous_ = folder_ / name;
  last_written_ = Clock::now();  // Only now, so that a slow disk still leaves time to train.
}

void OutputFolder::AddWeights(const TensorViews& weights) {
  const std::string name = "model.safetensors";
  const nlohmann::json settings = SettingsToJson(run_);
  std::map<std::string, std::string> metadata = {
      {"family", run_.family->name},
      {"options", settings.at("options").dump()},
      {"precision", settings.at("recipe").at("precision").get<std::string>()},
      {"context", std::to_string(run_.recipe.context)},
      {"vocabulary", std::to_string(run_.data.vocabulary)}};
  if (run_.classifies()) metadata["classes"] = std::to_string(run_.data.classes);
  const SafetensorsFile file(weights, metadata);
  WriteWhole(folder_ / name,
             [&](const std::filesystem::path& draft) { WriteFile(draft, file.pieces()); });
  reporter_.Weights(run_.recipe.steps, name);
}

}  // namespace fairsweep::trainer
