#include <set>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

std::string TrackerFile(std::string_view name) { return PublicDataPath("trackers") / name; }

// `columns` is the metric, the architecture and the seed.
void ExpectScipysPValues(const json& report, const std::string& file, const Arguments& columns) {
  Arguments command{ToolPath("python"), SourcePath("tests/end_to_end/welch_reference.py"), file};
  command.insert(command.end(), columns.begin(), columns.end());
  const ProcessResult python = Must(RunToCompletion({.arguments = command}));
  ASSERT_EQ(python.status.code, 0) << python.err;
  const json tests = json::parse(python.out);
  ASSERT_EQ(report["verdicts"].size(), tests.size() * (tests.size() - 1) / 2);
  for (const json& verdict : report["verdicts"]) {
    const json& expected = tests.at(verdict["candidate"]["architecture"].get<std::string>())
                               .at(verdict["baseline"]["architecture"].get<std::string>());
    const double p = expected[1];
    EXPECT_NEAR(verdict.at("delta"), expected[0], 1e-12) << verdict;
    EXPECT_NEAR(verdict.at("p_value"), p, p * 1e-9) << verdict;
  }
}

TEST(Import, ToglsDepthsGetScipysPValues) {
  const std::string file = TrackerFile("wandb_togl_mnist_gcn.csv");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent";
  const Cluster cluster;
  Arguments import{"import", file,    "--name",     "togl",   "--metric", "test_acc",
                   "--by",   "depth", "--maximize", "--seed", "seed"};
  const ProcessResult wrong_seed = cluster.Run(import);
  EXPECT_EQ(wrong_seed.status.code, 2);
  EXPECT_THAT(wrong_seed.err, HasSubstr("did you mean --seed 'training_seed'?"));

  import.back() = "training_seed";
  EXPECT_EQ(cluster.Json(import)["sweep"]["run_counts"]["succeeded"], 20);
  const json report = cluster.Json({"report", "togl"});
  ExpectScipysPValues(report, file, {"test_acc", "depth", "training_seed"});
  EXPECT_EQ(report["verdicts"][0]["candidate"]["architecture"], "2");
  EXPECT_EQ(report["verdicts"][0]["outcome"], "OUTCOME_BETTER");
}

TEST(Import, ParseqsCrashesAndRepeatsAreToldAndTheRestGetsScipysPValues) {
  const std::string file = TrackerFile("wandb_parseq.csv");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent";
  const Cluster cluster;
  Arguments import{"import", file,     "--name", "parseq", "--metric",  "final_test_tree_acc",
                   "--by",   "domain", "--seed", "seed",   "--maximize"};
  const ProcessResult repeated = cluster.Run(import);
  EXPECT_EQ(repeated.status.code, 2);
  EXPECT_THAT(repeated.err, AllOf(HasSubstr("'publications' is repeated"), HasSubstr("'dropout'")));
  EXPECT_EQ(cluster.Sql("SELECT count(*) FROM sweeps"), "0");

  import.insert(import.end(), {"--duplicates", "mean"});
  const json reply = cluster.Json(import);
  EXPECT_EQ(reply["sweep"]["run_counts"]["succeeded"], 22);
  EXPECT_EQ(reply["sweep"]["run_counts"]["failed"], 1);
  EXPECT_EQ(reply["sweep"]["run_counts"]["cancelled"], 1);
  EXPECT_THAT(reply["notes"].get<Arguments>(),
              AllOf(Contains(HasSubstr("3 rows where 'State' is 'crashed'")),
                    Contains(HasSubstr("1 row where 'State' is 'running'")),
                    Contains(HasSubstr("1 row where 'final_test_tree_acc' is empty"))));
  ExpectScipysPValues(cluster.Json({"report", "parseq"}), file,
                      {"final_test_tree_acc", "domain", "seed"});
}

