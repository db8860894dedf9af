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
  kHead,
  kMatrix,
  kConvolution,
  kRecurrence,
  kNorm,
};

struct Distribution {
  enum class Kind : uint8_t { kConstant, kNormal, kUniform };

  static Distribution Constant(double value) { return {Kind::kConstant, value}; }
  static Distribution Normal(double deviation) { return {Kind::kNormal, deviation}; }
  static Distribution Uniform(double bound) { return {Kind::kUniform, bound}; }

  Kind kind = Kind::kConstant;
  // The constant; or, around zero, the normal's deviation or the uniform's bound.
  double scale = 0;
};

struct ParameterSpec {
  std::string name;            // Unique in its manifest, such as "blocks.0.qkv".
  std::vector<int64_t> shape;  // Matrices are [out, in].
  Distribution initial;
  ParameterRole role = ParameterRole::kMatrix;
  bool ternary = false;  // Whether ternary training quantizes it.

  int64_t ElementCount() const;
};

struct Manifest {
  std::vector<ParameterSpec> parameters;

  int64_t ParameterCount() const;
  // The parameters that stay in full precision when the model is ternary.
  int64_t FullPrecisionCount() const;
};

}  // namespace fairsweep
