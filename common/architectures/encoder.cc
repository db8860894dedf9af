#include <utility>

#include "common/architectures/bases.h"

namespace fairsweep {

OptionSpec DropoutOption() {
  return {.name = "dropout_percent",
          .help = "The share of activations that training drops",
          .min = 0,
          .max = 99,
          .default_value = int64_t{10}};
}

Manifest EncoderManifest(
    const Options& options, const DataShape& data,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& add_mixer) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t ffn = IntegerOption(options, "ffn");
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(data.vocabulary);
  builder.AddPositionEmbedding(data.context, /*ternary=*/false);
  builder.AddWeight("types", {2, width}, ParameterRole::kTypeEmbedding, /*ternary=*/false);
  builder.AddNorm("embedding_norm");
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    add_mixer(builder, block);
    builder.AddNorm(block + "norm");
    builder.AddAffine(block + "ffn.up", ffn, width);
    builder.AddAffine(block + "ffn.down", width, ffn);
    builder.AddNorm(block + "ffn.norm");
  }
  builder.AddAffine("pooler", width, width);
  builder.AddAffine("classifier", data.classes, width);
  return std::move(builder).Build();
}

}  // namespace fairsweep
