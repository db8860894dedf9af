#include "worker/trainer/checkpoints/checkpoint.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>

#include "common/architectures/conventions.h"
#include "worker/trainer/data/token_file.h"
#include "worker/trainer/protocol/fields.h"
#include "worker/trainer/system/durable_files.h"

namespace fairsweep::trainer {
namespace {

uint32_t Crc32(std::string_view bytes, uint32_t so_far = 0) {
  // zlib starts anew at a null pointer.
  if (bytes.empty()) return so_far;
  return crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr const char* kIndex = "checkpoint.json";
constexpr const char* kState = "state.json";
constexpr const char* kWeights = "weights.safetensors";
constexpr const char* kOptimizer = "optimizer.safetensors";

// Tells corpora apart wherever they are kept, without reading gigabytes.
Json Fingerprint(const std::string& path) {
  const MappedFile file(path);
  const std::string_view tokens = file.text();
  const size_t end = std::min<size_t>(tokens.size(), 65536);
  return {
      {"bytes", tokens.size()},
      {"crc32_of_ends", Crc32(tokens.substr(tokens.size() - end), Crc32(tokens.substr(0, end)))}};
}

Json Fingerprints(const Data& data) {
  Json json = {{"train", Fingerprint(data.train_path)}, {"valid", Fingerprint(data.valid_path)}};
  if (data.vocabulary != Data().vocabulary) json["vocabulary"] = data.vocabulary;
  if (data.classes > 0) json["classes"] = data.classes;
  if (!data.embedding_path.empty()) json["embedding"] = Fingerprint(data.embedding_path);
  return json;
}

TensorViews Moments(const TrainingTensors& tensors) {
  TensorViews moments;
  for (const auto& [name, view] : tensors.mean) moments["mean/" + name] = view;
  for (const auto& [name, view] : tensors.mean_square) moments["mean_square/" + name] = view;
  return moments;
}

void RequireSame(const std::string& what, const Json& saved, const Json& wanted) {
  if (saved == wanted) return;
  std::string key = what + Json::diff(saved, wanted).front().at("path").get<std::string>();
  std::ranges::replace(key, '/', '.');
  throw BadInput("it is of another run, which differs in " + key);
}

// A checkpoint's files, each given out only if it matches the index.
class CheckedFiles {
 public:
  explicit CheckedFiles(const fs::path& folder)
      : folder_(folder), index_(ParseJson(MappedFile(folder / kIndex).text(), kIndex)) {
    const int64_t format =
        Field(index_).Require("format").Integer(1, std::numeric_limits<int64_t>::max());
    if (format > kCheckpointFormat) {
      throw BadInput("a newer release wrote it, in format " + std::to_string(format) +
                     ", and this trainer reads up to format " + std::to_string(kCheckpointFormat));
    }
  }

  template <typename Reader>
  auto Read(const std::string& name, const Reader& reader) const {
    const MappedFile file(folder_ / name);
    if (Field(index_).Require("crc32").Require(name).json() != Crc32(file.text())) {
      throw BadInput("it is damaged: " + name + " does not match its checksum");
    }
    return reader(file.text());
  }

 private:
  fs::path folder_;
  Json index_;
};

Progress ParseState(std::string_view text, const Run& run) {
  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  const Json document = ParseJson(text, kState);
  const Field state(document);
  // Parsing gives its default to any setting that is younger than the checkpoint.
  Run saved = ParseSettings(state.Require("run"));
  const int64_t step = state.Require("step").Integer(1, saved.recipe.steps);
  if (saved.recipe.split && run.recipe.split && step <= saved.recipe.split->stage1_steps) {
    saved.recipe.split->stage2_lr = run.recipe.split->stage2_lr;  // It has had no effect yet.
  }
  RequireSame("run", SettingsToJson(saved), SettingsToJson(run));
  RequireSame("data", state.Require("data").json(), Fingerprints(run.data));
  // The first release wrote only the wall time.
  const char* cpu_seconds = state.json().contains("cpu_seconds") ? "cpu_seconds" : "train_seconds";
  return {.step = step,
          .optimizer_steps = state.Require("optimizer_steps").Integer(1, step),
          .train_loss = state.Require("train_loss").Real(-kUnbounded, kUnbounded),
          .train_seconds = state.Require("train_seconds").Real(0, kUnbounded),
          .cpu_seconds = state.Require(cpu_seconds).Real(0, kUnbounded)};
}

}  // namespace

void WriteCheckpoint(const fs::path& folder, const Run& run, const Progress& progress,
                     const TrainingTensors& tensors) {
  const Json state = {{"numerics_version", kNumericsVersion},
                      {"run", SettingsToJson(run)},
                      {"data", Fingerprints(run.data)},
                      {"step", progress.step},
                      {"optimizer_steps", progress.optimizer_steps},
                      {"train_loss", progress.train_loss},
                      {"train_seconds", progress.train_seconds},
                      {"cpu_seconds", progress.cpu_seconds}};
  WriteWhole(folder, [&](const fs::path& draft) {
    fs::create_directory(draft);
    Json index = {{"format", kCheckpointFormat}};
    const auto add = [&](const char* name, std::span<const std::string_view> pieces) {
      WriteFile(draft / name, pieces);
      uint32_t sum = 0;
      for (const std::string_view piece : pieces) sum = Crc32(piece, sum);
      index["crc32"][name] = sum;
    };
    add(kState, std::array<std::string_view, 2>{state.dump(2), "\n"});
    add(kWeights, SafetensorsFile(tensors.weights).pieces());
    add(kOptimizer, SafetensorsFile(Moments(tensors)).pieces());
    WriteFile(draft / kIndex, std::array<std::string_view, 2>{index.dump(2), "\n"});
  });
}

Progress ReadCheckpoint(const fs::path& folder, const Run& run, const TrainingTensors& tensors) {
  try {
    const CheckedFiles files(folder);
    const Progress progress =
        files.Read(kState, [&](std::string_view text) { return ParseState(text, run); });
    files.Read(kWeights, [&](std::string_view file) { ReadSafetensors(file, tensors.weights); });
    files.Read(kOptimizer, [&](std::string_view file) { ReadSafetensors(file, Moments(tensors)); });
    return progress;
  } catch (const BadInput& error) {
    throw BadInput("cannot resume from the checkpoint " + folder.string() + ": " + error.what());
  }
}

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
