#include "common/architectures/manifest.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fairsweep {
namespace {

int64_t CountIf(const Manifest& manifest, bool (*counts)(const ParameterSpec&)) {
  int64_t count = 0;
  for (const ParameterSpec& parameter : manifest.parameters) {
    if (counts(parameter)) count += parameter.ElementCount();
  }
  return count;
}

int64_t BytesOfNumber(Packing packing) { return packing == Packing::kBf16 ? 2 : 4; }

double InverseRoot(int64_t n) { return 1 / std::sqrt(static_cast<double>(n)); }

}  // namespace

bool IsEmbedding(ParameterRole role) {
  return role == ParameterRole::kTokenEmbedding || role == ParameterRole::kPositionEmbedding ||
         role == ParameterRole::kTypeEmbedding;
}

int64_t ParameterSpec::ElementCount() const {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

int64_t Manifest::FrozenCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return spec.frozen; });
}

int64_t Manifest::ParameterCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return !spec.frozen; });
}

int64_t Manifest::EmbeddingCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) {
    return !spec.frozen && (IsEmbedding(spec.role) || spec.role == ParameterRole::kHead);
  });
}

int64_t Manifest::FullPrecisionCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return !spec.frozen && !spec.ternary; });
}

int64_t Manifest::PackedBytes(Packing packing) const {
  // 3 to the 5th is 243. Each tensor has a scale too.
  constexpr int64_t kTritsInByte = 5;
  int64_t bytes = 0;
  for (const ParameterSpec& spec : parameters) {
    bytes += packing == Packing::kTernary && spec.ternary
                 ? (spec.ElementCount() + kTritsInByte - 1) / kTritsInByte + BytesOfNumber(packing)
                 : spec.ElementCount() * BytesOfNumber(packing);
  }
  return bytes;
}

double Manifest::FlopsPerToken() const {
  const int64_t weights = CountIf(*this, [](const ParameterSpec& spec) {
    return spec.role == ParameterRole::kMatrix || spec.role == ParameterRole::kHead ||
           spec.role == ParameterRole::kConvolution;
  });
  // Two operations each, once going forwards and once for the gradient of either factor.
  return std::round(6 * (static_cast<double>(weights) + other_multiply_adds));
}

int64_t Manifest::StateBytes(Packing packing) const {
  return static_cast<int64_t>(std::min(state_values, 1e18)) * BytesOfNumber(packing);
}

OptionSpec LayersOption() {
  return {.name = "layers", .help = "Number of blocks", .min = 1, .max = 1024};
}

OptionSpec WidthOption() {
  return {.name = "width", .help = "Channels of the residual stream", .min = 1, .max = kMaxWidth};
}

OptionSpec HeadsOption(int64_t default_heads) {
  return {.name = "heads",
          .help = "Attention heads; must divide width",
          .min = 1,
          .max = kMaxWidth,
          .default_value = default_heads};
}

OptionSpec FeedForwardOption(int64_t default_widths) {
  return {.name = "ffn",
          .help = "Hidden channels of the feed-forward layer",
          .min = 1,
          .max = 16 * kMaxWidth,
          .default_multiple = MultipleOf{"width", default_widths}};
}

OptionSpec InitOption(const std::string& default_init) {
  return {.name = "init",
          .type = OptionType::kChoice,
          .help = "How embeddings, matrices and convolution taps start",
          .choices = {"fan_in", "gpt2", "torch"},
          .default_value = default_init};
}

std::optional<OptionError> CheckHeads(const Options& options) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t heads = IntegerOption(options, "heads");
  if (width % heads == 0) return std::nullopt;
  return OptionError{"heads", "heads (" + std::to_string(heads) + ") must divide width (" +
                                  std::to_string(width) + ")"};
}

std::string BlockPrefix(int64_t layer) { return "blocks." + std::to_string(layer) + "."; }

