#include "common/architectures/bases.h"
#include "common/architectures/families.h"

namespace fairsweep {
namespace {

Manifest DecoderManifest(const Options& options, const DataShape& data) {
  return LoopedManifest(options, data, /*gain=*/1, /*extend_block=*/nullptr);
}

}  // namespace

Family DecoderFamily() {
  return {
      .name = "decoder",
      .help = "Pre-RMSNorm causal attention and SwiGLU under a tied head, optionally looped",
      .options = LoopedOptions(/*min_loops=*/1, /*default_loops=*/1, /*own=*/{}),
      .reconcile = [](Options& options) { return CheckHeads(options); },
      .manifest = DecoderManifest,
  };
}

}  // namespace fairsweep
