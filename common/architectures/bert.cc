#include <string>

#include "common/architectures/bases.h"
#include "common/architectures/families.h"

namespace fairsweep {
namespace {

Manifest BertManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  return EncoderManifest(options, data, [&](ManifestBuilder& builder, const std::string& block) {
    builder.AddAffine(block + "qkv", 3 * width, width);
    builder.AddAffine(block + "out", width, width);
    builder.AddMultiplyAdds(2.0 * static_cast<double>(data.mean_length * width));
  });
}

}  // namespace

Family BertFamily() {
  return {
      .name = "bert",
      .help = "A classifier: BERT's post-norm encoder, read at the first token",
      .task = Task::kClassification,
      .options = {LayersOption(), WidthOption(), HeadsOption(/*default_heads=*/2),
                  FeedForwardOption(/*default_widths=*/4), DropoutOption(), InitOption("gpt2")},
      .reconcile = [](Options& options) { return CheckHeads(options); },
      .manifest = BertManifest,
  };
}

}  // namespace fairsweep
