#include "tests/faults/scene.h"

#include <algorithm>
#include <tuple>

#include "common/base/files.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;
using Point = std::tuple<std::string, int64_t, double>;

// Of the run's latest attempt, less the metrics that measure time.
std::vector<Point> Curves(const Cluster& cluster, const std::string& run) {
  std::vector<Point> points;
  v1::ListMetricsRequest request;
  request.set_run(run);
  do {
    const auto page = Must(cluster.connection().Call(&Sweeps::ListMetrics, request));
    for (const v1::MetricPoint& point : page.points()) {
      if (absl::StrContains(point.name(), "second")) continue;
      points.emplace_back(point.name(), point.step(), point.value());
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return points;
}

}  // namespace

v1::SweepSpec Scene::HoldableSpec(int seeds, std::string_view more) {
  v1::SweepSpec spec = TinySpec({8}, seeds, more);
  auto& recipe = *spec.mutable_recipe()->mutable_fields();
  recipe["budget"].set_number_value(kSteps * recipe["batch"].number_value() *
                                    recipe["context"].number_value());
  return spec;
}

Scene::Scene(const Arguments& server_flags) : Cluster(server_flags) {
  const std::string trainer = absl::StrCat("'", ProgramPath("fairsweep-trainer"), "'");
  Must(WriteFileAtomically(folder().path() / "holding-trainer",
                           absl::StrCat("#!/bin/sh\n[ $# -eq 0 ] || exec ", trainer, " \"$@\"\n",
                                        "exec '", ToolPath("python"), "' -S '",
                                        SourcePath("tests/faults/holding_trainer.py").string(),
                                        "' '", folder().path().string(), "' ", trainer, "\n"),
                           0777));
}

void Scene::Hold(int seed, int64_t step) const {
  folder().Write(absl::StrCat("hold-", seed, "-", step), "");
}

pid_t Scene::AwaitHeld(int seed) const {
  const fs::path answer = folder().path() / absl::StrCat("held-", seed);
  Await([&] { return exists(answer); });
  const pid_t trainer = std::stoi(Must(ReadFile(answer)));
  remove(answer);
  return trainer;
}

Arguments Scene::WorkerFlags(const std::string& name, const Arguments& more) const {
  Arguments flags = {"--name",  name,          "--device",  "cpu",
                     "--cache", CacheOf(name), "--trainer", folder().path() / "holding-trainer"};
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

fs::path Scene::CacheOf(const std::string& name) const {
  return folder().path() / ("cache-" + name);
}

Command Scene::Service(std::string_view program, const Arguments& arguments) const {
  Command command = Cli(arguments);
  command.arguments.front() = ProgramPath(program);
  command.out = command.err = folder().path() / absl::StrCat(program, ".log");
  return command;
}

std::vector<v1::Attempt> Scene::Attempts(int seed) const {
  v1::GetRunRequest request;
  request.set_run(RunOf(seed).id());
  const v1::GetRunResponse run = Must(connection().Call(&Sweeps::GetRun, request));
  return {run.attempts().begin(), run.attempts().end()};
}

std::vector<v1::AttemptState> Scene::AttemptStates(int seed) const {
  std::vector<v1::AttemptState> states;
  for (const v1::Attempt& attempt : Attempts(seed)) states.push_back(attempt.state());
  return states;
}

v1::Worker Scene::WorkerNamed(std::string_view name) const {
  const auto listed = Must(Call(&Sweeps::ListWorkers, R"({"include_gone": true})"));
  const auto found = std::ranges::find(listed.workers(), name, &v1::Worker::name);
  return found == listed.workers().end() ? v1::Worker() : *found;
}

void Scene::AwaitState(int seed, v1::RunState state) const {
  Await([&] { return RunOf(seed).state() == state; });
}

void Scene::AwaitCheckpoint(int seed, int64_t step) const {
  const std::string query = absl::StrCat("SELECT checkpoint_step >= ", step,
                                         " FROM runs WHERE hash = '", RunOf(seed).id(), "'");
  Await([&] { return Sql(query) == "t"; });
}

void Scene::AwaitContact(std::string_view worker, absl::Duration duration) const {
  const auto last_seen = [&] { return FromProto(WorkerNamed(worker).last_seen_time()); };
  const absl::Time before = last_seen();
  Await([&] { return last_seen() > before; });
  const absl::Time start = last_seen();
  Await([&] { return last_seen() > start + duration; });
}

void Scene::ExpectSameAsUnbroken(int seed) const {
  AwaitState(seed, v1::RUN_STATE_SUCCEEDED);
  const v1::Run run = RunOf(seed);
  const std::vector<Point> curves = Curves(*this, run.id());
  const v1::Attempt attempt = Attempts(seed).back();
  EXPECT_EQ(std::ranges::count(curves, "train_loss", [](const Point& p) { return get<0>(p); }),
            kSteps);

  Must(Call(&Sweeps::RerunRuns,
            absl::StrCat(R"({"sweep": "test", "filter": {"seeds": [)", seed, "]}}")));
  AwaitState(seed, v1::RUN_STATE_SUCCEEDED);
  const v1::Attempt unbroken = Attempts(seed).back();
  ASSERT_GT(unbroken.number(), attempt.number());
  ASSERT_FALSE(unbroken.has_resumed_from_step());
  EXPECT_EQ(run.value(), RunOf(seed).value());
  EXPECT_EQ(curves, Curves(*this, run.id()));
  EXPECT_TRUE(attempt.has_weights());
  EXPECT_EQ(attempt.weights().sha256(), unbroken.weights().sha256());
}

}  // namespace fairsweep
