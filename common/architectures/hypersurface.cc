#include <cmath>
#include <string>

#include "common/architectures/bases.h"
#include "common/architectures/families.h"

namespace fairsweep {
namespace {

// The share of a matrix's variance that W has at the start. ΔW has the rest.
constexpr double kBaseShare = 0.9;
constexpr int64_t kDefaultWaves = 256;

void AddWaves(ManifestBuilder& builder, const std::string& name, int64_t waves,
              Distribution initial) {
  builder.Add({name, {waves}, initial, ParameterRole::kSurface});
}

void AddAxis(ManifestBuilder& builder, const std::string& name, int64_t waves,
             double highest_frequency) {
  AddWaves(builder, name + ".frequency", waves, Distribution::Uniform(highest_frequency));
  AddWaves(builder, name + ".phase", waves, Distribution::Between(0, 1));
}

void AddSurface(ManifestBuilder& builder, const std::string& name, int64_t waves, int64_t out,
                int64_t in) {
  const double variance = 2.7 / static_cast<double>(waves * (in + out));
  AddWaves(builder, name + ".amplitude", waves, Distribution::Normal(std::sqrt(variance)));
  AddAxis(builder, name + ".row", waves, 2.5);
  AddAxis(builder, name + ".column", waves, 2.5);
  AddAxis(builder, name + ".loop", waves, 0.5);
}

// The recurrence, and its projection to `outputs` channels.
void AddRecurrence(ManifestBuilder& builder, const std::string& name, int64_t outputs,
                   int64_t width) {
  builder.AddAffine(name + ".forget", width, width);
  builder.AddAffine(name + ".input", width, width);
  builder.AddMatrix(name + ".value", width, width);
  builder.AddRmsNorm(name + ".state_norm", width);
  builder.AddMatrix(name + ".out", outputs, width);
  builder.AddState(static_cast<double>(width));
}

bool HasSurface(const Options& options) { return ChoiceOption(options, "surface") != "none"; }

Manifest ManifestWithoutSurface(const Options& options, const DataShape& data) {
  const int64_t width = IntegerOption(options, "width");
  const auto extend_block = [&](ManifestBuilder& builder, const std::string& block) {
    if (BooleanOption(options, "modulation")) {
      AddRecurrence(builder, block + "modulation", width, width);
    }
  };
  return LoopedManifest(options, data, /*gain=*/1, extend_block);
}

Manifest HypersurfaceManifest(const Options& options, const DataShape& data) {
  if (!HasSurface(options)) return ManifestWithoutSurface(options, data);
  const int64_t width = IntegerOption(options, "width");
  const int64_t ffn = IntegerOption(options, "ffn");
  const int64_t waves = IntegerOption(options, "waves");
  const auto extend_block = [&](ManifestBuilder& builder, const std::string& block) {
    AddSurface(builder, block + "surface.attention", waves, width, width);
    AddAxis(builder, block + "surface.attention.matrix", waves, 0.5);
    AddSurface(builder, block + "surface.up", waves, 2 * ffn, width);
    AddSurface(builder, block + "surface.down", waves, width, ffn);
    // Each loop but the first goes through the columns and then the rows of qkv, out, up and down.
    builder.AddMultiplyAdds(
        static_cast<double>((IntegerOption(options, "loops") - 1) * waves * (8 * width + 3 * ffn)));
    if (BooleanOption(options, "modulation")) {
      AddRecurrence(builder, block + "modulation", waves, width);
      builder.AddRmsNorm(block + "modulation.out_norm", waves);
    }
  };
  return LoopedManifest(options, data, std::sqrt(kBaseShare), extend_block);
}

}  // namespace

Family HypersurfaceFamily() {
  return {
      .name = "hypersurface",
      .help = "A looped decoder whose matrices change with each loop, by a sum of learned waves",
      // The first loop has no ΔW, so with no other the surfaces would be counted but never train.
      .options = LoopedOptions(
          /*min_loops=*/2, /*default_loops=*/8,
          {
              {.name = "waves",
               .help = "Terms in each surface",
               .min = 1,
               .max = kMaxWidth,
               .default_value = kDefaultWaves},
              {.name = "surface",
               .type = OptionType::kChoice,
               .help = "The shape of a wave, or none for the same matrices in every loop",
               .choices = {"triangle", "sine", "none"},
               .default_value = std::string("triangle")},
              {.name = "modulation",
               .type = OptionType::kBoolean,
               .help =
                   "Whether a causal state of the tokens scales each wave, or with none is added",
               .default_value = false},
          }),
      .reconcile =
          [](Options& options) {
            if (!HasSurface(options)) options["waves"] = kDefaultWaves;
            return CheckHeads(options);
          },
      .manifest = HypersurfaceManifest,
  };
}

}  // namespace fairsweep
