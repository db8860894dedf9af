#include "bench/scheduler/rig.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "bench/scheduler/measure.h"
#include "common/base/files.h"
#include "common/process/process.h"
#include "tests/support/places.h"

namespace fairsweep::bench {

Rig::Rig(int slots, std::string_view architecture)
    : worker_(cluster_.StartWorker({"--slots", absl::StrCat(slots)})), architecture_(architecture) {
  const std::string text = Must(ReadFile(SourcePath("examples/quickstart/opticks.txt")));
  std::string corpus;
  while (corpus.size() < 16'000'000) corpus += text;
  cluster_.folder().Write("train.txt", corpus);
  cluster_.folder().Write("valid.txt", text.substr(0, 400));
  tokens_per_second_ = Train(/*steps=*/8, slots).tokens_per_second;
}

int64_t Rig::StepsFor(double seconds) const {
  return 10 * std::max<int64_t>(1, std::llround(seconds * tokens_per_second_ / kStepTokens / 10));
}

Rig::Outcome Rig::Train(int64_t steps, int seeds, std::string_view recipe, std::string_view more) {
  std::vector<int> fresh(seeds);
  std::iota(fresh.begin(), fresh.end(), seeds_used_);
  seeds_used_ += seeds;
  const std::string file = cluster_.folder().Write(
      "sweep.yaml",
      absl::StrFormat("name: bench\nbracket: false\ndata: {train: train.txt, valid: valid.txt}\n"
                      "architectures: {model: %s}\nrecipe: {budget: %d%s%s}\nseeds: [%s]\n%s\n",
                      architecture_, steps * kStepTokens, recipe.empty() ? "" : ", ", recipe,
                      absl::StrJoin(fresh, ", "), more));
  if (const ProcessResult ran = cluster_.Run({"run", file}); ran.status.code != 0) {
    throw std::runtime_error("the sweep did not finish: " + ran.err);
  }

  double train_seconds = 0;
  std::vector<double> speeds;
  for (const v1::Run& run : cluster_.Runs("bench")) {
    if (!run.has_value()) throw std::runtime_error("a run has no result: " + run.error());
    train_seconds += run.metrics().at("train_seconds");
    speeds.push_back(run.tokens_per_second());
  }
  const std::string seconds = cluster_.Sql(R"sql(
    SELECT extract(epoch FROM (SELECT max(ended_at) FROM attempts) - max(created_at))
    FROM sweeps)sql");
  return {std::stod(seconds), train_seconds, Median(speeds)};
}

double Rig::TrainBare(int trainers) const {
  auto run = nlohmann::json::parse(cluster_.Sql("SELECT config FROM cells ORDER BY sweep_id DESC"));
  run["data"] = {{"train", {{"path", cluster_.folder().path() / "train.txt"}}},
                 {"valid", {{"path", cluster_.folder().path() / "valid.txt"}}}};
  const std::string file = cluster_.folder().Write("bare.json", run.dump());
  const auto train = [&] {
    const ProcessResult ran =
        Must(RunToCompletion({.arguments = {ProgramPath("fairsweep-trainer"), file}}));
    for (const std::string_view line : absl::StrSplit(ran.out, '\n')) {
      if (!absl::StrContains(line, "tokens_per_second")) continue;
      return nlohmann::json::parse(line).at("tokens_per_second").get<double>();
    }
    throw std::runtime_error("the trainer did not finish: " + ran.out + ran.err);
  };
  std::vector<std::future<double>> speeds(trainers);
  for (auto& speed : speeds) speed = std::async(std::launch::async, train);
  double sum = 0;
  for (auto& speed : speeds) sum += speed.get();
  return sum;
}

double Rig::TrainerMegabytes() const {
  double most = 0;
  for (const ProcessEntry& process : ListProcesses()) {
    if (process.parent != worker_.pid() || process.is_zombie) continue;
    most = std::max(most, PeakMegabytes(process.pid));
  }
  if (most == 0) throw std::runtime_error("the worker has no trainer");
  return most;
}

}  // namespace fairsweep::bench
