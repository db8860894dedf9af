// A run, as the trainer is given it.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/architectures/family.h"
#include "common/settings/settings.h"
#include "worker/trainer/protocol/fields.h"

namespace fairsweep::trainer {

// The run or its files are at fault, as opposed to the machine or the trainer.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The held-out examples again, with that share of their text corrupted.
struct CorruptedCopy {
  double rate = 0;
  std::string valid_path;
  std::string test_path;  // Set if the run has a test split.
};

struct Data {
  int64_t vocabulary = 256;
  int64_t classes = 0;  // 0 for a language model.
  std::string train_path;
  std::string valid_path;
  std::string test_path;  // May be empty.
  std::vector<CorruptedCopy> corrupted;
  std::string embedding_path;  // The values of the manifest's frozen parameter, if it has one.
};

// None of this changes a result.
struct Checkpoints {
  std::string folder;  // Empty for a run that writes nothing.
  double every_seconds = 300;
  std::string resume_from;          // Empty for a run from the start.
  bool resume_is_optional = false;  // If that checkpoint will not do, train from the start.
  bool remove_previous = false;     // For a run by hand, which has no worker to remove them.
};

struct Run {
  const Family* family = nullptr;
  Options options;  // Resolved.
  Recipe recipe;
  Data data;
  uint64_t seed = 0;
  std::string device = "cpu";
  Checkpoints checkpoints;
  // For a trial: the steps after which it is scored on part of the validation data, and the one at
  // which it is to stop. Neither changes what is trained.
  std::vector<int64_t> rungs;
  std::optional<int64_t> halt_at;

  bool classifies() const { return family->task == Task::kClassification; }
  DataShape shape() const { return {data.vocabulary, recipe.context, data.classes}; }
  Manifest BuildManifest() const { return family->manifest(options, shape()); }
};

// Reads a run's JSON and fills in defaults. Opens no file. Throws BadInput.
Run ParseRun(std::string_view text);

// A run's settings are its family, options, recipe and seed: all that decides its result, apart
// from the data. They have the same keys as in a run's JSON.
nlohmann::json SettingsToJson(const Run& run);
Run ParseSettings(const Field& field);

}  // namespace fairsweep::trainer
