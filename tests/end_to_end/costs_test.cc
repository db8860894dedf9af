// What models cost, comparisons at equal cost, and power laws.

#include "tests/support/cluster.h"
#include "tests/support/must.h"
#include "tests/support/places.h"
#include "tests/support/specs.h"

namespace fairsweep {
namespace {

class Costs : public testing::Test {
 protected:
  Costs() { cluster.folder().Write("text.txt", SampleText()); }

  std::string File(const std::string& yaml) const {
    return cluster.folder().Write("sweep.yaml", yaml);
  }

  static nlohmann::json Helper(const std::string& script, Arguments arguments) {
    arguments.insert(arguments.begin(),
                     {ToolPath("python"), "-B", SourcePath("tests/end_to_end/" + script)});
    const ProcessResult result = Must(RunToCompletion({.arguments = arguments}, absl::Minutes(5)));
    EXPECT_TRUE(result.status.ok()) << result.err;
    return nlohmann::json::parse(result.out);
  }

  void ExpectPyTorchsFlops(const std::string& yaml, int context, int length) const {
    const nlohmann::json plan = cluster.Json({"plan", File(yaml)});
    const nlohmann::json counts =
        Helper("count_flops.py", {cluster.folder().Write("plan.json", plan.dump()),
                                  absl::StrCat(context), absl::StrCat(length)});
    ASSERT_EQ(counts.size(), plan["cells"].size());
    for (size_t i = 0; i < counts.size(); ++i) {
      const double ratio =
          plan["cells"][i]["flops_per_token"].get<double>() / counts[i].get<double>();
      std::cout << absl::StrFormat("%.4f %s\n", ratio, plan["cells"][i]["axes"].dump());
      EXPECT_NEAR(ratio, 1, 0.05) << plan["cells"][i]["axes"];
    }
  }

  static int64_t BytesOf(const nlohmann::json& cell, const char* field = "packed_bytes") {
    return std::stoll(cell[field].get<std::string>());
  }

  Cluster cluster;
};

TEST_F(Costs, EveryFamilysFlopsAreThoseThatPyTorchCounts) {
  ExpectPyTorchsFlops(R"(
data: {train: text.txt}
recipe: {context: 96, budget: 1M, lr: 0.01}
architectures:
  tf: {family: transformer, layers: 2, width: 32}
  gated: {family: gated_ssm, layers: 2, width: 24}
  routed: {family: routed, layers: 3, width: 32}
  cw: {family: cw_node, layers: 2, width: 8, internal_width: [0, 24]}
  looped: {family: decoder, layers: 2, width: 16, loops: [1, 3]}
  surface: {family: hypersurface, layers: 1, width: 16, loops: 4, waves: 32, modulation: [false, true]}
  recurrent: {family: hypersurface, layers: 1, width: 16, loops: 4, surface: none, modulation: true}
)",
                      96, 96);
  std::string table = "text,label\n";
  for (int i = 0; i < 100; ++i) absl::StrAppendFormat(&table, "%040d,%d\n", i, i % 2);
  cluster.folder().Write("table.csv", table);
  ExpectPyTorchsFlops(R"(
task: classification
data: {train: table.csv}
recipe: {context: 48, budget: 1 epoch, lr: 0.01}
architectures:
  bert: {family: bert, layers: 2, width: 64}
  fourier: {family: fourier, layers: 2, width: 96}
)",
                      48, 40);
}

