// Each family learns from real data, through the whole service.

#include <cmath>
#include <map>

#include "absl/strings/str_replace.h"
#include "tests/support/cluster.h"
#include "tests/support/places.h"

namespace fairsweep {
namespace {

using nlohmann::json;

class LearningTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(data)) GTEST_SKIP() << data << " is absent";
  }

  // The cells' means, by architecture.
  std::map<std::string, double> Train(std::string_view sweep) const {
    Cluster cluster;
    cluster.StartWorker();
    const std::string file =
        cluster.folder().Write("sweep.yaml", absl::StrReplaceAll(sweep, {{"DATA", data.string()}}));
    const json report = cluster.Json({"run", file});
    std::map<std::string, double> means;
    for (const json& cell : report["cells"]) means[cell["axes"]["architecture"]] = cell["mean"];
    return means;
  }

  const std::filesystem::path data = PublicDataPath();
};

double UnigramEntropy(std::string_view text) {
  std::map<char, double> counts;
  for (const char c : text) ++counts[c];
  double entropy = 0;
  for (const auto& [c, count] : counts) {
    const double share = count / static_cast<double>(text.size());
    entropy -= share * std::log(share);
  }
  return entropy;
}

TEST_F(LearningTest, LanguageModelsBeatTheUnigramEntropy) {
  const double entropy = UnigramEntropy(Must(ReadFile(data / "shakespeare/input.txt")));
  const std::map<std::string, double> losses = Train(R"(
data: {train: "DATA/shakespeare/input.txt", tokenizer: chars}
recipe: {budget: 100K, context: 32, batch: 8, lr: 3e-3}
architectures:
  cw: {family: cw_node, layers: 1, width: 16, parameters: 30K, external_share: [1, 0.7, 0.3]}
  looped: {family: decoder, layers: 1, loops: 2, width: 32, heads: 2}
  surface: {family: hypersurface, layers: 1, loops: 2, width: 32, heads: 2, waves: 8, modulation: true}
seeds: 1)");
  EXPECT_EQ(losses.size(), 5);
  for (const auto& [name, loss] : losses) EXPECT_LT(loss, entropy - 0.3) << name;
}

TEST_F(LearningTest, ClassifiersOf123KParametersPassSeventyPercentOnSst2) {
  const std::map<std::string, double> accuracies = Train(R"(
task: classification
data:
  train: "DATA/sst2/train.tsv"
  valid: "DATA/sst2/dev.tsv"
  tokenizer: {wordpiece: "DATA/tokenizers/bert-base-uncased-vocab.txt"}
recipe: {budget: 0.5 epochs, batch: 64, lr: 1e-2}
architectures:
  bert: {family: bert, layers: 4, width: 4, heads: 2, ffn: 8}
  fourier: {family: fourier, layers: 4, width: 4, ffn: 8}
seeds: 1)");
  EXPECT_EQ(accuracies.size(), 2);
  for (const auto& [name, accuracy] : accuracies) EXPECT_GT(accuracy, 0.7) << name;
}

}  // namespace
}  // namespace fairsweep
