#include <optional>
#include <string>
#include <utility>

#include "common/architectures/families.h"
#include "common/architectures/parts.h"

namespace fairsweep {
namespace {

std::optional<OptionError> Reconcile(Options& options) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t heads = IntegerOption(options, "heads");
  const std::string& positions = ChoiceOption(options, "positions");
  if (width % heads != 0) {
    return OptionError{"heads", "heads (" + std::to_string(heads) + ") must divide width (" +
                                    std::to_string(width) + ")"};
  }
  if (positions == "rope" && (width / heads) % 2 != 0) {
    return OptionError{"positions",
                       "rope rotates pairs of channels, so width / heads must be even, not " +
                           std::to_string(width / heads)};
  }
  if (positions != "learned") options["quantize_positions"] = false;
  return std::nullopt;
}

Manifest BuildManifest(const Options& options, int64_t vocabulary, int64_t context) {
  const int64_t width = IntegerOption(options, "width");
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(vocabulary);
  if (ChoiceOption(options, "positions") == "learned") {
    builder.AddPositionEmbedding(context, BooleanOption(options, "quantize_positions"));
  }
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddNorm(block + "norm");
    builder.AddMatrix(block + "qkv", 3 * width, width);
    builder.AddMatrix(block + "out", width, width);
    builder.AddFeedForward(block + "ffn", IntegerOption(options, "ffn"));
  }
  builder.AddHead(vocabulary);
  return std::move(builder).Build();
}

}  // namespace

Family TransformerFamily() {
  return {
      .name = "transformer",
      .help = "Pre-norm causal attention and a GELU feed-forward layer",
      .options =
          {
              LayersOption(),
              WidthOption(),
              {.name = "heads",
               .help = "Attention heads; must divide width",
               .min = 1,
               .max = kMaxWidth,
               .default_value = int64_t{4}},
              FeedForwardOption(/*default_widths=*/4),
              {.name = "positions",
               .type = OptionType::kChoice,
               .help = "How the model learns where a token is",
               .choices = {"learned", "rope", "none"},
               .default_value = std::string("learned")},
              {.name = "quantize_positions",
               .type = OptionType::kBoolean,
               .help = "Whether ternary training covers learned position embeddings too",
               .default_value = false},
              InitOption(),
          },
      .reconcile = Reconcile,
      .manifest = BuildManifest,
  };
}

}  // namespace fairsweep
