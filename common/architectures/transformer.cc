#include <optional>
#include <string>
#include <utility>

#include "common/architectures/families.h"
#include "common/architectures/manifest.h"

namespace fairsweep {
namespace {

std::optional<OptionError> ReconcileTransformer(Options& options) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t heads = IntegerOption(options, "heads");
  const std::string& positions = ChoiceOption(options, "positions");
  if (auto error = CheckHeads(options)) return error;
  if (positions == "rope" && (width / heads) % 2 != 0) {
    return OptionError{"positions",
                       "rope rotates pairs of channels, so width / heads must be even, not " +
                           std::to_string(width / heads)};
  }
  if (positions != "learned") options["quantize_positions"] = false;
  return std::nullopt;
}

Manifest TransformerManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(data.vocabulary);
  if (ChoiceOption(options, "positions") == "learned") {
    builder.AddPositionEmbedding(data.context, BooleanOption(options, "quantize_positions"));
  }
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddNorm(block + "norm");
    builder.AddMatrix(block + "qkv", 3 * width, width);
    builder.AddAttention(data.context);
    builder.AddMatrix(block + "out", width, width);
    builder.AddFeedForward(block + "ffn", IntegerOption(options, "ffn"));
  }
  builder.AddHead(data.vocabulary);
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
              HeadsOption(/*default_heads=*/4),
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
      .reconcile = ReconcileTransformer,
      .manifest = TransformerManifest,
  };
}

}  // namespace fairsweep