ManifestBuilder::ManifestBuilder(const Options& options)
    : width_(IntegerOption(options, "width")), init_(ChoiceOption(options, "init")) {}

void ManifestBuilder::AddTokenEmbedding(int64_t vocabulary) {
  AddWeight("tokens", {vocabulary, width_}, ParameterRole::kTokenEmbedding);
}

void ManifestBuilder::AddPositionEmbedding(int64_t context, bool ternary) {
  AddWeight("positions", {context, width_}, ParameterRole::kPositionEmbedding, ternary);
}

void ManifestBuilder::AddHead(int64_t vocabulary) {
  AddNorm("final_norm");
  AddWeight("head", {vocabulary, width_}, ParameterRole::kHead);
}

void ManifestBuilder::AddMatrix(const std::string& name, int64_t out, int64_t in) {
  AddWeight(name, {out, in}, ParameterRole::kMatrix);
}

void ManifestBuilder::AddAffine(const std::string& name, int64_t out, int64_t in) {
  AddMatrix(name + ".weight", out, in);
  Add({name + ".bias", {out}, InitialBias(in), ParameterRole::kBias});
}

void ManifestBuilder::AddConvolution(const std::string& name, int64_t kernel) {
  AddWeight(name, {width_, kernel}, ParameterRole::kConvolution);
}

void ManifestBuilder::AddNorm(const std::string& name) { AddNorm(name, {width_}); }

void ManifestBuilder::AddNorm(const std::string& name, const std::vector<int64_t>& shape) {
  Add({name + ".weight", shape, Distribution::Constant(1), ParameterRole::kNorm});
  Add({name + ".bias", shape, Distribution::Constant(0), ParameterRole::kNorm});
}

void ManifestBuilder::AddRmsNorm(const std::string& name, int64_t channels) {
  Add({name + ".weight", {channels}, Distribution::Constant(1), ParameterRole::kNorm});
}

void ManifestBuilder::AddRecurrence(const std::string& name) {
  const Distribution gain = Distribution::Normal(InverseRoot(width_));
  Add({name + ".a", {width_}, Distribution::Constant(1.5), ParameterRole::kRecurrence});
  Add({name + ".b", {width_}, gain, ParameterRole::kRecurrence});
  Add({name + ".c", {width_}, gain, ParameterRole::kRecurrence});
  AddState(static_cast<double>(width_));
}

void ManifestBuilder::AddAttention(int64_t length) {
  const double keys_and_values = 2.0 * static_cast<double>(length * width_);
  AddMultiplyAdds(keys_and_values);
  AddState(keys_and_values);
}

void ManifestBuilder::AddFeedForward(const std::string& name, int64_t hidden) {
  AddNorm(name + ".norm");
  AddMatrix(name + ".up", hidden, width_);
  AddMatrix(name + ".down", width_, hidden);
}

void ManifestBuilder::AddWeight(const std::string& name, const std::vector<int64_t>& shape,
                                ParameterRole role, bool ternary) {
  Add({name, shape, InitialWeights(role, shape[shape.size() - 2], shape.back()), role, ternary});
}

Distribution ManifestBuilder::InitialWeights(ParameterRole role, int64_t out, int64_t in) const {
  if (init_ == "gpt2") return Distribution::Normal(0.02);
  if (init_ == "torch") {
    // What nn.Embedding does, and what nn.Linear and nn.Conv1d do.
    return IsEmbedding(role) ? Distribution::Normal(1) : Distribution::Uniform(InverseRoot(in));
  }
  if (init_ == "xavier" && !IsEmbedding(role)) {
    return Distribution::Uniform(std::sqrt(6 / static_cast<double>(in + out)));
  }
  return Distribution::Normal(InverseRoot(in));
}

Distribution ManifestBuilder::InitialBias(int64_t in) const {
  return init_ == "torch" ? Distribution::Uniform(InverseRoot(in)) : Distribution::Constant(0);
}

}  // namespace fairsweep
