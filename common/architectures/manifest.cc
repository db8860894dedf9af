#include "common/architectures/manifest.h"

#include <functional>
#include <numeric>

namespace fairsweep {

int64_t ParameterSpec::ElementCount() const {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

int64_t Manifest::ParameterCount() const {
  int64_t count = 0;
  for (const ParameterSpec& parameter : parameters) count += parameter.ElementCount();
  return count;
}

int64_t Manifest::FullPrecisionCount() const {
  int64_t count = 0;
  for (const ParameterSpec& parameter : parameters) {
    if (!parameter.ternary) count += parameter.ElementCount();
  }
  return count;
}

}  // namespace fairsweep
