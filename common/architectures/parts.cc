#include "common/architectures/parts.h"

#include <cmath>

namespace fairsweep {
namespace {

double InverseRoot(int64_t n) { return 1 / std::sqrt(static_cast<double>(n)); }

Distribution WeightDistribution(const std::string& init, ParameterRole role, int64_t fan_in) {
  if (init == "fan_in") return Distribution::Normal(InverseRoot(fan_in));
  if (init == "gpt2") return Distribution::Normal(0.02);
  // What nn.Embedding does, and what nn.Linear and nn.Conv1d do.
  const bool embedding =
      role == ParameterRole::kTokenEmbedding || role == ParameterRole::kPositionEmbedding;
  return embedding ? Distribution::Normal(1) : Distribution::Uniform(InverseRoot(fan_in));
}

}  // namespace

OptionSpec LayersOption() {
  return {.name = "layers", .help = "Number of blocks", .min = 1, .max = 1024};
}

OptionSpec WidthOption() {
  return {.name = "width", .help = "Channels of the residual stream", .min = 1, .max = kMaxWidth};
}

OptionSpec FeedForwardOption(int64_t default_widths) {
  return {.name = "ffn",
          .help = "Hidden channels of the feed-forward layer",
          .min = 1,
          .max = 16 * kMaxWidth,
          .default_multiple = MultipleOf{"width", default_widths}};
}

OptionSpec InitOption() {
  return {.name = "init",
          .type = OptionType::kChoice,
          .help = "How embeddings, matrices and convolution taps start",
          .choices = {"fan_in", "gpt2", "torch"},
          .default_value = std::string("fan_in")};
}

std::string BlockPrefix(int64_t layer) { return "blocks." + std::to_string(layer) + "."; }

ManifestBuilder::ManifestBuilder(const Options& options)
    : width_(IntegerOption(options, "width")), init_(ChoiceOption(options, "init")) {}

void ManifestBuilder::AddTokenEmbedding(int64_t vocabulary) {
  AddWeight("tokens", vocabulary, width_, ParameterRole::kTokenEmbedding);
}

void ManifestBuilder::AddPositionEmbedding(int64_t context, bool ternary) {
  AddWeight("positions", context, width_, ParameterRole::kPositionEmbedding, ternary);
}

void ManifestBuilder::AddHead(int64_t vocabulary) {
  AddNorm("final_norm");
  AddWeight("head", vocabulary, width_, ParameterRole::kHead);
}

void ManifestBuilder::AddMatrix(const std::string& name, int64_t out, int64_t in) {
  AddWeight(name, out, in, ParameterRole::kMatrix);
}

void ManifestBuilder::AddConvolution(const std::string& name, int64_t kernel) {
  AddWeight(name, width_, kernel, ParameterRole::kConvolution);
}

void ManifestBuilder::AddNorm(const std::string& name) {
  AddVector(name + ".weight", Distribution::Constant(1), ParameterRole::kNorm);
  AddVector(name + ".bias", Distribution::Constant(0), ParameterRole::kNorm);
}

void ManifestBuilder::AddRecurrence(const std::string& name) {
  AddVector(name + ".a", Distribution::Constant(1.5), ParameterRole::kRecurrence);
  AddVector(name + ".b", Distribution::Normal(InverseRoot(width_)), ParameterRole::kRecurrence);
  AddVector(name + ".c", Distribution::Normal(InverseRoot(width_)), ParameterRole::kRecurrence);
}

void ManifestBuilder::AddFeedForward(const std::string& name, int64_t hidden) {
  AddNorm(name + ".norm");
  AddMatrix(name + ".up", hidden, width_);
  AddMatrix(name + ".down", width_, hidden);
}

void ManifestBuilder::AddWeight(const std::string& name, int64_t rows, int64_t columns,
                                ParameterRole role, bool ternary) {
  manifest_.parameters.push_back(
      {name, {rows, columns}, WeightDistribution(init_, role, columns), role, ternary});
}

void ManifestBuilder::AddVector(const std::string& name, Distribution initial, ParameterRole role) {
  manifest_.parameters.push_back({name, {width_}, initial, role, /*ternary=*/false});
}

}  // namespace fairsweep
