#include "worker/trainer/checkpoints/checkpoint.h"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>

#include "common/architectures/numerics.h"
#include "worker/trainer/checkpoints/crc32.h"
#include "worker/trainer/data/mapped_file.h"
#include "worker/trainer/protocol/fields.h"
#include "worker/trainer/system/durable_files.h"

namespace fairsweep::trainer {
namespace {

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
  return {.step = step,
          .optimizer_steps = state.Require("optimizer_steps").Integer(1, step),
          .train_loss = state.Require("train_loss").Real(-kUnbounded, kUnbounded),
          .train_seconds = state.Require("train_seconds").Real(0, kUnbounded)};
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
                      {"train_seconds", progress.train_seconds}};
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

}  // namespace fairsweep::trainer