TEST_F(Costs, BytesFitEachPrecisionAndAreWhatTheWeightsPackTo) {
  cluster.StartWorker({"--slots", "2"});
  const nlohmann::json report = cluster.Json({"run", File(R"(
data: {train: text.txt, tokenizer: chars}
recipe: {context: 16, batch: 4, budget: 640, lr: 0.01}
architectures:
  tf: {family: transformer, layers: 1, bytes: 16KB}
  routed: {family: routed, layers: 2, bytes: 16 kb}
grid: {precision: [fp32, bf16, ternary]}
seeds: 1
)")});
  Arguments files;
  for (const v1::Run& run : cluster.Runs("1")) {
    files.push_back(cluster.folder().path() /
                    absl::StrCat(run.axes().at("precision"), "-", files.size()));
    cluster.Json({"download", run.id(), "--output", files.back()});
  }
  const nlohmann::json sizes = Helper("pack_weights.py", files);
  ASSERT_EQ(sizes.size(), 6);
  for (size_t i = 0; i < sizes.size(); ++i) {
    EXPECT_EQ(BytesOf(report["cells"][i]), sizes[i]);
    EXPECT_THAT(BytesOf(report["cells"][i]),
                testing::AllOf(testing::Le(16'000), testing::Ge(15'520)));
  }
  EXPECT_GT(BytesOf(report["cells"][2], "parameters"),
            10 * BytesOf(report["cells"][0], "parameters"));
  EXPECT_THAT(report["findings"].dump(), testing::Not(testing::HasSubstr("parameter-mismatch")));
  EXPECT_GT(report["cells"][0]["cpu_seconds"]["mean"], 0);
}

TEST_F(Costs, ABudgetOfFlopsBuysEachCellItsOwnStepsAndCommandsDeclareTheirs) {
  const std::string start = R"(
data: {train: text.txt}
recipe: {context: 32, batch: 4, budget: 2 GFLOPs, lr: 0.01}
architectures:
  tf: {family: transformer, layers: 2, width: [8, 32]}
  mine: {command: [echo, "{steps}"]}
)";
  const nlohmann::json cells = cluster.Json(
      {"plan", File(start + "costs: {mine: {flops_per_token: 1e5, packed_bytes: 2KiB}}")})["cells"];
  for (const nlohmann::json& cell : cells) {
    const double step = 32 * 4 * cell["flops_per_token"].get<double>();
    EXPECT_EQ(BytesOf(cell, "steps"), static_cast<int64_t>(2e9 / step));
    EXPECT_THAT(cell["train_flops"].get<double>(),
                testing::AllOf(testing::Le(2e9), testing::Gt(2e9 - step)));
  }
  // Keys and values of two layers, in fp32.
  EXPECT_EQ(BytesOf(cells[0], "state_bytes"), 2 * 2 * 32 * 8 * 4);
  EXPECT_EQ(BytesOf(cells[2]), 2048);
  EXPECT_THAT(cluster.Run({"plan", File(start)}).err,
              testing::HasSubstr("give its `flops_per_token` under `costs`"));
  EXPECT_THAT(cluster.Run({"plan", File(start + "costs: {tf: {packed_bytes: 1KB}}")}).err,
              testing::HasSubstr("only commands declare costs"));
}

TEST_F(Costs, TiersGetPowerLawsTheirCrossingAndTheCellsThatNothingBeats) {
  cluster.StartWorker({"--allow-commands", "--slots", "2"});
  cluster.folder().Write("law.awk", R"(BEGIN {
    loss = factor * (size / 1000) ^ power * (1 + 0.001 * ((seed * size / 1000 + seed * seed) % 7))
    printf "{\"val_loss\": %.9f, \"packed_bytes\": %d}\n", loss, 4 * size
  })");
  const nlohmann::json report = cluster.Json({"run", File(R"(
seeds: 4
architectures:
  flat: {command: 'awk -v factor=3 -v power=-0.1 -v size={parameters} -v seed={seed} -f law.awk', parameters: [1K, 10K, 100K, 1M]}
  steep: {command: 'awk -v factor=4.2 -v power=-0.2 -v size={parameters} -v seed={seed} -f law.awk', parameters: [1K, 10K, 100K, 1M]}
)")});
  ASSERT_EQ(report["scalings"].size(), 1);
  const nlohmann::json& scaling = report["scalings"][0];
  EXPECT_NEAR(scaling["laws"][0]["exponent"].get<double>(), -0.2, 0.001);
  EXPECT_NEAR(scaling["laws"][1]["exponent"].get<double>(), -0.1, 0.001);
  EXPECT_NEAR(scaling["crossing"].get<double>(), 1000 * std::pow(1.4, 10), 300);
  EXPECT_THAT(
      scaling["summary"].get<std::string>(),
      testing::MatchesRegex(
          "from 1K to 1M parameters, .* for flat: the slopes differ .*cross near 28.9K .*"));
  std::vector<bool> unbeaten;
  for (const nlohmann::json& cell : report["cells"]) unbeaten.push_back(cell["unbeaten_on_bytes"]);
  EXPECT_THAT(unbeaten, testing::ElementsAre(true, true, false, false, false, false, true, true));
  EXPECT_THAT(
      cluster.Run({"report", "1", "--html", "-"}).out,
      testing::AllOf(testing::HasSubstr(R"(id="scaling")"), testing::HasSubstr("marker faint")));

  const nlohmann::json below = cluster.Json({"run", File(R"(
seeds: 4
architectures:
  flat: {command: 'awk -v factor=3 -v power=-0.1 -v size={parameters} -v seed={seed} -f law.awk', parameters: [1K, 3K, 10K]}
  steep: {command: 'awk -v factor=4.2 -v power=-0.2 -v size={parameters} -v seed={seed} -f law.awk', parameters: [1K, 3K, 10K]}
)")})["scalings"][0];
  EXPECT_FALSE(below.contains("crossing"));
  EXPECT_THAT(below["summary"].get<std::string>(),
              testing::HasSubstr("do not cross within what was run"));
}

TEST_F(Costs, AModelIsNotBlamedForTimeInWhichItDidNotRun) {
  cluster.StartWorker({"--allow-commands"});
  cluster.folder().Write("timed.py", R"(
import sys, time
loss, work, wall, seed = map(float, sys.argv[1:])
while time.process_time() < work:
    pass
print({"val_loss": loss + seed / 100, "train_seconds": wall + seed / 100})
)");
  const auto findings = [&](double work) {
    const std::string python = ToolPath("python");
    const nlohmann::json sweep = {
        {"architectures",
         {{"plain", {{"command", {python, "timed.py", "2", "0.2", "1", "{seed}"}}}},
          {"slow", {{"command", {python, "timed.py", "1", absl::StrCat(work), "3", "{seed}"}}}}}}};
    return cluster.Json({"run", File(sweep.dump())})["findings"].dump();
  };
  EXPECT_THAT(findings(0.2), testing::Not(testing::HasSubstr("wall-clock")));
  EXPECT_THAT(findings(0.5), testing::HasSubstr("times the processor time"));
  EXPECT_THAT(cluster.Run({"report", "1", "--html", "-"}).out,
              testing::HasSubstr("s of CPU (3.01 s wall)"));
}

}  // namespace
}  // namespace fairsweep
