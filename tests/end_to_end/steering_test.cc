#include <limits>
#include <map>
#include <set>

#include "tests/end_to_end/sweep_files.h"
#include "tests/support/cluster.h"

namespace fairsweep {
namespace {

using nlohmann::json;

TEST(Steering, ASweepFindsItsRateAndSpendsSeedsOnTheClosePair) {
  Cluster cluster;
  cluster.StartWorker({"--slots", "2"});
  const json report = cluster.Json({"run", WriteSweep(cluster.folder(), R"(
recipe: {budget: 30720, context: 16, batch: 16}
architectures:
  one:  {family: transformer, layers: 1, width: 16, ffn: 32}
  twin: {family: transformer, layers: 1, width: 16, ffn: 33}
  weak: {family: transformer, layers: 1, width: 1, heads: 1}
grid: {lr: [4e-4, 2e-3]}
bracket: true
margin: 0.001%  # Too small to be shown, but it keeps the tie from being given up.
seeds: {min: 3, max: 8})")});

  std::map<std::string, std::map<double, json>> cells;
  for (const json& cell : report["cells"]) {
    cells[cell["axes"]["architecture"]][std::stod(cell["axes"]["lr"].get<std::string>())] = cell;
  }
  for (const auto& [name, by_rate] : cells) {
    SCOPED_TRACE(name);
    const auto best = std::ranges::min_element(by_rate, {}, [](const auto& entry) {
      return entry.second.value("mean", std::numeric_limits<double>::infinity());
    });
    EXPECT_GT(best->first, 2e-3);
    EXPECT_LT(best->first, by_rate.rbegin()->first);
    EXPECT_EQ(by_rate.size(), cells["one"].size());
    EXPECT_EQ(best->second["n"] == 8, name != "weak");
    EXPECT_EQ(by_rate.begin()->second["n"], 3);
  }
  std::multiset<std::string> outcomes;
  for (const json& verdict : report["verdicts"]) {
    outcomes.insert(verdict["outcome"].get<std::string>());
  }
  EXPECT_THAT(outcomes,
              testing::ElementsAre("OUTCOME_WITHIN_NOISE", "OUTCOME_WORSE", "OUTCOME_WORSE"));
  for (const json& finding : report["findings"]) EXPECT_NE(finding["code"], "lr-unbracketed");
}

}  // namespace
}  // namespace fairsweep
