#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/architectures/option.h"

namespace fairsweep {

// What a model's parameters are, without any of their values. Counting, initialisation,
// quantization and the optimizer's flat buffer all derive from this one description.

enum class ParameterRole : uint8_t {
  kTokenEmbedding,
  kPositionEmbedding,
  kTypeEmbedding,
  kHead,
  kMatrix,
  kConvolution,
  kRecurrence,
  kSurface,
  kBias,
  kNorm,
};

bool IsEmbedding(ParameterRole role);

struct Distribution {
  enum class Kind : uint8_t { kConstant, kNormal, kUniform };

  static Distribution Constant(double value) { return {Kind::kConstant, value}; }
  static Distribution Normal(double deviation) { return {Kind::kNormal, deviation}; }
  static Distribution Uniform(double bound) { return {Kind::kUniform, bound}; }
  static Distribution Between(double low, double high) {
    return {Kind::kUniform, (high - low) / 2, (low + high) / 2};
  }

  Kind kind = Kind::kConstant;
  // The constant; or the normal's deviation around zero; or the uniform's bound around `centre`.
  double scale = 0;
  double centre = 0;
};

struct ParameterSpec {
  std::string name;            // Unique in its manifest, such as "blocks.0.qkv".
  std::vector<int64_t> shape;  // Matrices are [out, in].
  Distribution initial;
  ParameterRole role = ParameterRole::kMatrix;
  bool ternary = false;  // Whether ternary training quantizes it.
  bool frozen = false;   // Its values are given with the run, and never trained.

  int64_t ElementCount() const;
};

// How weights are stored for inference.
enum class Packing : uint8_t { kFp32, kBf16, kTernary };

struct Manifest {
  std::vector<ParameterSpec> parameters;
  // For one token, going forwards: all products but those that use each element of a matrix, a head
  // or a convolution once. It is negative where those are used less.
  double other_multiply_adds = 0;
  // The numbers that inference keeps of one whole sequence.
  double state_values = 0;

  // What the model costs; docs/reference/costs.md says what counts. These take in frozen parameters
  // too.
  int64_t PackedBytes(Packing packing) const;
  double FlopsPerToken() const;
  int64_t StateBytes(Packing packing) const;

  int64_t FrozenCount() const;

  // The rest count trained parameters only.
  int64_t ParameterCount() const;
  // With an untied head, which is an embedding of the outputs.
  int64_t EmbeddingCount() const;
  // The parameters that stay in full precision when the model is ternary.
  int64_t FullPrecisionCount() const;
};

// Options and parameters that several families have in common.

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

  // As in Manifest.
  void AddMultiplyAdds(double count) { manifest_.other_multiply_adds += count; }
  void AddState(double values) { manifest_.state_values += values; }
  // Both, for causal attention over the whole width with keys and values of `length` tokens.
  void AddAttention(int64_t length);

  Distribution InitialWeights(ParameterRole role, int64_t out, int64_t in) const;
  Distribution InitialBias(int64_t in) const;

  Manifest Build() && { return std::move(manifest_); }

 private:
  int64_t width_;
  std::string init_;
  Manifest manifest_;
};

}  // namespace fairsweep
