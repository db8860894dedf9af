#include <utility>

#include "common/architectures/bases.h"

namespace fairsweep {

std::vector<OptionSpec> LoopedOptions(int64_t min_loops, int64_t default_loops,
                                      const std::vector<OptionSpec>& own) {
  std::vector<OptionSpec> options = {
      LayersOption(),
      WidthOption(),
      HeadsOption(/*default_heads=*/4),
      FeedForwardOption(/*default_widths=*/3),
      {.name = "loops",
       .help = "Times that each block is applied",
       .min = min_loops,
       .max = 1024,
       .default_value = default_loops},
      {.name = "embedding",
       .type = OptionType::kChoice,
       .help = "Whether the token embedding, which is also the head, is trained or given",
       .choices = {"learned", "frozen"},
       .default_value = std::string("learned")},
  };
  options.insert(options.end(), own.begin(), own.end());
  options.push_back(InitOption("xavier"));
  options.back().choices.emplace_back("xavier");
  return options;
}

Manifest LoopedManifest(
    const Options& options, const DataShape& data, double gain,
    const std::function<void(ManifestBuilder& builder, const std::string& block)>& extend_block) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t ffn = IntegerOption(options, "ffn");
  const int64_t loops = IntegerOption(options, "loops");
  ManifestBuilder builder(options);
  // `stacked` matrices of one shape, as one tensor.
  const auto add_matrices = [&](const std::string& name, int64_t stacked, int64_t out, int64_t in) {
    Distribution initial = builder.InitialWeights(ParameterRole::kMatrix, out, in);
    initial.scale *= gain;
    builder.Add({name, {stacked * out, in}, initial, ParameterRole::kMatrix, /*ternary=*/true});
  };

  if (ChoiceOption(options, "embedding") == "frozen") {
    builder.Add({.name = "tokens",
                 .shape = {data.vocabulary, width},
                 .role = ParameterRole::kTokenEmbedding,
                 .frozen = true});
  } else {
    builder.AddTokenEmbedding(data.vocabulary);
  }
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddRmsNorm(block + "norm", width);
    add_matrices(block + "qkv", 3, width, width);
    add_matrices(block + "out", 1, width, width);
    builder.AddRmsNorm(block + "ffn.norm", width);
    add_matrices(block + "ffn.up", 1, 2 * ffn, width);  // The gate's rows come first.
    add_matrices(block + "ffn.down", 1, width, ffn);
    for (int64_t loop = 0; loop < loops; ++loop) builder.AddAttention(data.context);
    builder.AddMultiplyAdds(static_cast<double>((loops - 1) * width * (4 * width + 3 * ffn)));
    if (extend_block) extend_block(builder, block);
  }
  // The embedding is the head too. A frozen one needs no gradient.
  builder.AddMultiplyAdds(static_cast<double>(data.vocabulary * width) *
                          (ChoiceOption(options, "embedding") == "frozen" ? 2.0 / 3 : 1));
  builder.AddRmsNorm("final_norm", width);
  return std::move(builder).Build();
}

}  // namespace fairsweep
