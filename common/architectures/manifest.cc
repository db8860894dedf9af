#include "common/architectures/manifest.h"

#include <functional>
#include <numeric>

namespace fairsweep {
namespace {

int64_t CountIf(const Manifest& manifest, bool (*counts)(const ParameterSpec&)) {
  int64_t count = 0;
  for (const ParameterSpec& parameter : manifest.parameters) {
    if (counts(parameter)) count += parameter.ElementCount();
  }
  return count;
}

}  // namespace

bool IsEmbedding(ParameterRole role) {
  return role == ParameterRole::kTokenEmbedding || role == ParameterRole::kPositionEmbedding ||
         role == ParameterRole::kTypeEmbedding;
}

int64_t ParameterSpec::ElementCount() const {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

int64_t Manifest::FrozenCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return spec.frozen; });
}

int64_t Manifest::ParameterCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return !spec.frozen; });
}

int64_t Manifest::EmbeddingCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) {
    return !spec.frozen && (IsEmbedding(spec.role) || spec.role == ParameterRole::kHead);
  });
}

int64_t Manifest::FullPrecisionCount() const {
  return CountIf(*this, [](const ParameterSpec& spec) { return !spec.frozen && !spec.ternary; });
}

}  // namespace fairsweep