// The losses are those of github.com/mohamedhossammohamed/cw-node-empirical-research.
TEST(Import, OneRowForEachCellGivesSingleSeedAndNoWinner) {
  const Cluster cluster;
  cluster.folder().Write("cw.csv",
                         "model,parameters,loss\n"
                         "dense,500K,2.6452\ndense,1M,2.5470\ndense,3M,2.5430\ndense,5M,2.5800\n"
                         "70/30,500K,2.6052\n70/30,1M,2.6805\n70/30,3M,2.7756\n70/30,5M,2.5682\n"
                         "30/70,500K,2.6541\n30/70,1M,2.6020\n30/70,3M,2.5918\n30/70,5M,2.7140\n");
  const ProcessResult import =
      cluster.Run({"import", "cw.csv", "--metric", "loss", "--by", "model,parameters"});
  EXPECT_THAT(import.out, HasSubstr("(cw): 12 runs in 12 cells; 12 succeeded.")) << import.err;
  const json report = cluster.Json({"report", "cw"});
  EXPECT_EQ(report["verdicts"].size(), 12);
  for (const json& verdict : report["verdicts"]) EXPECT_EQ(verdict["outcome"], "OUTCOME_UNJUDGED");
  std::set<std::string> codes;
  for (const json& finding : report["findings"]) codes.insert(finding["code"].get<std::string>());
  EXPECT_THAT(codes, Contains("single-seed"));
}

TEST(Import, AJsonExportComesBackWithItsClaimsRuleAndLooks) {
  Cluster cluster;
  cluster.StartWorker();
  cluster.Json({"run", WriteSweep(cluster.folder(), R"(
grid: {lr: [1e-3, 1e-2]}
seeds: 2
rule: two-sigma
alpha: 0.1
correction: sweep
margin: 2%
compare:
  - {candidate: {architecture: routed}, against: {family: transformer}}
  - {candidate: {lr: 1e-2}, against: {lr: 1e-3}})")});
  cluster.Json({"extend", "tiny", "--seeds", "3"});
  cluster.Json({"watch", "tiny"});
  cluster.Json({"export", "tiny", "--output", "tiny.json"});
  EXPECT_EQ(cluster.Json({"import", "tiny.json", "--name", "copy"})["sweep"]["look_count"], 2);

  for (const Arguments& rule : {Arguments{}, Arguments{"--rule", "welch"}}) {
    const auto report = [&](const char* sweep) {
      Arguments command{"report", sweep};
      command.insert(command.end(), rule.begin(), rule.end());
      json reply = cluster.Json(command);
      reply.erase("sweep");
      // An imported sweep has no sweep file to change, so its remedies are worded otherwise.
      for (json& finding : reply["findings"]) finding.erase("remedy");
      return reply;
    };
    const json original = report("tiny");
    EXPECT_EQ(original["verdicts"].size(), 3);
    EXPECT_EQ(json::diff(original, report("copy")), json::array());
  }
}

TEST(Import, ACsvExportComesBackWithItsTextAndItsGaps) {
  const Cluster cluster;
  cluster.folder().Write("runs.jsonl", R"(
{"net": "=1+1<b>", "shift": -1, "seed": 0, "loss": 1.1}
{"net": "=1+1<b>", "shift": -1, "seed": 1, "loss": 1.3}
{"net": "=1+1<b>", "shift": -1, "seed": 2, "loss": NaN}
{"net": "学習/é,\"x\"", "seed": 0, "loss": 2.1}
{"net": "学習/é,\"x\"", "seed": 1, "loss": 2.4}
{"net": "学習/é,\"x\"", "seed": 2, "loss": null})");
  cluster.Json({"import", "runs.jsonl", "--metric", "loss", "--by", "net,shift", "--seed", "seed"});
  cluster.Json({"export", "runs", "--output", "again.csv"});
  cluster.Json({"import", "again.csv"});
  const json original = cluster.Json({"report", "runs"});
  const json again = cluster.Json({"report", "again"});
  EXPECT_EQ(original["cells"][0]["axes"], json({{"architecture", "=1+1<b>"}, {"shift", "-1"}}));
  EXPECT_EQ(original["verdicts"].size(), 1);
  EXPECT_EQ(again["cells"], original["cells"]);
  EXPECT_EQ(again["verdicts"], original["verdicts"]);
}

}  // namespace
}  // namespace fairsweep
