#include <algorithm>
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
  // Those two see an example once, and not each of its tokens.
  const auto length = static_cast<double>(std::max<int64_t>(data.mean_length, 1));
  builder.AddMultiplyAdds(static_cast<double>(width * (width + data.classes)) * (1 / length - 1));
  builder.AddState(static_cast<double>(data.context * width));
  return std::move(builder).Build();
}

}  // namespace fairsweep
