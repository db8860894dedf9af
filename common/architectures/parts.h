// Options and parameters that several families have in common.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "common/architectures/manifest.h"
#include "common/architectures/option.h"

namespace fairsweep {

inline constexpr int64_t kMaxWidth = int64_t{1} << 16;

OptionSpec LayersOption();
OptionSpec WidthOption();
OptionSpec FeedForwardOption(int64_t default_widths);
OptionSpec InitOption();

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
  void AddConvolution(const std::string& name, int64_t kernel);
  void AddNorm(const std::string& name);                         // name.{weight,bias}
  void AddRecurrence(const std::string& name);                   // name.{a,b,c}
  void AddFeedForward(const std::string& name, int64_t hidden);  // name.{norm.*,up,down}

  Manifest Build() && { return std::move(manifest_); }

 private:
  void AddWeight(const std::string& name, int64_t rows, int64_t columns, ParameterRole role,
                 bool ternary = true);
  void AddVector(const std::string& name, Distribution initial, ParameterRole role);

  int64_t width_;
  std::string init_;
  Manifest manifest_;
};

}  // namespace fairsweep
