// Opens what earlier schemas left, as make_dump.py recorded it, under today's programs.

#include <cmath>

#include "absl/strings/match.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

using nlohmann::json;

// Later releases may add fields, and another machine's libm may round a statistic otherwise.
void ExpectToHold(const json& today, const json& recorded) {
  const json fields = today.flatten();
  const json recorded_fields = recorded.flatten();
  for (const auto& [path, value] : recorded_fields.items()) {
    ASSERT_TRUE(fields.contains(path)) << path;
    if (value.is_number_float()) {
      EXPECT_NEAR(fields[path], value, 1e-12 * std::max(1.0, std::abs(value.get<double>())))
          << path;
    } else {
      EXPECT_EQ(fields[path], value) << path;
    }
  }
}

class UpgradeTest : public testing::TestWithParam<int> {
 protected:
  explicit UpgradeTest(std::string_view dump = ".sql") {
    cluster.Sql("CREATE DATABASE earlier");
    const ProcessResult restored = Must(
        RunToCompletion({.arguments = {ToolPath("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1",
                                       "--file", File(dump), database}}));
    EXPECT_TRUE(restored.status.ok()) << restored.err;
    cluster.StartServer({"--database", database});
  }

  static std::string File(std::string_view ending) {
    return SourcePath(absl::StrCat("tests/upgrades/schema_", GetParam(), ending));
  }

  std::vector<double> TrainLoss(const std::string& run) const {
    const json reply = cluster.Json({"metrics", run, "--name", "train_loss"});
    std::vector<double> values;
    for (const json& point : reply["points"]) values.push_back(point["value"]);
    return values;
  }

  Cluster cluster;
  const std::string database = cluster.postgres().ConnectionString() + " dbname=earlier";
  const json record = json::parse(Must(ReadFile(File(".json"))));
};

TEST_P(UpgradeTest, AFinishedSweepHasItsReportCurvesAndWeights) {
  json finished = record["finished"];
  auto& sentence = finished["report"]["verdicts"][0]["summary"].get_ref<std::string&>();
  sentence.insert(sentence.find(':'), ", both at lr 0.01");
  const std::string token = cluster.folder().Write("token", record["token"].get<std::string>());
  ExpectToHold(cluster.Json({"report", "finished", "--token-file", token}), finished["report"]);
  ASSERT_EQ(cluster.Runs("finished").size(), finished["runs"].size());
  for (const auto& [id, run] : finished["runs"].items()) {
    EXPECT_EQ(json(TrainLoss(id)), run["train_loss"]);
    cluster.Json({"download", id, "--output", id});
    EXPECT_EQ(json(Sha256Hex(Must(ReadFile(cluster.folder().path() / id)))), run["weights"]);
  }
}

TEST_P(UpgradeTest, AnImportHasItsReportAndTheViewsHaveItsVerdict) {
  ExpectToHold(cluster.Json({"report", "imported"}), record["imported"]);
  const std::string query =
      "SELECT delta FROM monitoring.verdicts JOIN monitoring.sweeps USING (sweep_id) "
      "WHERE imported";
  const ProcessResult stored = Must(
      RunToCompletion({.arguments = {ToolPath("psql"), "--no-psqlrc", "-Atc", query, database}}));
  EXPECT_NEAR(std::stod(stored.out), record["imported"]["verdicts"][0]["delta"], 1e-12);
}

TEST_P(UpgradeTest, ANewSiblingStartsFromTheCachedStageOne) {
  cluster.folder().Write("text.txt", SampleText().substr(0, 4000));
  cluster.StartWorker();
  cluster.Json({"run", cluster.folder().Write("sibling.yaml", R"(
data: {train: text.txt}
recipe: {budget: 640, context: 16, batch: 4, precision: ternary, schedule: 90/10, stage2_lr: 1e-2}
architectures: {plain: {family: transformer, layers: 1, width: 4}}
seeds: 1)")});
  const std::string run = json{{"run", cluster.Runs("sibling").at(0).id()}}.dump();
  EXPECT_EQ(Must(cluster.Call(&Sweeps::GetRun, run)).attempts(0).resumed_from_step(), 9);
}

TEST_P(UpgradeTest, AnUnfinishedRunGoesOnFromItsCheckpoint) {
  const json& unfinished = record["unfinished"];
  cluster.StartWorker();
  cluster.Json({"watch", "unfinished"});
  const v1::GetRunResponse found =
      Must(cluster.Call(&Sweeps::GetRun, json{{"run", unfinished["id"]}}.dump()));
  ASSERT_EQ(found.attempts_size(), 2);
  EXPECT_GT(found.attempts(1).resumed_from_step(), 0);
  // Other processors round otherwise.
  constexpr double kTolerance = 1e-3;
  EXPECT_NEAR(found.run().value(), unfinished["value"], kTolerance);
  EXPECT_THAT(TrainLoss(unfinished["id"]),
              testing::Pointwise(testing::DoubleNear(kTolerance),
                                 unfinished["train_loss"].get<std::vector<double>>()));
}

INSTANTIATE_TEST_SUITE_P(Schema, UpgradeTest, testing::Values(1));

// Schema 1 has no record of what commands ran in.
class CommandsUpgradeTest : public UpgradeTest {
 protected:
  CommandsUpgradeTest() : UpgradeTest("_commands.sql") {}

  // Each run's attempt and value.
  std::vector<std::pair<int, double>> Results(const std::string& sweep) const {
    std::vector<std::pair<int, double>> results;
    for (const v1::Run& run : cluster.Runs(sweep)) results.emplace_back(run.attempt(), run.value());
    return results;
  }
  bool IsMixed(const std::string& sweep) const {
    return absl::StrContains(cluster.Run({"report", sweep}).out, "mixed-code");
  }
};

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

TEST_P(CommandsUpgradeTest, ResultsAreReadAndTrainedAgainUnlessAskedFor) {
  const auto first = ElementsAre(Pair(1, 1.0), Pair(1, 1.1), Pair(1, 2.0), Pair(1, 2.1));
  EXPECT_THAT(Results("1"), first);
  EXPECT_EQ(cluster.Json({"report", "1"})["verdicts"][0]["outcome"], "OUTCOME_WORSE");
  EXPECT_FALSE(IsMixed("1"));
  EXPECT_THAT(cluster.Run({"show", cluster.Runs("1")[0].id()}).out, HasSubstr("sh job 1 0"));
  EXPECT_THAT(cluster.Run({"extend", "1", "--seeds", "3"}).err, HasSubstr("Submit its file again"));

  cluster.StartWorker({"--allow-commands"});
  const std::string file = SourcePath("tests/upgrades/commands/finished.yaml");
  cluster.Json({"run", file, "--reuse"});
  EXPECT_THAT(Results("finished"), first);
  EXPECT_TRUE(IsMixed("finished"));

  EXPECT_THAT(cluster.Run({"run", file}).err, HasSubstr("training 4 runs again"));
  EXPECT_THAT(Results("finished"), testing::Each(testing::Key(2)));
  EXPECT_FALSE(IsMixed("finished"));
  EXPECT_EQ(cluster.Runs("finished")[0].id(), cluster.Runs("1")[0].id());
  EXPECT_THAT(Results("1"), first);
}

TEST_P(CommandsUpgradeTest, AnUnfinishedSweepFinishesAndSaysThatItIsMixed) {
  cluster.StartWorker({"--allow-commands"});
  cluster.Json({"watch", "unfinished"});
  EXPECT_THAT(Results("unfinished"), ElementsAre(Pair(1, 1.0), Pair(2, 2.0)));
  EXPECT_TRUE(IsMixed("unfinished"));
}

INSTANTIATE_TEST_SUITE_P(Schema, CommandsUpgradeTest, testing::Values(1));

}  // namespace
}  // namespace fairsweep
