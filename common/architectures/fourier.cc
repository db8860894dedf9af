#include <algorithm>
#include <cmath>
#include <string>

#include "common/architectures/bases.h"
#include "common/architectures/families.h"

namespace fairsweep {
namespace {

Manifest FourierManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t knots = IntegerOption(options, "knots");
  return EncoderManifest(options, data, [&](ManifestBuilder& builder, const std::string& block) {
    // The real parts, then the imaginary ones.
    builder.AddWeight(block + "filter", {2, width, knots}, ParameterRole::kConvolution);
    // In place of the knots: a complex product, and two real transforms of the whole context. Those
    // take 2.5 log n operations a point, and have one gradient each.
    const auto context = static_cast<double>(data.context);
    const double points = context / static_cast<double>(std::max<int64_t>(data.mean_length, 1));
    builder.AddMultiplyAdds(
        static_cast<double>(width) *
        (points * (2 + 2 * 2.5 * std::log2(context) / 3) - 2.0 * static_cast<double>(knots)));
  });
}

}  // namespace

Family FourierFamily() {
  return {
      .name = "fourier",
      .help = "A classifier: BERT's encoder with a learned spectral filter for attention",
      .task = Task::kClassification,
      .options =
          {
              LayersOption(),
              WidthOption(),
              {.name = "knots",
               .help = "Frequencies at which each channel's filter is learned",
               .min = 2,
               .max = 4096,
               .default_value = int64_t{8}},
              FeedForwardOption(/*default_widths=*/4),
              DropoutOption(),
              InitOption("gpt2"),
          },
      .manifest = FourierManifest,
  };
}

}  // namespace fairsweep
