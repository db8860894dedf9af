#include <string>
#include <utility>

#include "common/architectures/families.h"
#include "common/architectures/manifest.h"

namespace fairsweep {
namespace {

Manifest GatedSsmManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(data.vocabulary);
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddNorm(block + "norm");
    builder.AddMatrix(block + "input", width, width);
    builder.AddMatrix(block + "gate", width, width);
    builder.AddRecurrence(block + "recurrence");
    builder.AddMatrix(block + "out", width, width);
    builder.AddFeedForward(block + "ffn", IntegerOption(options, "ffn"));
  }
  builder.AddHead(data.vocabulary);
  return std::move(builder).Build();
}

}  // namespace

Family GatedSsmFamily() {
  return {
      .name = "gated_ssm",
      .help = "A gated linear recurrence and a GELU feed-forward layer",
      .options = {LayersOption(), WidthOption(), FeedForwardOption(/*default_widths=*/2),
                  InitOption()},
      .manifest = GatedSsmManifest,
  };
}

}  // namespace fairsweep
