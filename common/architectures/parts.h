// Options and parameters that several families have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/architectures/manifest.h"
#include "common/architectures/option.h"

namespace fairsweep {

inline constexpr int64_t kMaxWidth = int64_t{1} << 16;

OptionSpec LayersOption();
OptionSpec WidthOption();
OptionSpec HeadsOption(int64_t default_heads);
OptionSpec FeedForwardOption(int64_t default_widths);
OptionSpec InitOption(const std::string& default_init = "fan_in");

// Requires that `heads` divide `width`.
std::optional<OptionError> CheckHeads(const Options& options);

// The start of every parameter name in one block, such as "blocks.0.".
std::string BlockPrefix(int64_t layer);

// Lists a model's parameters, with the distributions that its `init` option asks for.
class ManifestBuilder {
 public:
  // Reads `width` and `init`.
  explicit ManifestBuilder(const Options& options);

  void AddTokenEmbedding(int64_t vocabulary);                // tokens
  void AddPositionEmbedding(int64_t context, bool ternary);  // positions
  void AddHead(int64_t vocabulary);                          // final_norm.*, head

  void AddMatrix(const std::string& name, int64_t out, int64_t in);
  void AddAffine(const std::string& name, int64_t out, int64_t in);  // name.{weight,bias}
  void AddConvolution(const std::string& name, int64_t kernel);
  void AddNorm(const std::string& name);  // name.{weight,bias}
  void AddNorm(const std::string& name, const std::vector<int64_t>& shape);
  void AddRmsNorm(const std::string& name, int64_t channels);    // name.weight
  void AddRecurrence(const std::string& name);                   // name.{a,b,c}
  void AddFeedForward(const std::string& name, int64_t hidden);  // name.{norm.*,up,down}

  // Any other tensor that follows `init`. Its last two dimensions are [out, in].
  void AddWeight(const std::string& name, const std::vector<int64_t>& shape, ParameterRole role,
                 bool ternary = true);
  // Any that does not.
  void Add(ParameterSpec parameter) { manifest_.parameters.push_back(std::move(parameter)); }

  Distribution InitialWeights(ParameterRole role, int64_t out, int64_t in) const;
  Distribution InitialBias(int64_t in) const;

  Manifest Build() && { return std::move(manifest_); }

 private:
  int64_t width_;
  std::string init_;
  Manifest manifest_;
};

}  // namespace fairsweep
