// What a model's parameters are, without any of their values. Counting, initialisation,
// quantization and the optimizer's flat buffer all derive from this one description.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fairsweep {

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

struct Manifest {
  std::vector<ParameterSpec> parameters;

  int64_t FrozenCount() const;

  // The rest count trained parameters only.
  int64_t ParameterCount() const;
  // With an untied head, which is an embedding of the outputs.
  int64_t EmbeddingCount() const;
  // The parameters that stay in full precision when the model is ternary.
  int64_t FullPrecisionCount() const;
};

}  // namespace fairsweep
