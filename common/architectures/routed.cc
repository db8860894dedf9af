#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/architectures/families.h"
#include "common/architectures/manifest.h"

namespace fairsweep {
namespace {

constexpr int64_t kDefaultKernel = 5;
constexpr int64_t kDefaultHeadWidth = 16;
constexpr int64_t kDefaultTopK = 4;

bool HasPathway(const Options& options, std::string_view pathway) {
  return std::ranges::count(ChoiceListOption(options, "pathways"), pathway) > 0;
}

std::optional<OptionError> ReconcileRouted(Options& options) {
  if (!HasPathway(options, "conv")) options["kernel"] = kDefaultKernel;
  if (!HasPathway(options, "sparse")) {
    options["head_width"] = kDefaultHeadWidth;
    options["top_k"] = kDefaultTopK;
  }
  return std::nullopt;
}

Manifest RoutedManifest(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  const int64_t pathways = std::ssize(ChoiceListOption(options, "pathways"));
  ManifestBuilder builder(options);
  builder.AddTokenEmbedding(data.vocabulary);
  for (int64_t layer = 0; layer < IntegerOption(options, "layers"); ++layer) {
    const std::string block = BlockPrefix(layer);
    builder.AddNorm(block + "norm");
    // A softmax over one pathway is always 1: its router would be counted but never train.
    if (pathways > 1) builder.AddMatrix(block + "router", pathways, width);
    if (HasPathway(options, "conv")) {
      builder.AddConvolution(block + "conv", IntegerOption(options, "kernel"));
      builder.AddState(static_cast<double>(width * (IntegerOption(options, "kernel") - 1)));
    }
    if (HasPathway(options, "recurrence")) builder.AddRecurrence(block + "recurrence");
    if (HasPathway(options, "sparse")) {
      builder.AddMatrix(block + "sparse.query", IntegerOption(options, "head_width"), width);
      builder.AddMatrix(block + "sparse.key", IntegerOption(options, "head_width"), width);
      builder.AddMatrix(block + "sparse.value", width, width);
      const int64_t keys = data.context * IntegerOption(options, "head_width");
      builder.AddMultiplyAdds(static_cast<double>(
          keys + std::min(data.context, IntegerOption(options, "top_k")) * width));
      builder.AddState(static_cast<double>(keys + data.context * width));
    }
  }
  builder.AddHead(data.vocabulary);
  return std::move(builder).Build();
}

}  // namespace

Family RoutedFamily() {
  const std::vector<std::string> pathways = {"conv", "recurrence", "sparse"};
  return {
      .name = "routed",
      .help = "Each token mixes a convolution, a recurrence and top-k attention",
      .options =
          {
              LayersOption(),
              WidthOption(),
              {.name = "pathways",
               .type = OptionType::kChoiceList,
               .help = "The pathways that the router mixes",
               .choices = pathways,
               .default_value = pathways},
              {.name = "kernel",
               .help = "Taps of the conv pathway",
               .min = 1,
               .max = 1024,
               .default_value = kDefaultKernel},
              {.name = "head_width",
               .help = "Channels of the sparse pathway's queries and keys",
               .min = 1,
               .max = kMaxWidth,
               .default_value = kDefaultHeadWidth},
              {.name = "top_k",
               .help = "Positions that the sparse pathway attends to",
               .min = 1,
               .max = 1024,
               .default_value = kDefaultTopK},
              InitOption(),
          },
      .sizing = {.fine_option = "head_width"},
      .reconcile = ReconcileRouted,
      .manifest = RoutedManifest,
  };
}

}  // namespace fairsweep
