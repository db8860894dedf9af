#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "common/architectures/families.h"
#include "common/architectures/manifest.h"

namespace fairsweep {
namespace {

constexpr int64_t kDefaultDepth = 2;

OptionSpec DepthOption(const std::string& pool) {
  return {.name = pool + "_depth",
          .help = "Hidden layers of the " + pool + " pool",
          .min = 1,
          .max = 16,
          .default_value = kDefaultDepth};
}

std::optional<OptionError> ReconcileCwNode(Options& options) {
  if (IntegerOption(options, "internal_width") == 0) options["internal_depth"] = kDefaultDepth;
  return std::nullopt;
}

void AddExternalPool(ManifestBuilder& builder, const std::string& pool, const Options& options) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t hidden = IntegerOption(options, "external_width");
  builder.AddAffine(pool + "input", hidden, width);
  for (int64_t i = 0; i < IntegerOption(options, "external_depth") - 1; ++i) {
    builder.AddAffine(pool + "hidden." + std::to_string(i), hidden, hidden);
    builder.AddNorm(pool + "norms." + std::to_string(i), {hidden});
  }
  builder.AddAffine(pool + "output", width, hidden);
}

// The same layers, with a leading dimension for the channel that owns them.
void AddInternalPool(ManifestBuilder& builder, const std::string& pool, const Options& options) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t hidden = IntegerOption(options, "internal_width");
  const int64_t depth = IntegerOption(options, "internal_depth");
  // The weights have a variance of 1 / precision, whatever `init` says.
  const auto add_layer = [&](const std::string& name, int64_t out, int64_t in, int64_t precision) {
    const Distribution initial =
        Distribution::Normal(1 / std::sqrt(static_cast<double>(precision)));
    builder.Add(
        {name + ".weight", {width, out, in}, initial, ParameterRole::kMatrix, /*ternary=*/true});
    builder.Add({name + ".bias", {width, out}, builder.InitialBias(in), ParameterRole::kBias});
  };
  add_layer(pool + "input", hidden, 1, 1);
  for (int64_t i = 0; i < depth - 1; ++i) {
    add_layer(pool + "hidden." + std::to_string(i), hidden, hidden, 2 * hidden * depth);
    builder.AddNorm(pool + "norms." + std::to_string(i), {width, hidden});
  }
  add_layer(pool + "output", 1, hidden, hidden);
}

Manifest CwNodeManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  const Distribution zero = Distribution::Constant(0);
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(data.vocabulary);
  builder.AddPositionEmbedding(data.context, /*ternary=*/false);
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddNorm(block + "norm");
    builder.AddAffine(block + "qkv", 3 * width, width);
    builder.AddAttention(data.context);
    builder.Add(
        {block + "out.weight", {width, width}, zero, ParameterRole::kMatrix, /*ternary=*/true});
    builder.Add({block + "out.bias", {width}, zero, ParameterRole::kBias});
    AddExternalPool(builder, block + "external.", options);
    if (IntegerOption(options, "internal_width") > 0) {
      AddInternalPool(builder, block + "internal.", options);
    }
  }
  builder.AddWeight("head", {data.vocabulary, width}, ParameterRole::kHead);
  return std::move(builder).Build();
}

}  // namespace

Family CwNodeFamily() {
  return {
      .name = "cw_node",
      .help = "Causal attention, an MLP across the channels, then a private MLP for each channel",
      .options =
          {
              LayersOption(),
              WidthOption(),
              {.name = "external_width",
               .help = "Hidden channels of the MLP that mixes the channels",
               .min = 1,
               .max = 4 * kMaxWidth,
               .default_multiple = MultipleOf{"width", 4}},
              DepthOption("external"),
              {.name = "internal_width",
               .help = "Hidden channels of each channel's own MLP; 0 is the dense baseline",
               .min = 0,
               .max = 2048,
               .default_value = int64_t{0}},
              DepthOption("internal"),
              InitOption("gpt2"),
          },
      .sizing = {.option = "external_width",
                 .fine_option = "",
                 .pools = Sizing::Pools{.share_key = "external_share",
                                        .first_mark = ".external.",
                                        .second_mark = ".internal.",
                                        .second_option = "internal_width"}},
      .reconcile = ReconcileCwNode,
      .manifest = CwNodeManifest,
  };
}

}  // namespace fairsweep
